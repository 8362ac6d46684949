import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readContent } from "../../test/mutations.ts";

const pubmedText = (number) => `${number}. Brew. 2020;3:1.\n\nTea.\n\nTea helps.\n\nPMID: 7${number} [Indexed]\n\n\n`;
const zip = (name, text) => Buffer.from(zipSync({ [name]: strToU8(text) }, { level: 0 }));

test.each([
  ["a.zip", zip("a.ris", "Tea"), /a zip archive.*Unpack it/],
  ["a.odt", zip("mimetype", "application/vnd.oasis.opendocument.text"), /OpenDocument text.*\.docx/],
  ["a.txt", "{\\rtf1\\ansi Tea helps.}", /an RTF file/],
  ["a.csv", "<!DOCTYPE html>\n<html>Please, log in</html>", /a web page.*log in/],
  ["a.txt", "Scopus\nEXPORT DATE: 01 May 2024\n\nNg A.\nTea", /Scopus's plain text.*RIS/],
  ["a.txt", "Tea\n\nAbstract: Tea helps.\n\nProQuest document ID: 12\n", /ProQuest's text.*RIS/],
  ["a.txt", pubmedText(1) + pubmedText(2), /PubMed's Abstract.*the format "PubMed"/],
  ["a.xls", "<html><table></table></html>", /not an Excel workbook/],
])("%s %# is not taken for an essay", async (name, content, message) => {
  expect(await readContent(name, content)).toMatchObject({ documents: [], errors: [expect.stringMatching(message)] });
});

test("one abstract copied from PubMed is a text", async () => {
  expect((await readContent("a.txt", pubmedText(1))).documents).toHaveLength(1);
});

test.each(["ris", "bib", "csv", "xlsx", "xml", "pdf", "docx", "md", "json", "aif", "conll"])(
  "a blank .%s file is said to be empty",
  async (extension) => {
    const { errors } = await readContent(`a.${extension}`, "\uFEFF\r\n");
    expect(errors).toEqual([expect.stringMatching(/: the file is empty\./)]);
  },
);

test("gzip leaves no trace in an id", async () => {
  expect((await readContent("tea.txt.gz", gzipSync("Tea helps."))).documents).toMatchObject([{ id: "tea" }]);
});
