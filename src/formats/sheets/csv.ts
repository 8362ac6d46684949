import { type Document, isEssay } from "../../document/document.ts";
import type { Notices } from "../../io/notices.ts";
import type { Series } from "../../io/spool.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { classRowOf } from "../../review/class-table.ts";
import { byReader, classFields, type Entry, essayFields } from "./class.ts";
import { carriedFields, type Field, PAIR_FIELDS, PUBLICATION_TYPES, STUDY, type StudyPair } from "./fields.ts";
import { sentenceSheet } from "./sentences.ts";
import { studiesOf } from "./studies.ts";
import type { Study } from "./study.ts";
import { type Cell, type Column, fitted, LIMITS, textOf } from "./table.ts";

const MODEL: Field<Study> = {
  header: "Model",
  width: 0,
  of: ({ document: { model } }) => model && `${model.name} ${model.version}`,
};

const GENRE: Field<Study> = {
  header: "Genre",
  width: 0,
  of: ({ document }) => (isEssay(document) ? "essay" : document.genre),
};

/** A teacher's table if the run is all essays, a row for each sentence if it has only roles, else a reviewer's. */
export async function* writeCsv(
  documents: AsyncIterable<Document>,
  { notices }: WriterOptions,
): AsyncGenerator<string> {
  const all = await studiesOf(documents);
  const sentences = sentenceSheet(all);
  if (sentences) {
    yield headerOf(sentences.columns, notices);
    for (const { cells } of sentences.rows) yield csvLine(cells, textOf(cells[0]), notices);
    return;
  }
  const { studies, essays } = byReader(all);
  if (studies.length === 0) return yield* classTable(essays, notices);
  yield* reviewTable(all, notices, essays.length > 0 ? [GENRE, ...essayFields()] : []);
}

function* classTable(essays: Series<Entry>, notices: Notices): Generator<string> {
  if (essays.length === 0) return;
  const fields = classFields(essays, notices, [MODEL]);
  yield headerOf(fields, notices);
  for (const essay of essays)
    yield csvLine(
      fields.map(({ of }) => of(essay)),
      essay.id,
      notices,
    );
}

/**
 * The workbook's two tables, joined: a row for each pair with its study's columns, and one for a study without any.
 * Essays among the studies need `more` columns.
 */
function* reviewTable(studies: Series<Study>, notices: Notices, more: Field<Study>[]): Generator<string> {
  const { id, author, year, title, ...rest } = STUDY;
  const own: Field<StudyPair>[] = [
    id,
    author,
    year,
    title,
    ...PAIR_FIELDS,
    ...Object.values(rest),
    MODEL,
    PUBLICATION_TYPES,
    ...more,
  ];
  const fields = [...own, ...carriedFields(studies, own, notices)];
  yield headerOf(fields, notices);
  let count = 1;
  for (const study of studies) {
    const essay = isEssay(study.document) ? classRowOf(study.document) : undefined;
    const rows = (study.pairs.length > 0 ? study.pairs : [{}]).map((pair, index) => {
      const row = { ...study, ...pair, ...(index === 0 && essay) };
      // A long text has many pairs, so repeating it would square the size of the file.
      return fields.map((field) => (field === STUDY.text && index > 0 ? undefined : field.of(row)));
    });
    count += rows.length;
    yield rows.map((cells) => csvLine(cells, study.document.id, notices)).join("");
  }
  if (count > LIMITS.rows)
    notices.add(`${count} rows`, "more than Excel opens from a CSV file. --format xlsx holds all.");
}

/** Without a byte order mark, Excel does not take a file for UTF-8. */
function headerOf(columns: Column[], notices: Notices): string {
  const headers = columns.map(({ header }) => header);
  return `\uFEFF${csvLine(headers, "the header", notices)}`;
}

/** RFC 4180. Semicolons and tabs are quoted too, as some programs part cells there. */
export function csvLine(cells: Cell[], place: string, notices: Notices): string {
  const texts = cells.map((cell) => {
    if (typeof cell === "number") return String(cell);
    const text = textOf(cell);
    // A spreadsheet takes these for the start of a formula, in quotes or not. After an apostrophe they are text.
    const safe = fitted(/^\s*[=+\-@]/.test(text) ? `'${text}` : text, place, notices);
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  });
  return `${texts.join(",")}\r\n`;
}
