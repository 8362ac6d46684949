import { expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { docx, paragraph, run, sectionsOf } from "../../../test/paper-files.ts";

const raised = (text) => run(text, '<w:vertAlign w:val="superscript"/>');
const table = (...cells) =>
  `<w:tbl><w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr></w:tbl>`;
const PROSE = "Many people drink tea in the evening, and few of them sleep badly.";
const PAPER = [
  paragraph("Tea and sleep", "Title"),
  paragraph(run("Ann Oak") + raised("a,b") + run(", Bo Elm") + raised("2")),
  paragraph("Abstract", "Heading1"),
  paragraph(run("Weight fell by 2 kg/m") + raised("2") + run(" with tea.")),
  paragraph("Introduction", "Heading1"),
  paragraph(PROSE),
  paragraph("Cups a day", "Caption"),
  table("Tea", "12"),
  paragraph("tea = 1", "SourceCode"),
  paragraph(run("What we did", "<w:b/>")),
  paragraph("We gave tea."),
  paragraph("References", "Heading1"),
  paragraph("Elm B. Tea. 2001."),
];

async function read(body, options) {
  const { documents, errors } = await readContent("draft.docx", docx(body), options);
  expect(errors).toEqual([]);
  return documents[0];
}

test("a paper gives its abstract, title and authors, whatever the file is called", async () => {
  expect((await readContent("download", docx(PAPER))).documents).toMatchObject([
    { text: "Weight fell by 2 kg/m² with tea.", meta: { title: "Tea and sleep", authors: ["Ann Oak", "Bo Elm"] } },
  ]);
});

test("the whole text has no table, caption, code or reference", async () => {
  expect(sectionsOf(await read(PAPER, { wholeText: true })).slice(1)).toEqual([
    ["Introduction", PROSE],
    ["What we did", "We gave tea."],
  ]);
});

test("tracked changes read as accepted", async () => {
  const changed = `<w:del><w:r><w:delText>harms</w:delText></w:r></w:del><w:ins>${run("helps")}</w:ins>`;
  const moved = (way) => `<w:move${way}>${run(" a lot")}</w:move${way}>`;
  const { text } = await read([paragraph(run("Tea ") + moved("From") + changed + moved("To") + run("."))]);
  expect(text).toBe("Tea helps a lot.");
});

test("equations and fields keep their text", async () => {
  const math = "<m:oMath><m:r><m:rPr><m:sty/></m:rPr><m:t>p&lt;0.05</m:t></m:r></m:oMath>";
  const field = `<w:fldSimple w:instr="REF a">${run("Table 1")}</w:fldSimple>`;
  const { text } = await read([paragraph(run("Pain fell (") + math + run("; ") + field + run(")."))]);
  expect(text).toBe("Pain fell (p<0.05; Table 1).");
});

const font = (name) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
const symbol = (name, code, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:sym w:font="${name}" w:char="${code}"/></w:r>`;
const style = (id, content) => `<w:style w:type="character" w:styleId="${id}">${content}</w:style>`;
const STYLES =
  style("Secret", "<w:rPr><w:vanish/></w:rPr>") +
  style("Heir", '<w:basedOn w:val="Secret"/>') +
  style("Greek", `<w:basedOn w:val="Greek"/><w:rPr>${font("Symbol")}</w:rPr>`);

test.each([
  ["μ×≥", run("m´\uF0B3", font("Symbol"))],
  ["α", run("a", '<w:rStyle w:val="Greek"/>')],
  ["m", run("m", font("Segoe UI Symbol"))],
  [
    "×μ✓≤",
    symbol("Symbol", "F0B4", font("Symbol")) +
      symbol("Symbol", "006D") +
      symbol("Wingdings", "F0FC") +
      symbol("Arial", "2264"),
  ],
  ["", run("never", "<w:vanish/>") + run("never", '<w:rStyle w:val="Heir"/>')],
  ["still", run("still", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>')],
  ["marked", run("marked", '<w:highlight w:val="yellow"/>')],
  ["well and truly", "<w:r><w:t>well</w:t><w:cr/><w:t>and</w:t><w:ptab/><w:t>truly</w:t></w:r>"],
  ["not once", `<w:dir w:val="rtl">${run("not ")}<w:bdo w:val="ltr">${run("once")}</w:bdo></w:dir>`],
])("runs read as Word shows them: %j", async (shown, runs) => {
  const file = docx([paragraph(run("Tea (") + runs + run(") helps."))], 0, STYLES);
  expect((await readContent("a.docx", file)).documents).toMatchObject([{ text: `Tea (${shown}) helps.` }]);
});

test("an essay is whole, with line breaks for paragraphs or inside a table", async () => {
  const broken = paragraph(`${run(PROSE)}<w:r><w:br/></w:r>${run("So drink it.")}`);
  const { text, flags, sections, meta } = await read([paragraph("On tea"), broken]);
  expect({ text, flags, sections }).toEqual({ text: `On tea\n\n${PROSE}\n\nSo drink it.` });
  expect(meta.title).toBe("On tea");
  expect((await read([table(PROSE)])).text).toBe(PROSE);
});

test.each([
  ["the file is empty", ""],
  ["cut short or damaged", docx(PAPER).subarray(0, 300)],
  ["not a DOCX file", "\0\x01\x02"],
  ["password-protected", Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["holds no text", docx([paragraph(" ")])],
  ["200 levels of XML", docx(["<w:sdt>".repeat(200), "</w:sdt>".repeat(200)])],
  ["20 MB of XML", docx([" ".repeat(21e6)], 0)],
])("one line says: %s", async (cause, content) => {
  expect(await readContent("a.docx", content)).toMatchObject({
    documents: [],
    errors: [expect.stringContaining(cause)],
  });
});

test("survives mutations", () => expectToSurviveMutations("a.docx", docx(PAPER, 0), { wholeText: true }));
