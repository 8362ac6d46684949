import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";

const ROWS = [
  ["Original Title", "Article Title", "Author(s)", "Pub. Year", "ABSTRACT", "PubMed ID", "Decision"],
  ["Tee", "Tea, hot", "Ng, A.; Roe, B.", "2020", 'Pain "fell"; a lot.\nTea helps.', "71", "keep"],
  ["", "Ice", "", "", "[No abstract available]", "", ""],
];
const EXPECTED = [
  {
    id: "71",
    meta: {
      title: "Tea, hot",
      authors: ["Ng, A.", "Roe, B."],
      year: 2020,
      columns: { "Original Title": "Tee", Decision: "keep" },
    },
    text: 'Pain "fell"; a lot.\nTea helps.',
  },
  { id: "export-2", text: "", flags: ["no-abstract"] },
];

const quoted = (cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const csv = (rows, separator = ",") => rows.map((row) => `${row.map(quoted).join(separator)}\n`).join("");

describe("separated text", () => {
  test.each([
    ["commas", csv(ROWS)],
    ["semicolons, CRLF and a BOM", `\uFEFF${csv(ROWS, ";").replaceAll("\n", "\r\n")}`],
    ["tabs", csv(ROWS, "\t")],
    ["bars", csv(ROWS, "|")],
    ["a space after each comma", csv(ROWS, ", ")],
    ["sep=", `sep=;\n${csv(ROWS, ";")}`],
    [
      "a title and empty rows",
      csv([["Abstracts"], ["Search", "tea, ice"], [], ROWS[0], ["", ""], ...ROWS.slice(1), []]),
    ],
    ["a repeated header", csv([ROWS[0], ROWS[1], ROWS[0], ROWS[2]])],
    ["no final newline", csv(ROWS).trimEnd()],
  ])("with %s", async (_, text) => {
    for (const name of ["export.csv", "export.txt"]) {
      expect(await readContent(name, text)).toMatchObject({ documents: EXPECTED, errors: [], warnings: [] });
    }
  });

  test("Web of Science's tabs have no quoting, and a cell too many", async () => {
    const { documents } = await readContent(
      "savedrecs.txt",
      'PT\tTI\tAB\tPY\nJ\t"Tea\tIt "helps".\t2020\t\nJ\tIce\t\t\t\n',
    );
    expect(documents).toMatchObject([{ meta: { title: '"Tea', year: 2020 }, text: 'It "helps".' }, { text: "" }]);
  });

  test("Embase's fields by row", async () => {
    const text =
      '"SEARCH QUERY","tea"\n"TITLE","Tea"\n"AUTHOR NAMES","Ng A.","Roe B."\n"ABSTRACT","It helps."\n\n"TITLE","Ice"\n';
    expect((await readContent("records.csv", text)).documents).toMatchObject([
      { meta: { title: "Tea", authors: ["Ng A.", "Roe B."] }, text: "It helps." },
      { meta: { title: "Ice" }, text: "" },
    ]);
  });

  test("a date gives the year and is kept, and EBSCO's formulas are values", async () => {
    const [{ meta }] = (await readContent("a.csv", 'Abstract,Publication Date,ISSN\nTea.,="4/3/2024",="0123"'))
      .documents;
    expect(meta).toMatchObject({ year: 2024, columns: { "Publication Date": "4/3/2024", ISSN: "0123" } });
  });

  test("an unusual text column is named, or else asked for", async () => {
    const text = "Pupil;My answer\nA;Tea helps.\n";
    const named = await readContent("class.txt", text, { textColumn: "my answer" });
    expect(named.documents).toMatchObject([{ text: "Tea helps.", meta: { columns: { Pupil: "A" } } }]);
    expect(await readContent("class.csv", text)).toMatchObject({
      documents: [{ text: "", meta: { columns: { Pupil: "A", "My answer": "Tea helps." } } }],
      errors: [expect.stringMatching(/no abstract column among "Pupil", "My answer". Name it with --text-column/)],
    });
    expect((await readContent("a.csv", csv(ROWS), { textColumn: "Essay" })).errors[0]).toMatch(/no column "Essay"/);
  });

  test("PubMed's CSV is told which export has abstracts", async () => {
    expect(await readContent("csv-tea.csv", "PMID,Title,Journal/Book\n71,Tea,Brew\n")).toMatchObject({
      documents: [{ id: "71", meta: { journal: "Brew" }, flags: ["no-abstract"] }],
      errors: [expect.stringMatching(/PubMed's CSV export has no abstracts.*\.nbib/)],
    });
  });

  test.each(['Ice,"It was', "Ice,It was"])("a file that stops at %j keeps the rows before", async (last) => {
    const { documents, errors } = await readContent(
      "a.csv",
      `Title,Abstract,Year\n${"Tea,Good.,2020\n".repeat(150)}${last}`,
    );
    expect(documents).toHaveLength(150);
    expect(errors).toEqual([expect.stringMatching(/^a.csv:152: .*cut short/)]);
  });

  test("an unquoted separator is pointed out, and its text kept", async () => {
    const { documents, warnings } = await readContent("a.csv", "Title,Abstract\nTea,Pain fell, a lot.\n");
    expect(documents[0].meta.columns).toEqual({ "Column 3": "a lot." });
    expect(warnings).toEqual([expect.stringMatching(/record 1: a row has more cells than the header/)]);
  });

  test.each([",", "\t"])("with %j survives damage", (separator) =>
    expectToSurviveMutations("a.csv", csv(ROWS, separator)),
  );
});

function sheetXml(rows) {
  const cell = (value, column, row) =>
    /^\d+$/.test(value)
      ? `<c r="${"ABCDEFG"[column]}${row}"><v>${value}</v></c>`
      : `<c r="${"ABCDEFG"[column]}${row}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (cells, i) =>
    `<row r="${i + 1}">${cells.map((value, column) => cell(value, column, i + 1)).join("")}</row>`;
  return `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
}

function workbook(...sheets) {
  const each = (write) => sheets.map((_, i) => write(i + 1)).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = [
    [
      "xl/workbook.xml",
      `<workbook xmlns:r="${type}"><sheets>${each((n) => `<sheet name="S${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    ],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/${n}.xml"/>`)}</Relationships>`,
    ],
    ...sheets.map((xml, i) => [`xl/worksheets/${i + 1}.xml`, xml]),
  ];
  return Buffer.from(
    zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml)])), { level: 0, mtime: 1e12 }),
  );
}

