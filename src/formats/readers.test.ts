import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readContent } from "../../test/mutations.ts";

const pubmedText = (number) => `${number}. Brew. 2020;3:1.\n\nTea.\n\nTea helps.\n\nPMID: 7${number} [Indexed]\n\n\n`;
const zip = (name, text) => Buffer.from(zipSync({ [name]: strToU8(text) }, { level: 0 }));

test.each([
  ["a.zip", zip("a.ris", "Tea"), /a zip archive.*Unpack it/],
  ["a.pages", zip("Index/Document.iwa", "Tea"), /Apple's Pages.*\.docx/],
  ["a.pptx", zip("ppt/slides/slide1.xml", "Tea"), /a presentation/],
  ["a.csv", "<!DOCTYPE html>\n<html>Please, log in</html>", /a web page.*log in/],
  ["a.txt", "Scopus\nEXPORT DATE: 01 May 2024\n\nNg A.\nTea", /Scopus's plain text.*RIS/],
  ["a.txt", "Tea\n\nAbstract: Tea helps.\n\nProQuest document ID: 12\n", /ProQuest's text.*RIS/],
  ["a.txt", pubmedText(1) + pubmedText(2), /PubMed's Abstract.*the format "PubMed"/],
  ["a.xls", "<html><table></table></html>", /not an Excel workbook/],
])("%s %# is not taken for an essay", async (name, content, message) => {
  expect(await readContent(name, content)).toMatchObject({ documents: [], errors: [expect.stringMatching(message)] });
});

const binary = (start) => Buffer.concat([Buffer.from(start, "latin1"), Buffer.alloc(200)]);

test.each([
  ["an SVG picture", '<svg xmlns="http://www.w3.org/2000/svg"><text>Tea helps.</text></svg>'],
  ["an SVG picture", '<?xml version="1.0"?>\n<!-- Drawn -->\n<!DOCTYPE svg [<!ENTITY a "b">]>\n<svg>\n</svg>\n'],
  ["a picture (JPG)", binary("\xff\xd8\xff\xe0\0\x10JFIF")],
  ["a picture (PNG)", binary(`\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR${"\0".repeat(21)}IDAT`)],
  ["a picture (HEIC)", binary("\0\0\0\x18ftypheic")],
  ["a picture (WEBP)", binary("RIFF\x20\0\0\0WEBPVP8 ")],
  ["a video (MP4)", binary("\0\0\0\x18ftypmp42")],
  ["a shortcut to a Google Docs file", '{"doc_id":"1a","resource_key":"","email":"a@example.org"}'],
])("%s is said to be one, whatever it is called", async (what, content) => {
  for (const name of ["a", "a.txt", "a.xml", "a.md", "a.csv", "a.pdf", "a.docx", "a.xlsx"]) {
    expect(await readContent(name, content)).toMatchObject({
      documents: [],
      errors: [expect.stringContaining(`${name}: ${what}, which is not read.`)],
    });
  }
});

test.each(["BMI fell.", "MZ twins differ.", "GIFs are fun.", "<svg></svg>\n\nTea helps."])(
  "%j is a text",
  async (text) => {
    expect((await readContent("a.md", text)).documents).toHaveLength(1);
  },
);

test("one abstract copied from PubMed is a text", async () => {
  expect((await readContent("a.txt", pubmedText(1))).documents).toHaveLength(1);
});

test.each(["ris", "bib", "csv", "xlsx", "xml", "pdf", "docx", "odt", "rtf", "md", "json", "aif", "conll"])(
  "a blank .%s file is said to be empty",
  async (extension) => {
    const { errors } = await readContent(`a.${extension}`, "\uFEFF\r\n");
    expect(errors).toEqual([expect.stringMatching(/: the file is empty\./)]);
  },
);

test("gzip leaves no trace in an id", async () => {
  expect((await readContent("tea.txt.gz", gzipSync("Tea helps."))).documents).toMatchObject([{ id: "tea" }]);
});
