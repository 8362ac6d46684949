import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { labelled } from "../../../test/sentences.ts";
import { createDocument } from "../../document/document.ts";
import { writeDocuments } from "../../run/documents.ts";
import { treeOf } from "../text/tree.ts";

const model = { name: "roles", version: "1", only: "roles" };
const tea = { ...labelled("tea", "method: We poured *tea*.", "result: =Pain fell."), model };
tea.sentences[0].confidence = 0.97;
tea.sentences[1].confidence = 0.4;
const blank = { ...createDocument("blank", ""), flags: ["no-abstract"], model };

async function written(name, documents = [tea, blank]) {
  const out = join(scratch(), name);
  await writeDocuments(documents, out);
  return readFileSync(out);
}

it("gives a run of roles alone a row for each sentence, and one for a record without any", async () => {
  expect(parse(await written("out.csv"), { bom: true, columns: true })).toMatchObject([
    { Study: "tea", Position: "1", Sentence: "We poured *tea*.", Label: "method", Confidence: "0.97", Check: "" },
    { Position: "2", Sentence: "'=Pain fell.", Label: "result", Check: "Low confidence" },
    { Study: "blank", Sentence: "", Flags: expect.stringContaining("No abstract") },
  ]);
  const files = unzipSync(await written("out.xlsx"));
  expect(strFromU8(files["xl/workbook.xml"])).toMatch(/name="Sentences".*name="How it was made"/);
  expect(strFromU8(files["xl/worksheets/sheet1.xml"])).toContain("We poured *tea*.");
});

it("lists the sentences in Markdown and the tree, unless a graph was looked for", async () => {
  expect(String(await written("out.md"))).toContain("- **method (0.97)**: “We poured \\*tea\\*.”");
  expect(treeOf(tea, 60)).toContain("Sentences\n● method (0.97)\n  “We poured *tea*.”\n● result (0.40)");
  expect(treeOf({ ...tea, model: { name: "biomed", version: "1" } }, 60)).toMatch(/═\n\nNo argument was found.\n$/);
});
