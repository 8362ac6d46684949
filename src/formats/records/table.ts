import { ArgmineError, badInput } from "../../errors.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { holdsSentences, sentenceColumns } from "../sentences/sentence-columns.ts";
import { type SentenceTable, sentenceTableDocuments } from "../sentences/sentence-table.ts";
import { keyOf, type Layout, layoutOf, type Row, rowRecord } from "./columns.ts";
import { recordDocument, SPREADSHEET_ERROR } from "./record.ts";

/** Some rows, or why the next could not be read. */
export type Batch = Row[] | ArgmineError;

/** How many rows, empty ones aside, are searched for the header. A title or a search may stand above it. */
export const HEADER_ROWS = 100;

export interface Header {
  /** Its place among the rows. */
  index: number;
  cells: Row;
  layout: Layout;
  /** How much it looks like a header: mostly by the names that are known, and then by its width. */
  score: number;
}

export function isFilled(row: Row): boolean {
  return row.some((cell) => cell !== "");
}

/** The first of the rows that look most like a header. */
export function findHeader(rows: Row[], textColumn?: string): Header {
  let best: Header = { index: 0, cells: [], layout: {}, score: 0 };
  for (const [index, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const layout = layoutOf(cells, textColumn);
    const sentences = sentenceColumns(cells);
    const known = Math.max(
      Object.keys(layout).length + (layout.abstract === undefined ? 0 : 1),
      sentences ? (sentences.label === undefined ? 2 : 3) : 0,
    );
    const width = cells.filter((cell) => cell !== "").length;
    // A cell that says "Abstract" in a column of publication types makes no header of a row of data.
    const isData = best.cells.filter((cell) => cell !== "").length >= Math.max(width, 2) && known <= 2;
    const score = known + (width > 1 ? 0.5 : 0);
    if ((score > best.score && !isData) || index === 0) best = { index, cells, layout, score };
  }
  return best;
}

/** A document for each row under the header, unless the rows are sentences. No row is empty, and the first batch holds the header. */
export async function* tableDocuments(
  path: string,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  { textColumn, notices, annotations }: ReaderOptions,
): AsyncGenerator<Outcome> {
  let header: Header | undefined;
  let names: string[] = [];
  let sentences: SentenceTable | undefined;
  let count = 0;
  for await (const batch of batches) {
    if (batch instanceof ArgmineError) {
      count++;
      yield batch;
      continue;
    }
    if (batch.length === 0) continue;
    let start = 0;
    if (!header) {
      header = findHeader(batch, textColumn);
      names = distinct(header.cells);
      start = header.index + 1;
      const columns = textColumn === undefined && sentenceColumns(names);
      if (columns && holdsSentences(names, batch.slice(start, HEADER_ROWS)))
        sentences = { headers: names, columns, rows: [] };
      else if (annotations === "spans")
        throw badInput(path, "a table of records has no component spans to take", "Leave out --given-spans.");
    }
    const headerKeys = header.cells.map(keyOf).join();
    for (const row of batch.slice(start)) {
      // Exports that were joined end to end repeat their header.
      if (keyOf(row[0]) === keyOf(header.cells[0]) && row.map(keyOf).join() === headerKeys) continue;
      if (sentences) {
        count = sentences.rows.push(row);
        continue;
      }
      if (isFilled(row.slice(names.length))) {
        const message = "a row has more cells than the header. Put quotes around any text that holds the separator.";
        notices.add(`${path}, record ${count + 1}`, message);
      }
      if (SPREADSHEET_ERROR.test(row[header.layout.abstract ?? -1] ?? "")) {
        const message = "a spreadsheet took the abstract for a formula, and lost it. Use the file as it was exported.";
        notices.add(`${path}, record ${count + 1}`, message);
      }
      yield recordDocument(rowRecord(names, header.layout, row), path, ++count);
    }
  }
  if (count === 0) throw badInput(path, "the table has no rows under a header", "Export it again.");
  if (sentences) yield* sentenceTableDocuments(path, sentences, notices);
  else if (header && header.layout.abstract === undefined) yield noTextColumn(path, header.cells, textColumn);
}

function distinct(headers: string[]): string[] {
  const counts = new Map<string, number>();
  return headers.map((header) => {
    const count = (counts.get(header) ?? 0) + 1;
    counts.set(header, count);
    return count === 1 || header === "" ? header : `${header} (${count})`;
  });
}

function noTextColumn(path: string, headers: string[], textColumn: string | undefined): ArgmineError {
  const keys = headers.map(keyOf);
  if (textColumn === undefined && keys.includes("pmid") && (keys.includes("journalbook") || keys.includes("nihmsid"))) {
    const fix =
      'In PubMed choose Save and the format "PubMed", or Send to and "Citation manager" (.nbib): these have them.';
    return badInput(path, "PubMed's CSV export has no abstracts", fix);
  }
  const named = headers.filter((header) => header !== "");
  const list = named.slice(0, 12).map((header) => `"${header.slice(0, 40)}"`);
  const among = `among ${list.join(", ")}${named.length > list.length ? ` and ${named.length - list.length} more` : ""}`;
  return textColumn === undefined
    ? badInput(path, `no abstract column ${among}`, "Name it with --text-column, or export again with abstracts.")
    : badInput(path, `no column "${textColumn}" ${among}`, "Give --text-column one of these.");
}
