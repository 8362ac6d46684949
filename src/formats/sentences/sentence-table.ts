import type { Meta } from "../../document/document.ts";
import { splitNamed } from "../../document/split.ts";
import { badInput } from "../../errors.ts";
import { stemOf } from "../../io/ids.ts";
import type { Notices } from "../../io/notices.ts";
import type { Outcome } from "../../io/reader.ts";
import { keyOf, type Row } from "../records/columns.ts";
import { pmidIn } from "../records/record.ts";
import { type LabelledText, labelledDocuments } from "./labelled.ts";
import type { SentenceColumns } from "./sentence-columns.ts";

/** A longer name of a document is a title or a whole abstract, and makes a poor id. */
const LONGEST_ID = 80;

/** What R, pandas, a database and a spreadsheet write for an empty cell. */
const MISSING = /^(?:NA|NaN|nan|NULL|#N\/A)$/;

export interface SentenceTable {
  headers: Row;
  columns: SentenceColumns;
  rows: Row[];
}

/** Rows that name the same document are its sentences. Where no column names one, each row is a document. */
export function* sentenceTableDocuments(path: string, table: SentenceTable, notices: Notices): Generator<Outcome> {
  const { headers } = table;
  const columns = { ...table.columns, document: documentColumn(table) };
  const cell = (row: Row, field: keyof SentenceColumns): string => {
    const value = row[columns[field] ?? -1] ?? "";
    return MISSING.test(value) ? "" : value;
  };
  const groups = new Map<string | number, Row[]>();
  let name = "";
  for (const [index, row] of table.rows.entries()) {
    const place = `${path}, record ${index + 1}`;
    // People write a document's name beside its first sentence only, or merge those cells.
    name = cell(row, "document").replace(/^(\d+)\.0$/, "$1") || name;
    if (row.slice(headers.length).some((extra) => extra !== "")) {
      const fix = "Put quotes around a sentence that holds the separator.";
      yield badInput(place, "the row has more cells than the header, so it is left out", fix);
    } else if (cell(row, "text") === "") {
      notices.add(place, "the row has no sentence, and is left out.");
    } else {
      if (columns.label !== undefined && cell(row, "label") === "") notices.add(place, "the sentence has no label.");
      const group = groups.get(name || index) ?? [];
      group.push(row);
      groups.set(name || index, group);
    }
  }

  const texts = Array.from(groups, ([key, rows], index): LabelledText => {
    const place = (row: Row): number => Number.parseFloat(cell(row, "position"));
    const isNumbered = rows.every((row) => /^\d+(?:\.0)?$/.test(cell(row, "position")));
    return {
      id: typeof key === "string" && key.length <= LONGEST_ID ? key : `${stemOf(path)}-${index + 1}`,
      meta: metaOf(table, rows),
      sentences: (isNumbered ? rows.toSorted((a, b) => place(a) - place(b)) : rows).map((row) => ({
        // An apostrophe is what keeps a spreadsheet from taking a sentence for a formula.
        text: cell(row, "text").replace(/^'(?=[=+\-@])/, ""),
        label: cell(row, "label"),
      })),
    };
  });
  yield* labelledDocuments(path, texts);
}

/** A PMID, a DOI or a title that some studies lack cannot name them all. */
function documentColumn({ headers, columns: { document }, rows }: SentenceTable): number | undefined {
  const keys = headers.map(keyOf);
  const isPatchy =
    document !== undefined &&
    /^(?:pmid|pubmedid|doi|title)$/.test(keys[document]) &&
    rows.some((row) => !row[document]);
  const id = keys.indexOf("id");
  return isPatchy && id >= 0 && rows.some((row, index) => row[id] === rows[index + 1]?.[id]) ? id : document;
}

/** A row that is a document by itself keeps its other cells, as any record does. */
function metaOf({ headers, columns }: SentenceTable, rows: readonly Row[]): Meta {
  const [first] = rows;
  const under = (name: RegExp): string | undefined => first[headers.findIndex((header) => name.test(keyOf(header)))];
  const others = headers.flatMap((header, index) =>
    header === "" || index === columns.text ? [] : [[header, first[index] ?? ""]],
  );
  const [title, pmid] = [under(/^title$/), pmidIn(under(/^(?:pmid|pubmedid)$/))];
  const split = splitNamed(first[columns.split ?? -1] ?? "");
  return {
    ...(title && { title }),
    ...(pmid && { pmid }),
    ...(split && { split }),
    ...(rows.length === 1 && others.length > 0 && { columns: Object.fromEntries(others) }),
  };
}
