import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";

const TEA = { title: "Tea for pain", authors: ["Ng, A", "Roe, B"], year: 2020, journal: "Brew", doi: "10.1000/tea" };

const EXPORTS = {
  RIS: `TY  - JOUR\nT1  - Tea for pain\nA1  - Ng, A\nA1  - Roe, B\nY1  - 2020//\nJF  - Brew\nDO  - https://doi.org/10.1000/tea
N2  - Pain fell. Tea\n   helps.\nAN  - 71\nDP  - NLM\nER  - \n\nTY  - JOUR\nTI  - Ice\nAB  - \nER  - \n`,
  PubMed: `PMID- 71\nSTAT- MEDLINE\nDP  - 2020 Mar\nTI  - Tea for\n      pain\nLID - S1 [pii]\nLID - 10.1000/tea [doi]
AB  - Pain fell. Tea \n      helps.\nFAU - Ng, A\nAU  - Ng A\nFAU - Roe, B\nJT  - Brew\nSO  - Brew. 2020.\n
PMID- 72\nSTAT- MEDLINE\nTI  - Ice\nSO  - Brew. 2021.\n`,
  "Web of Science": `FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Ng, A\n   Roe, B\nTI Tea for\n   pain\nSO Brew
AB Pain fell. Tea\n   helps.\nPY 2020\nDI 10.1000/tea\nPM 71\nER\n\nPT J\nTI Ice\nER\n\nEF`,
  Ovid: `<1>\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - 71\nAU  - Ng, A\nAU  - Roe, B\nTI  - Tea for pain
SO  - Brew. 3(1):2, 2020 Mar.\nDO  - https://dx.doi.org/10.1000/tea\nAB  - Pain fell. Tea helps.\n\n<2>\nVN  - Ovid Technologies\nTI  - Ice\nSO  - Brew.\n`,
  Cochrane: `Record #1 of 2\nID: CN-00000001\nAU: Ng, A\nAU: Roe, B\nTI: Tea for pain\nSO: Brew\nYR: 2020\nPM: PUBMED 71
DOI: 10.1000/tea\nAB: Pain fell. Tea helps.\n\nRecord #2 of 2\nID: CN-00000002\nTI: Ice\n`,
  "Ovid with labels": `Search Strategy:\n1  tea/ (2)\n\n<1>\nUnique Identifier\n  71\nTitle\n  Tea for pain\nSource\n  Brew. 3(1):2, 2020 Mar.
Authors\n  Ng, A; Roe, B\nAbstract\n  Pain fell. Tea\n  helps.\nMeSH Subject Headings\n    Tea
Digital Object Identifier\n  https://dx.doi.org/10.1000/tea\n\n<2>\nTitle\n  Ice\n`,
  EndNote: `%0 Journal Article\n%A Ng, A\n%A Roe, B\n%T Tea for pain\n%J Brew\n%D 2020\n%R 10.1000/tea\n%M 71\n%W NLM
%X Pain fell. Tea helps.\n\n%0 Book\n%T Ice\n`,
};

const SAVINGS = {
  plain: (text) => text,
  "BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  CR: (text) => text.replaceAll("\n", "\r"),
  "double spaced, under a title": (text) => `My search\n${text}`.replaceAll("\n", "\n\n"),
  "no final newline": (text) => text.trimEnd(),
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  gzip: (text) => gzipSync(text),
  "a byte at a time": (text) => [...Buffer.from(text.replaceAll("\n", "\r\n"))].map((byte) => Buffer.of(byte)),
};

describe.each(Object.entries(EXPORTS))("%s", (_, text) => {
  test.each(Object.entries(SAVINGS))("in a .txt: %s", async (_, save) => {
    const { documents, errors, warnings } = await readContent("export.txt", save(text));
    expect([errors, warnings]).toEqual([[], []]);
    expect(documents).toMatchObject([
      { id: "71", meta: { ...TEA, pmid: "71" }, text: "Pain fell. Tea helps." },
      { meta: { title: "Ice" }, text: "", flags: ["no-abstract"] },
    ]);
  });

  test("exports joined end to end are all read", async () => {
    expect((await readContent("all.txt", `\uFEFF${text}\n\uFEFF${text}`)).documents).toHaveLength(4);
  });

  test("survives damage", () => expectToSurviveMutations("export.txt", text, { runs: 40 }));
});

const ris = async (text) => (await readContent("export.ris", text)).documents;

test("untagged lines go on with the abstract, even if they look like a tag", async () => {
  const [{ text }] = await ris("TY  - JOUR\nAB  - Tea was tested.\nCONCLUSIONS: It helps\n   sleep.\nHR - 0.8\nER  - ");
  expect(text).toBe("Tea was tested.\nCONCLUSIONS: It helps sleep.\nHR - 0.8");
});

