import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { AWKWARD, graph, written } from "../../../test/writing.ts";
import { Notices } from "../../io/notices.ts";
import { LIMITS } from "./table.ts";
import { writeWorkbook } from "./xlsx.ts";

const model = { name: "biomed", version: "1" };
const tea = graph(
  ["Tea helps.", "Pain fell.", "Few took part.", "Tea is cheap.", "It rained."],
  ["2 support 1 0.9", "3 attack 1 0.4"],
  {
    model,
    meta: {
      title: "β ≥ 0.5",
      authors: ["Lee, A", "Roy, B"],
      year: 2020,
      doi: "10.1/a<b>#c",
      pmid: "007",
      columns: { Include: "yes", Flags: "=1+1" },
    },
  },
);
tea.components[3].type = "claim";
const STUDIES = [
  tea,
  graph([], [], {
    id: "none",
    model,
    flags: ["no-abstract", "duplicate"],
    meta: { duplicateOf: "tea", columns: { toString: "x" } },
  }),
  graph([], [], { id: "quiet", model, text: "We counted." }),
];

const records = ([header, ...rows]) =>
  rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));

/** Each part must be well-formed XML, which a reader of cells does not check. */
function partsOf(bytes) {
  const parts = Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]);
  for (const [, xml] of parts) new SaxesParser().write(xml).close();
  return Object.fromEntries(parts);
}

async function workbook(documents, failures = []) {
  const { bytes, warnings } = await written("xlsx", documents, failures);
  const [studies, pairs, about] = (await readWorkbook(bytes)).map(({ data }) => data);
  return {
    studies: records(studies),
    pairs: records(pairs),
    about: Object.fromEntries(about),
    parts: partsOf(bytes),
    warnings,
  };
}

test("every study has a row, with its identifiers, conclusion, flags and carried columns", async () => {
  expect((await workbook(STUDIES)).studies).toMatchObject([
    {
      Study: "tea",
      Title: "β ≥ 0.5",
      Authors: "Lee, A; Roy, B",
      Year: 2020,
      PMID: "007",
      "Main conclusion": "Tea helps.",
      Claims: 2,
      Premises: 3,
      Supports: 1,
      Attacks: 1,
      "Claims with no evidence": 1,
      "Rows to check": 1,
      Flags: null,
      Include: "yes",
      "Flags (input)": "=1+1",
      toString: null,
    },
    {
      Study: "none",
      Claims: null,
      Flags: "No abstract, so there was nothing to mine. Duplicate of tea.",
      toString: "x",
    },
    { Study: "quiet", Claims: 0, Flags: "No argument was found.", Abstract: "We counted." },
  ]);
});

test("every pair, bare claim and unlinked premise has a row, and doubt is put in words", async () => {
  const { pairs } = await workbook(STUDIES);
  expect(
    pairs.map((row) => [row["Claim type"], row.Claim, row.Relation, row.Evidence, row.Confidence, row.Check]),
  ).toEqual([
    ["main conclusion", "Tea helps.", "support", "Pain fell.", 0.9, null],
    ["main conclusion", "Tea helps.", "attack", "Few took part.", 0.4, "Low confidence: link"],
    ["claim", "Tea is cheap.", "no evidence", null, null, null],
    [null, null, "not linked", "It rained.", null, null],
  ]);
});

