import fc from "fast-check";
import { expect, test } from "vitest";
import { readContent } from "../../../test/mutations.ts";

async function read(text) {
  const { documents, ...rest } = await readContent("a.csv", text);
  return { rows: documents.map(({ meta, text }) => [meta.title, text, meta.year]), ...rest };
}

const ICE = ["Ice", "Ice helps, a bit.", 2021];

test.each([
  'They said "more", or "less" at will. Tea helps.',
  'They asked for "more"',
  '"More" is what they asked for, twice.',
  '"More", they said, and "less"',
  'A 5" cup, or a 6" one, was enough.',
  'Cups of 5", or more, were enough.',
  'They said "more".\nTea helps, we think, a lot.\n"Less" was rare, too, here.',
])("quotation marks that were not doubled stay in their cell: %j", async (text) => {
  for (const s of ",;\t") {
    const ice = `"Ice"${s}"${ICE[1]}"${s}2021\n`;
    expect(await read(`Title${s}Abstract${s}Year\n"Tea"${s}"${text}"${s}2020\n${ice}`)).toEqual({
      rows: [["Tea", text, 2020], ICE],
      errors: [],
      warnings: [],
    });
    const { rows } = await read(`Title${s}Abstract\n"Tea"${s}"${text}"\n"Ice"${s}"${ICE[1]}"\n`);
    expect(rows.map((row) => row[1])).toEqual([text, ICE[1]]);
  }
});

test.each([
  ['"Tea at noon', "Ice"],
  ['"Tea at noon', 'The so-called "ice"'],
  ['"Tea at noon', '"Ice at night'],
  ['"Tea" at noon', 'Ice of 5"'],
  ['"Tea" or "chai"', "Ice"],
])("an unquoted table keeps the titles %j and %j, and the rows between", async (first, last) => {
  for (const s of ",\t") {
    const rows = [first, "Milk", last].map((title, i) => [title, `It helps ${i}.`, 2020]);
    const text = [["Title", "Abstract", "Year"], ...rows].map((row) => `${row.join(s)}\n`).join("");
    expect(await read(text)).toMatchObject({ rows, errors: [] });
  }
});

test("an open quotation mark and inches do not enclose the rows between their tabs", async () => {
  expect((await read('Title\tAbstract\n"Tea\tGood.\nIce of 5"\tCold.\n')).rows).toHaveLength(2);
});

test("a quoted cell of several lines may hold a tab", async () => {
  expect((await read('Title\tAbstract\nTea\t"Two gains:\n1.\tSleep"\n')).rows).toHaveLength(1);
});

test("a quoted cell that is never closed ends in its own row, with a warning", async () => {
  expect(await read(`Title,Abstract,Year\n"Tea","Tea helps, a lot.,2020\n"Ice","${ICE[1]}",2021\n`)).toEqual({
    rows: [["Tea", "Tea helps, a lot.", 2020], ICE],
    errors: [],
    warnings: [expect.stringMatching(/^a.csv:2: a quotation mark is not closed/)],
  });
});

test("a well-formed table is read as it was written, wherever its chunks part", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ",;\n'), maxLength: 12 }).map((text) => text.trim());
  const table = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 });
  const holds = fc.asyncProperty(table, fc.constantFrom(...",;\t"), fc.nat(), async (rows, s, cut) => {
    const quoted = (text) => (/["\n]/.test(text) || text.includes(s) ? `"${text.replaceAll('"', '""')}"` : text);
    const lines = [["Abstract", "X", "Y"], ...rows.map((row) => ["Tea.", ...row])];
    const bytes = Buffer.from(lines.map((row) => `${row.map(quoted).join(s)}\r\n`).join(""));
    const { documents } = await readContent("a.csv", [bytes.subarray(0, cut % 99), bytes.subarray(cut % 99)]);
    expect(documents.map(({ meta }) => [meta.columns.X, meta.columns.Y])).toEqual(rows);
  });
  await fc.assert(holds, { seed: 2, numRuns: 150 });
});
