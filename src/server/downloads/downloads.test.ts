import { readdirSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { docx, paragraph, run } from "../../../test/paper-files.ts";
import { serving } from "../../../test/serving.ts";
import { partsOf } from "../../../test/word-files.ts";

test("a Word file is kept beside its document for its download, and is deleted with it", async () => {
  const { upload, call, workspace } = await serving();
  const file = (name) =>
    docx([paragraph(run(`Schools should serve ${name}, as it helps.`, `<w:rFonts w:ascii="${name}"/>`))]);
  await upload([
    ["class/ann.docx", file("tea")],
    ["class/bo.docx", file("milk")],
    ["cy.txt", "Schools should serve water."],
  ]);
  const originals = () => readdirSync(workspace).filter((name) => name.endsWith(".docx"));
  expect(originals()).toEqual(["ann.argmine.docx", "bo.argmine.docx"]);

  const all = await call("GET /api/download?format=docx");
  expect([all.headers["content-disposition"], all.headers["argmine-warnings"]]).toEqual([
    expect.stringContaining("argmine.zip"),
    undefined,
  ]);
  const files = unzipSync(all.bytes);
  expect(Object.keys(files)).toEqual(["ann.docx", "bo.docx", "cy.docx"]);
  const one = await call("POST /api/download", { format: "docx", ids: ["bo"] });
  expect(one.headers["content-disposition"]).toContain("bo.docx");
  expect(partsOf(one.bytes)).toEqual(partsOf(files["bo.docx"]));
  expect(partsOf(one.bytes)["word/document.xml"]).toContain('w:ascii="milk"');

  await call("DELETE /api/documents/ann");
  expect(originals()).toEqual(["bo.argmine.docx"]);
  await call("DELETE /api/workspace");
  expect(() => readdirSync(workspace)).toThrow("ENOENT");
});
