import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import MarkdownIt from "markdown-it";
import readWorkbook from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { ANSWERED, BODY, CLOSE, essay, OPENING } from "../../test/essays.ts";
import { at, column, docx, paragraph, pdf } from "../../test/paper-files.ts";
import { EVERY_ELEMENT, pupilsEssay } from "../../test/pupil.ts";
import { scratch } from "../../test/scratch.ts";
import { graph, written } from "../../test/writing.ts";
import { createDocument } from "../document/document.ts";
import { feedbackOn } from "../review/feedback.ts";
import { readDocuments } from "../run/documents.ts";

const withFeedback = (document, rest = {}) => ({ ...document, feedback: feedbackOn(document), ...rest });
const BARE = withFeedback(essay("=Tea", OPENING, BODY, ANSWERED, "[C9 >M1|Tea is *so*\nfun].", CLOSE), {
  meta: { columns: { Group: "9b" } },
});
const WHOLE = withFeedback(essay(OPENING, BODY, ANSWERED, CLOSE), { id: "whole" });
const QUESTION = BARE.feedback[0].question;

describe("the tree and Markdown", () => {
  test("speak of theses, reasons and objections, and end in the questions", async () => {
    const { text } = await written("tree", [BARE]);
    expect(text.split("\n").filter((line) => !line.includes("“"))).toEqual([
      "tea",
      "═══",
      "",
      "Thesis",
      "● thesis M1",
      "  ├─ claim C2",
      "  │  ├─ reason P3",
      "  │  └─ reason P4",
      "  ├─ objection C5",
      "  │  └─ reply P6",
      "  ├─ claim C9",
      "  └─ claim C7",
      "",
      "Also stated as the thesis",
      "● thesis M8",
      "",
      "Questions for the writer",
      "? A reason for a claim",
      `  ${QUESTION}`,
      "",
    ]);
    const html = new MarkdownIt().render((await written("markdown", [BARE])).text);
    expect(html).toContain("<li><strong>reply P6</strong>: “One kettle lasts for ten years”</li>");
    expect(html).toContain(`<strong>A reason for a claim</strong>: “Tea is *so* fun”<br>\nQuestion: ${QUESTION}</li>`);
  });

  test.each(["tree", "markdown"])("%s heads with a thesis that has no links, and shows no number", async (format) => {
    const { text } = await written(format, [
      withFeedback(essay("[C1 0.91|Tea calms]. [P2 >C1 0.31|I slept]. [M3|Drink].")),
    ]);
    expect(text).toMatch(/Thesis\n+.*thesis M3.*Other points.*reason P2 \(unsure\).*too short to ask/s);
    expect(text).not.toMatch(/Not linked|0\.\d/);
  });

  test("put an annotated claim under the thesis, by its stance", async () => {
    const annotated = essay("[M1|Drink tea]. [C2|It stains].");
    annotated.components[1].attributes = { Stance: "Against" };
    expect((await written("tree", [annotated])).text).toMatch(/thesis M1\n.*\n {2}└─ objection C2\n.*\n$/);
  });
});

