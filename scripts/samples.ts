// Reads every file that PATH/index.tsv lists, and compares what is found with the index and among files of one search.
//   npx tsx scripts/samples.ts PATH
// The index has a row a file, with the columns file, records, records_with_abstract and first_title.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { type Document, readDocuments } from "../src/index.ts";

/** Each group is one set of records in several formats. */
const SAME_RECORDS = [
  ["embase.ris", "zotero.ris", "rayyan.csv", "embase.xlsx", "embase-excel-semicolon.csv"],
  ["wos-plain.txt", "wos-tab-utf16.txt"],
  ["endnote-blue-light.ris", "endnote-blue-light.xml"],
];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds index.tsv.");
const table = await readFile(join(folder, "index.tsv"));
const index: Record<string, string>[] = parse(table, { delimiter: "\t", quote: false, columns: true });

function report(name: string, faults: string[], note: string): void {
  console.log(`${faults.length > 0 ? "FAIL" : "ok  "}  ${name}: ${[note, ...faults].join("; ")}`);
  if (faults.length > 0) process.exitCode = 1;
}

const found = new Map<string, Document[]>();
for (const { file, format, records, records_with_abstract: abstracts, first_title: title } of index) {
  const documents: Document[] = [];
  const errors: string[] = [];
  for await (const document of readDocuments(join(folder, file), { onError: ({ problem }) => errors.push(problem) })) {
    documents.push(document);
  }
  found.set(file, documents);
  // An essay has a text, but no abstract.
  const withAbstract = documents.filter(
    ({ text, flags }) => text && format !== "txt" && !flags?.includes("whole-text"),
  );
  const firstTitle = documents[0]?.meta.title ?? "";
  const faults = [
    documents.length !== Number(records) && `expected ${records} records`,
    withAbstract.length !== Number(abstracts) && `expected ${abstracts} abstracts`,
    firstTitle !== title && `the first title is "${firstTitle}"`,
    // An export without abstracts is meant to be an error.
    ...(format === "csv" && abstracts === "0" ? [errors.length !== 1 && "expected one error"] : errors),
  ];
  const having = (field: "authors" | "year" | "journal" | "doi" | "pmid"): string =>
    `${documents.filter(({ meta }) => meta[field]).length} ${field}`;
  const fields = (["authors", "year", "journal", "doi", "pmid"] as const).map(having).join(", ");
  const note = `${documents.length} records, ${withAbstract.length} abstracts (${fields})`;
  report(
    file,
    faults.filter((fault) => fault !== false),
    note,
  );
}

/** What must agree. Vendors differ in how they write names and journals, and some leave out the PMID. */
function essence({ text, meta: { title, year, doi, authors } }: Document): Record<string, unknown> {
  return { text, title, year, doi, authors: authors?.length };
}

for (const [first, ...others] of SAME_RECORDS) {
  const expected = (found.get(first) ?? []).map(essence);
  for (const other of others) {
    const actual = (found.get(other) ?? []).map(essence);
    const faults = expected.flatMap((record, i) =>
      Object.keys(record).flatMap((key) =>
        record[key] === actual[i]?.[key] ? [] : `record ${i + 1} differs in ${key}`,
      ),
    );
    report(`${other} against ${first}`, faults, `${expected.length} records`);
  }
}
