import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";

// LibreOffice 7.4 wrote these from essay.fodt: soffice --headless --convert-to odt essay.fodt
const written = (extension) => readFileSync(`test/fixtures/office/essay.${extension}`);
const rtf = (body) =>
  `{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}{\\f1\\fcharset2 Symbol;}{\\f2\\fcharset204 Arial;}}${body}}`;
const zip = (parts) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level: 0 }),
  );
const odt = (body, parts) =>
  zip({ "content.xml": `<a><office:body><office:text>${body}</office:text></office:body></a>`, ...parts });

test.each(["docx", "odt", "rtf"])("an essay is the same as %s, whatever the file is called", async (extension) => {
  const { documents, errors, warnings } = await readContent("essay.txt", written(extension));
  expect([errors, warnings]).toEqual([[], []]);
  const [{ text, headings, flags, meta }] = documents;
  expect(text.split("\n\n")).toEqual([
    "Let us sleep",
    "Why it matters",
    "Schools should start much later, because tired pupils don’t learn. Even the café is “empty” at eight 😴.",
    "What we measured",
    "Our room of 40 m² held 50 μg of dust and ≥2 times the usual CO₂.",
    "The council agrees with us, as do Łódź and Αθήνα.",
    "Buses could run later too.",
  ]);
  expect(headings).toHaveLength(3);
  expect([flags, meta.title]).toEqual([["table-left-out", "sources-left-out"], "Let us sleep"]);
});

test("as a PDF it has the same symbols and flags", async () => {
  expect((await readContent("essay.pdf", written("pdf"))).documents).toMatchObject([
    {
      text: expect.stringContaining("50 μg of dust and ≥2 times the usual CO₂."),
      flags: ["table-left-out", "sources-left-out"],
    },
  ]);
});

test.each([
  [
    "TextEdit's line ends and code page",
    "a.rtf",
    "{\\rtf1\\ansi\\ansicpg1252\n{\\fonttbl\\f0\\fswiss\\fcharset0 Helvetica;}\n\\f0 It\\'92s a caf\\'e9.\\\n\\\nWe li\nke it.}",
    "It’s a café.\n\nWe like it.",
  ],
  ["a font's code page", "a.rtf", rtf("We said {\\f2\\'e4\\'e0}."), "We said да."],
  [
    "a font that \\plain ends",
    "a.rtf",
    rtf("Take 5 \\f1 m\\plain g of well\\_known tea."),
    "Take 5 μg of well‑known tea.",
  ],
  [
    "Word's inserted symbol",
    "a.rtf",
    rtf('Take 5 {\\field{\\*\\fldinst SYMBOL 109 \\\\f "Symbol" \\\\s 12}{\\fldrslt\\f1}}g.'),
    "Take 5 μg.",
  ],
  ["pictures", "a.rtf", rtf("Tea {\\pict 00ff\r\n00ff}{\\pict\\bin3 }{\n}helps."), "Tea helps."],
  [
    "a text box and an equation",
    "a.rtf",
    rtf(
      "Tea {\\shp{\\*\\shpinst{\\shptxt So drink it.\\par}}{\\shprslt Box}}helps ({\\mmath{\\*\\moMath{\\mr p<0.05}}}).",
    ),
    "Tea helps (p<0.05).\n\nSo drink it.",
  ],
  [
    "a text box and an equation",
    "a.odt",
    odt(
      "<text:p>Tea <draw:text-box><text:p>So drink\nit.</text:p></draw:text-box>" +
        'helps (<draw:object xlink:href="./Object 1"/>).</text:p>',
      { "Object 1/content.xml": "<math><mi>p</mi><mo>&lt;</mo><mn>0.05</mn></math>" },
    ),
    "Tea helps (p<0.05).\n\nSo drink it.",
  ],
])("%s in %s", async (_, name, content, text) => {
  expect(await readContent(name, content)).toMatchObject({ documents: [{ text }], errors: [] });
});

test.each([
  ["a.rtf", "cut short or damaged", written("rtf").subarray(0, -400)],
  ["a.rtf", "not an RTF file", "\0\x01\x02"],
  ["a.rtf", "200 levels", rtf("{".repeat(300))],
  ["a.odt", "cut short or damaged", written("odt").subarray(0, -400)],
  ["a.odt", "password-protected", odt("", { "META-INF/manifest.xml": "<manifest:encryption-data/>" })],
  ["a.odt", "holds no text", odt("<text:p/>")],
])("%s gets one line: %s", async (name, cause, content) => {
  expect(await readContent(name, content)).toMatchObject({ documents: [], errors: [expect.stringContaining(cause)] });
});

test("RTF and ODT survive mutations", async () => {
  await expectToSurviveMutations("a.rtf", written("rtf"), { runs: 40 });
  await expectToSurviveMutations("a.odt", odt("<text:h>Tea</text:h><text:p>Tea helps.</text:p>"));
});
