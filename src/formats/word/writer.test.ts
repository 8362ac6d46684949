import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { ANSWERED, BODY, essay, OPENING } from "../../../test/essays.ts";
import { readContent } from "../../../test/mutations.ts";
import { EVERY_ELEMENT, pupilsEssay } from "../../../test/pupil.ts";
import { listing, scratch } from "../../../test/scratch.ts";
import { marked, opened, partsOf } from "../../../test/word-files.ts";
import { AWKWARD, awkwardGraph, graph, oneLine, written } from "../../../test/writing.ts";
import { runDocuments } from "../../cli/run-documents.ts";
import { createDocument } from "../../document/document.ts";
import { writeDocuments } from "../../run/documents.ts";

const TEXT = "On tea\r\n\r\nWe all drink. Schools should\r\nserve tea.\r\n\r\nSome say it costs. It does not.\r\n";
const ELEMENTS = [
  ["lead", "We all drink."],
  ["position", "Schools should\r\nserve tea."],
  ["counterclaim", "Some say it costs."],
  ["rebuttal", "It does not."],
];
const ESSAY = marked(
  { ...createDocument("ann", TEXT, { source: "ann.txt" }), paragraphs: [{ start: 10, end: 50 }] },
  ELEMENTS,
  "drink. Schools",
  "It does not.",
  "It does not.",
);

const openedAs = async (document) => opened((await written("docx", [document])).bytes);

test("an essay gets its highlights, a legend of those that it has, and comments on the quoted words", async () => {
  const { bytes, warnings } = await written("docx", [ESSAY]);
  const { legend, ...rest } = opened(bytes);
  const paragraphs = ["On tea", "We all drink. Schools should serve tea.", "Some say it costs. It does not."];
  expect(rest).toEqual({
    paragraphs,
    highlights: ELEMENTS.map(([type, words]) => [type, oneLine(words)]),
    comments: ESSAY.feedback.map(({ quote }) => ({
      author: "argmine",
      quote,
      text: expect.stringMatching(/\nWhy <so>\?$/),
    })),
  });
  expect(legend).toMatch(
    /^ann\nOpening: .*Thesis: .*Counterclaim: .*Rebuttal: .*\n.*can be wrong.*Nothing here is a grade/,
  );
  expect([legend.includes("Evidence"), warnings]).toEqual([false, []]);
  expect((await readContent("ann.docx", bytes)).documents[0].text).toBe(paragraphs.join("\n\n"));
});

test("evidence for a counterclaim has the other side's tint", async () => {
  const { highlights, legend } = await openedAs(pupilsEssay(...EVERY_ELEMENT));
  expect(highlights).toContainEqual(["counterclaim", "One is thirty pounds."]);
  expect(highlights).toContainEqual(["evidence", "Ours is ten years old."]);
  expect(legend).toContain("the other side's reasons");
});

test("without elements, the components are highlighted", async () => {
  const { highlights } = await openedAs({ ...essay(OPENING, BODY, ANSWERED), genre: "essay" });
  expect(highlights.map(([type]) => type).join(" ")).toBe("position claim evidence evidence counterclaim rebuttal");
  const study = await openedAs(graph(["Tea helps.", "Pain fell."], ["2 support 1"], { genre: "research" }));
  expect(study.legend).toMatch(/Main conclusion: .*Evidence: /);
  expect(study.highlights.map(([, words]) => words)).toEqual(["Tea helps.", "Pain fell."]);
});

test("any text stays text", async () => {
  const { paragraphs } = await openedAs(awkwardGraph());
  expect(paragraphs.join(" ")).toBe(oneLine(AWKWARD.join(" ")));
  expect((await openedAs(createDocument("a", "a\0b\uFFFFc\uD800"))).paragraphs).toEqual(["a b c\uFFFD"]);
});

test.each([
  [{ text: "", flags: ["scanned"] }, /A scanned PDF/],
  [{ genre: "other" }, /no graph was made\. Nothing here is a grade\.$/],
])("a text without highlights says why: %j", async (fields, note) => {
  expect((await openedAs({ ...createDocument("a", "Once upon a time."), ...fields })).legend).toMatch(note);
});

test("no file holds another writer's text or name", async () => {
  const folder = scratch();
  const twin = { ...graph(["Ice is nice."]), id: "bo", flags: ["duplicate"], meta: { duplicateOf: "ann" } };
  const format = "docx";
  await expect(writeDocuments([ESSAY, twin], join(folder, "all.docx"))).rejects.toThrow(
    /one document.*folder or a \.zip/,
  );
  await writeDocuments([ESSAY, twin], join(folder, "back"), { format });
  await writeDocuments([ESSAY, twin], join(folder, "back.zip"), { format });
  await writeDocuments([twin], join(folder, "one.docx"));
  expect(listing(folder)).toEqual(["back", "back.zip", "back/ann.docx", "back/bo.docx", "one.docx"]);
  const zipped = unzipSync(readFileSync(join(folder, "back.zip")));
  expect(Object.keys(zipped)).toEqual(["ann.docx", "bo.docx"]);
  const parts = partsOf(zipped["bo.docx"]);
  expect(JSON.stringify(parts)).not.toMatch(/\bann\b|tea\b|uplicate/);
  for (const name of ["back/bo.docx", "one.docx"]) expect(partsOf(readFileSync(join(folder, name)))).toEqual(parts);
});

test("the command refuses several files for one Word file before it mines", async () => {
  const folder = scratch({ "ann.txt": "Tea helps.", "bo.txt": "Ice helps." });
  const job = { annotations: "none", mining: { start: expect.unreachable } };
  await expect(runDocuments([folder], { out: join(folder, "all.docx") }, job)).rejects.toThrow("one document");
});