test("the last sheet gives the model, the counts, the failures and what support means", async () => {
  expect((await workbook(STUDIES, ["a.ris: cut short."])).about).toMatchObject({
    Model: "biomed, version 1",
    Studies: 3,
    Mined: 2,
    "Without an abstract": 1,
    Duplicates: 1,
    "Failed records or files": 1,
    Errors: "a.ris: cut short.",
    "Support and attack": expect.stringMatching(/authors' own reasoning.*quality of the evidence/),
  });
});

test("a retracted study is marked in every sheet and format that names it, and is still mined", async () => {
  const meta = { publicationTypes: ["Review", "Retracted Publication"] };
  const retracted = { ...tea, meta, flags: ["retracted"] };
  const { studies, pairs, about } = await workbook([retracted, { ...STUDIES[2], flags: ["retracted"] }]);
  expect(studies).toMatchObject([
    { Flags: "Retracted.", "Publication types": "Review; Retracted Publication" },
    { Flags: "Retracted. No argument was found.", Claims: 0 },
  ]);
  expect(new Set(pairs.map(({ Flags }) => Flags))).toEqual(new Set(["Retracted."]));
  expect(about).toMatchObject({ Retracted: 2, Mined: 2 });
  for (const format of ["csv", "tree", "markdown", "argdown", "dot", "mermaid"])
    expect((await written(format, [retracted])).text).toContain("Retracted.");
});

test("a main conclusion that stands alone is its whole sentence", async () => {
  const study = graph(["Drug X works;", "however, it harms the liver."], ["2 attack 1"]);
  study.text = study.text.replace(/\s/g, " ");
  expect((await workbook([study])).studies[0]["Main conclusion"]).toBe("Drug X works; however, it harms the liver.");
});

test("a scanned PDF is counted once", async () => {
  const { about } = await workbook([graph([], [], { flags: ["scanned"] })]);
  expect(about).toMatchObject({ "Without an abstract": 0, "Scanned, with no text": 1 });
});

test("headers are frozen and filtered, nothing is a formula, and a link leads only to doi.org", async () => {
  const hostile = [
    '10.1/x")&CMD("',
    "javascript:alert(1)",
    "10.1/../../x",
    "//example.org/10.1/x",
    `10.1/${"é".repeat(999)}`,
  ];
  const { parts, studies } = await workbook([tea, ...hostile.map((doi) => graph([], [], { meta: { doi } }))]);
  expect(parts["xl/worksheets/sheet1.xml"]).toMatch(/state="frozen".*<autoFilter ref="A1:[A-Z]+7"/s);
  expect(Object.values(parts).join()).not.toMatch(/<f[ >]/);
  expect(parts["xl/worksheets/_rels/sheet1.xml.rels"].match(/(?<=Target=")[^"]*/g)).toEqual([
    "https://doi.org/10.1/a%3Cb%3E%23c",
    "https://doi.org/10.1/x%22%29%26CMD%28%22",
  ]);
  expect(studies.slice(1).map(({ DOI }) => DOI)).toEqual(hostile);
});

test("awkward text is kept, what XML forbids is encoded, and a cell that is too long says so", async () => {
  const { pairs, parts, warnings, studies } = await workbook([
    graph([...AWKWARD, "a\v_x0041_\uD800", "😀".repeat(20_000)]),
  ]);
  expect(pairs.slice(0, 4).map((row) => row.Claim ?? row.Evidence)).toEqual(
    AWKWARD.map((text) => text.replaceAll("\r", "")),
  );
  expect(parts["xl/worksheets/sheet2.xml"]).toContain(">a_x000B__x005F_x0041_\uFFFD<");
  expect(pairs[5].Evidence).toMatch(/^(?:😀)+ … \[cut here.*\]$/u);
  expect(pairs[5].Evidence.length).toBeLessThanOrEqual(32_767);
  expect(studies[0].Abstract).toMatch(/\[cut here.*\]$/);
  expect(warnings).toEqual([expect.stringMatching(/^Studies!\w+2 and 1 more: a cell is cut/)]);
});

test("rows past a sheet's limit go on in another, and links past it are text", async () => {
  const rows = [1, 2, 3].map((number) => ({ cells: [{ text: `#${number}`, link: "https://doi.org/10.1/x" }] }));
  const notices = new Notices();
  const pieces = [];
  const sheets = [{ name: "S", columns: [{ header: "H", width: 9 }], rows }];
  for await (const piece of writeWorkbook(sheets, notices, { ...LIMITS, rows: 3, links: 1 })) pieces.push(piece);
  expect(await readWorkbook(Buffer.concat(pieces))).toEqual([
    { sheet: "S", data: [["H"], ["#1"], ["#2"]] },
    { sheet: "S 2", data: [["H"], ["#3"]] },
  ]);
  expect(partsOf(Buffer.concat(pieces))["xl/worksheets/sheet1.xml"].match(/<hyperlink /g)).toHaveLength(1);
  const warnings = [];
  notices.flush((warning) => warnings.push(warning));
  expect(warnings).toEqual([expect.stringMatching(/"S 2"/), expect.stringMatching(/more links/)]);
});

test("a workbook too large for a zip file is refused", async () => {
  const rows = Array.from({ length: 9 }, () => ({ cells: ["tea ".repeat(8000)] }));
  const sheets = [{ name: "S", columns: [{ header: "H", width: 9 }], rows }];
  await expect(writeWorkbook(sheets, new Notices(), { ...LIMITS, bytes: 1000 }).next()).rejects.toThrow(/4 GB/);
});

test("CSV has the workbook's rows, joined, and one for each study without any", async () => {
  const { text } = await written("csv", STUDIES);
  const { pairs, studies } = await workbook(STUDIES);
  const rows = parse(text, { bom: true, columns: true });
  const asText = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, String(value ?? "")]));
  expect(text).toMatch(/^\uFEFFStudy,.*\r\n/);
  expect(rows).toMatchObject([...pairs, ...studies.slice(1)].map(asText));
  expect(rows[0]).toMatchObject({ ...asText(studies[0]), "Flags (input)": "'=1+1", Model: "biomed 1" });
});

test("CSV keeps awkward text, and no cell starts a formula", async () => {
  const quotes = [...AWKWARD.slice(0, 3), "+1", "-2 kg", "@SUM(A1)", "=A1"];
  const rows = parse((await written("csv", [graph(quotes, [], { meta: { title: " \t=A1" } })])).text, {
    bom: true,
    columns: true,
  });
  expect(rows.map((row) => row.Claim || row.Evidence)).toEqual([
    ...AWKWARD.slice(0, 3),
    "'+1",
    "'-2 kg",
    "'@SUM(A1)",
    "'=A1",
  ]);
  expect(rows[0].Title).toBe("' \t=A1");
});