test.each([
  "Record #1 of 2\nProvider: X\n\nTY  -  JOUR\nTI  -  Tea\nER  -\n\nRecord #2 of 2\nTY  -  JOUR\nTI  -  Ice\nER  -",
  "1.\nTY  - JOUR\nTI  - Tea\nER  -\nNL  - Brew\n\nLink: x\n\n2.\nTY  - JOUR\nTI  - Ice\nER  -\nNL  - Brew\n",
  "TY  - JOUR\nTI\u00A0 - Tea\nER  -\nTY  - JOUR\nTI  – Ice\nER  -",
  "TY - JOUR\nTI - Tea\nER -\nTY - JOUR\nTI - Ice\nER -",
  "  ty  - jour\n  ti  - Tea\n  er  -\n  ty  - jour\n  ti  - Ice\n  er  -",
  "TY  - JOUR\nTI  - Tea\n\nTY  - JOUR\nTI  - Ice\n",
  "TI  - Tea\nTY  - JOUR\nER  - \nTI  - Ice\nER  - ",
])("RIS as vendors write it: %j", async (text) => {
  expect(await readContent("export.ris", text)).toMatchObject({
    documents: [{ meta: { title: "Tea" } }, { meta: { title: "Ice" } }],
    errors: [],
  });
});

test.each([
  ["DB  - Embase\nC5  - 71\nAN  - 99", "71"],
  ["DB  - Scopus\nC2  - 71", "71"],
  ["C3  - PUBMED 71,EMBASE 99", "71"],
  ["DB  - MEDLINE®\nAN  - 2345678901; 71", "71"],
  ["DB  - Ovid MEDLINE(R)\nID  - 71", "71"],
  ["U2  - PMID: NLM71.", "71"],
  ["N1  - Accession Number: 99. Language: English. PMID: NLM71.", "71"],
  ["UR  - https://pubmed.ncbi.nlm.nih.gov/71/", "71"],
  ["DB  - CINAHL\nAN  - 99\nID  - 98\nC5  - 97\nC2  - PMC96", undefined],
])("the PMID in %j is %s", async (fields, pmid) => {
  expect((await ris(`TY  - JOUR\n${fields}\nER  - `))[0].meta.pmid).toBe(pmid);
});

test("RefWorks's tagged format", async () => {
  const text = `RT Journal Article\nA1 Ng, A\nA1 Roe, B\nT1 Tea for pain\nJF Brew\nYR 2020\nAB Tea helps.\nDO 10.1000/tea
\nRT Book, Whole\nT1 Ice\n`;
  expect((await readContent("export.txt", text)).documents).toMatchObject([
    { meta: TEA, text: "Tea helps." },
    { meta: { title: "Ice" } },
  ]);
});

test("Cochrane's counter shows a cut", async () => {
  const { documents, errors } = await readContent("a.txt", EXPORTS.Cochrane.replaceAll("of 2", "of 3").slice(0, -2));
  expect(documents).toHaveLength(1);
  expect(errors).toEqual([expect.stringMatching(/cut short/)]);
});

test.each(["RIS", "PubMed", "Web of Science"])("%s cut short keeps the records before the cut", async (name) => {
  const { documents, errors } = await readContent("export.txt", EXPORTS[name].split("Ice")[0]);
  expect(documents).toHaveLength(1);
  expect(errors).toEqual([expect.stringMatching(/^export.txt:\d+: .* cut short\. Export/)]);
});

test.each([
  ["", /the file is empty/],
  ["Nothing was found.", /holds no record in RIS/],
  [Buffer.of(1, 0, 2), /a binary file/],
  [gzipSync(EXPORTS.RIS).subarray(0, 12), /gzip file is cut short/],
])("bad input %# gets one line", async (content, message) => {
  expect(await readContent("export.ris", content)).toMatchObject({ errors: [expect.stringMatching(message)] });
});

test.each([
  "Title, Author, Year\n\nSchools should start later.",
  "Abstract\nTea helps, we think; pain fell.",
  "Citation formats are dull, and this essay will argue that they matter anyway.\nTY  - JOUR\nER  - ",
  "The title, abstract, summary, and year all matter.",
])("an essay stays plain text: %j", async (text) => {
  expect((await readContent("essay.txt", text)).documents).toMatchObject([{ id: "essay", text }]);
});

test("the records before a run of zeros are kept", async () => {
  const { documents, errors } = await readContent("export.ris", `${EXPORTS.RIS}TY  - JOUR\nTI\0\0\0`);
  expect([documents.length, errors.length]).toEqual([2, 1]);
});