describe("XLSX", () => {
  const records = sheetXml([["My search"], [], ...ROWS]);

  test("the sheet of records is found, whatever the file is called", async () => {
    const result = await readContent("export", workbook(sheetXml([["Notes"], ["None"]]), records));
    expect(result).toMatchObject({ documents: EXPECTED, errors: [], warnings: [] });
  });

  test("a second sheet of records is pointed out", async () => {
    expect((await readContent("a.xlsx", workbook(records, records))).warnings[0]).toMatch(
      /sheet "S2": only the sheet "S1"/,
    );
  });

  const container = Buffer.from("d0cf11e0a1b11ae1", "hex");
  const oversized = workbook(records);
  oversized.writeUInt32LE(2e9, oversized.lastIndexOf("PK\x01\x02") + 24);

  test.each([
    ["a.xlsx", "", /the file is empty/],
    ["a.xlsx", workbook(records).subarray(0, 900), /cut short or damaged/],
    ["a.xls", container, /old \.xls format.*save it as \.xlsx/],
    ["a.xlsx", Buffer.concat([container, Buffer.from("EncryptedPackage", "utf16le")]), /password/],
    ["a.xlsx", oversized, /over the limit of 500 MB unpacked/],
    ["a.xlsx", workbook(records.replace('r="G5"', 'r="XFD999999"')), /over the limit of 50,000,000 cells/],
  ])("bad input %# gets one line", async (name, content, message) => {
    expect((await readContent(name, content)).errors).toEqual([expect.stringMatching(message)]);
  });

  test("survives damage", () => expectToSurviveMutations("a.xlsx", workbook(records)));
});

describe("JSON records", () => {
  const records = [
    { Title: "Tea", abstract: "It <i>helps</i>.", authors: ["Ng, A"], year: 2020, pmid: 71, keep: true },
    {
      id: "x",
      title: ["Ice"],
      abstract: null,
      author: [{ family: "Roe", given: "B" }],
      issued: { "date-parts": [[2021]] },
    },
  ];
  const lines = records.map((record) => JSON.stringify(record)).join("\n");

  test.each([lines, JSON.stringify(records, null, 2), JSON.stringify({ total: 2, results: records })])(
    "%#",
    async (text) => {
      expect((await readContent("a.json", text)).documents).toMatchObject([
        {
          id: "71",
          text: "It helps.",
          meta: { title: "Tea", authors: ["Ng, A"], year: 2020, columns: { keep: "true" } },
        },
        { id: "x", flags: ["no-abstract"], meta: { title: "Ice", authors: ["Roe, B"], year: 2021 } },
      ]);
    },
  );

  test("a bare text is left as it is, and an unusual key can be named", async () => {
    expect((await readContent("a.json", '{"text":" a <b> c"}')).documents[0].text).toBe(" a <b> c");
    expect((await readContent("a.json", '{"answer":"Tea."}', { textColumn: "answer" })).documents[0].text).toBe("Tea.");
  });

  test("survives damage", () => expectToSurviveMutations("a.jsonl", lines));
});

test("Dimensions's journal column is known", async () => {
  const { documents } = await readContent("a.csv", "Abstract,Source title/Anthology title\nTea helps.,Brew\n");
  expect(documents[0].meta.journal).toBe("Brew");
});

test("an abstract that a spreadsheet lost is not mined, and is warned of", async () => {
  expect(await readContent("a.csv", "Title,Abstract\nTea,#NAME?\nIce,0\n")).toMatchObject({
    documents: [{ flags: ["no-abstract"] }, { flags: ["no-abstract"] }],
    warnings: [expect.stringMatching(/^a.csv, record 1: a spreadsheet took the abstract for a formula/)],
  });
});