describe("the class table", () => {
  const failed = { ...createDocument("lost", "Tea."), flags: ["failed"] };
  const study = graph(["Tea helps.", "Pain fell."], ["2 support 1"], { id: "trial" });
  const sheetsOf = async (documents) =>
    Object.fromEntries(
      (await readWorkbook((await written("xlsx", documents)).bytes)).map((one) => [one.sheet, one.data]),
    );

  test("has one row for each essay, in their order, also for one that failed", async () => {
    const { text, warnings } = await written("csv", [WHOLE, BARE, failed]);
    expect(parse(text, { bom: true, columns: true })).toMatchObject([
      { Essay: "whole", Thesis: "Schools should serve tea.", Questions: expect.stringMatching(/^None\./), Claims: "2" },
      { Essay: "tea", Heading: "'=Tea", Questions: `“Tea is *so* fun”\n${QUESTION}`, Objections: "1", Group: "9b" },
      { Essay: "lost", Claims: "", Questions: "", Notes: "Mining failed on this text." },
    ]);
    expect(warnings).toEqual([]);
  });

  test("has a sheet with a row for each question", async () => {
    const sheets = await sheetsOf([WHOLE, BARE]);
    expect(Object.keys(sheets)).toEqual(["Class", "Questions", "Gaps", "Elements", "Theses", "How to read it"]);
    expect(sheets.Class.map(([id]) => id)).toEqual(["Essay", "whole", "tea"]);
    expect(sheets.Questions.slice(1)).toEqual([["tea", "A reason for a claim", "Tea is *so* fun", QUESTION]]);
  });

  test.each([
    ["a thesis", EVERY_ELEMENT],
    ["no thesis", EVERY_ELEMENT.slice(1)],
  ])("does not give the other side's view to the writer of an essay with %s", async (_, paragraphs) => {
    const documents = [pupilsEssay(...paragraphs)];
    const [row] = parse((await written("csv", documents)).text, { bom: true, columns: true });
    expect(row).toMatchObject({ Claims: "1", Reasons: "3", Objections: "1" });
    const names = (await written("tree", documents)).text.match(/\w+ C\d.*/g).map((name) => name.replace(/ C\d/, ""));
    expect(names.slice(-4)).toEqual(["counterclaim (other side)", "evidence (other side)", "rebuttal", "evidence"]);
  });

  test("shows the class at a glance", async () => {
    const oneSided = { ...pupilsEssay(EVERY_ELEMENT[0], EVERY_ELEMENT[1]), id: "short" };
    const documents = [
      pupilsEssay(...EVERY_ELEMENT),
      oneSided,
      { ...oneSided, id: "too" },
      { ...BARE, id: "graph" },
      story,
    ];
    const { Gaps, Elements, Theses } = await sheetsOf(documents);
    expect(Gaps.slice(1)).toEqual([
      ["Elements not found", null, null],
      ["Counterclaim", 2, 4],
      ["Conclusion", 2, 3],
      ["Questions asked about", null, null],
      ["A reason for a claim", 1, 4],
    ]);
    expect(Elements.map((row) => row.slice(-3))).toEqual([
      ["Rebuttal", "Evidence", "Conclusion"],
      ["✓", "✓", "✓"],
      ...Array(2).fill(["not found", "✓", "not found"]),
      ["✓", "✓", null],
      [null, null, null],
    ]);
    expect(Theses.slice(1).map((row) => row[2])).toEqual([...Array(4).fill("Schools should serve tea."), null]);
    const sheet = strFromU8(unzipSync((await written("xlsx", documents)).bytes)["xl/worksheets/sheet3.xml"]);
    expect(sheet).toMatch(/sqref="B2:B6"><cfRule type="dataBar".*val="0".*val="4"/);
  });

  const story = {
    ...createDocument("story", "We rowed home."),
    genre: "other",
    model: { name: "genre", version: "1" },
  };
  const blank = createDocument("blank", "");
  const record = { ...createDocument("record", ""), flags: ["no-abstract"] };

  test("keeps a row for what was handed in but not mined, and says why", async () => {
    const { text } = await written("csv", [WHOLE, story, blank]);
    expect(parse(text, { bom: true, columns: true }).slice(1)).toMatchObject([
      { Essay: "story", Claims: "", Notes: expect.stringMatching(/no graph was made.*--model school/) },
      { Essay: "blank", Claims: "", Notes: expect.stringMatching(/empty/) },
    ]);
  });

  test("stands beside the reviewer's sheets in a mixed run, and in CSV its columns follow theirs", async () => {
    const { Studies, Class } = await sheetsOf([BARE, study, story, record]);
    expect([Studies, Class].map((rows) => rows.slice(1).map(([id]) => id))).toEqual([
      ["trial", "record"],
      ["tea", "story"],
    ]);
    const { text, warnings } = await written("csv", [BARE, study, story]);
    const rows = parse(text, { bom: true, columns: true });
    expect(["tea", "trial", "story"].map((id) => rows.find(({ Study }) => Study === id))).toMatchObject([
      { Genre: "essay", "Main conclusion": "Schools should serve tea.", Questions: expect.stringContaining(QUESTION) },
      { Claim: "Tea helps.", Questions: "", Words: "" },
      { Genre: "other", Claims: "", Flags: expect.stringContaining("no graph was made") },
    ]);
    expect(warnings).toEqual([]);
  });

  test.each(["tree", "markdown", "argdown", "dot", "mermaid"])("%s says why a story has no graph", async (format) => {
    expect((await written(format, [story])).text).toContain("It reads as neither");
  });
});

describe("reading for a model", () => {
  const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");
  async function read(files, genre, names = ["."]) {
    const folder = scratch(files);
    const [documents, warnings] = [[], []];
    const inputs = names.map((name) => join(folder, name));
    for await (const one of readDocuments(inputs, { genre, onWarning: (line) => warnings.push(line) }))
      documents.push(one);
    return { documents, warnings };
  }

  test("an essay that opens with an abstract is whole, and is no duplicate of one with its title", async () => {
    const parts = ["Abstract", "This is about tea.", "Introduction", "Schools should serve tea, as it calms us all."];
    const markdown = `---\ntitle: Should our school serve tea at break?\ndate: 2024\n---\n${parts.join("\n\n")}`;
    const files = {
      "a.docx": docx(parts.map((text) => paragraph(text))),
      "b.md": markdown,
      "c.md": markdown,
      "d.pdf": pdf([parts.map((text, i) => (i % 2 ? column(72, 100 + 40 * i, [text]) : at(72, 100 + 40 * i, text)))]),
    };
    const { documents } = await read(files, "essay");
    expect(documents.map(({ text, flags }) => ({ text, flags }))).toEqual(Array(4).fill({ text: parts.join("\n\n") }));
    expect((await read(files)).documents.map(({ text }) => text)).toEqual(Array(4).fill(parts[1]));
  });

  test("Word's lock files are passed over, in a folder or among named files", async () => {
    const files = { "a.docx": docx([paragraph("Tea helps.")]), "~$a.docx": "\x04lock" };
    for (const names of [["."], Object.keys(files), ["*.docx"]]) {
      expect(await read(files, "essay", names)).toMatchObject({ documents: [{ id: "a" }], warnings: [] });
    }
  });

  test("texts that plainly suit the other model get one warning, which names it", async () => {
    const files = {
      "a.txt": example("essays/later-start.txt"),
      "b.txt": example("essays/free-buses.txt"),
      "c.txt": example("green-tea.txt"),
      "d.txt": "I think that tea helps.",
      "e.json": JSON.stringify({ id: "e", text: example("essays/later-start.txt"), meta: { pmid: "1" } }),
    };
    expect((await read(files, "abstract")).warnings).toEqual([
      expect.stringMatching(/a\.txt and 1 more: .*--model school/),
    ]);
    expect((await read(files, "essay")).warnings).toEqual([expect.stringMatching(/c\.txt: .*--model biomed/)]);
    expect((await read(files)).warnings).toEqual([]);
  });
});
