import { ArgmineError } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Notices } from "../../io/notices.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import type { Row } from "./columns.ts";
import { type Grammar, likeliestRow } from "./csv-cells.ts";
import { type CsvRow, CsvRows, cutShort } from "./csv-rows.ts";
import { fieldRowDocuments, hasFieldRows } from "./field-rows.ts";
import { type Batch, HEADER_ROWS, isFilled, tableDocuments } from "./table.ts";
import { shapeOf } from "./table-shape.ts";

/** Reads a table with any separator, some rows at a time. */
export async function* readCsv(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { text } = file.head;
  const { separator, header } = shapeOf(text, options.textColumn);
  // Web of Science and others write tab-separated text without quoting, so a quotation mark there is just text.
  const isQuoted = separator !== "\t" || !(header.cells[0] === "PT" || hasBareQuotes(text));
  const isByField = hasFieldRows(text);
  const width = likeliestRow(header.cells.join(separator), { separator, isQuoted }).cells.length;
  const grammar = { separator, isQuoted, width: isByField ? undefined : width };
  const documents = isByField ? fieldRowDocuments : tableDocuments;
  yield* documents(file.path, batchesOf(file, grammar, options.notices), options);
}

/** A writer that quotes would have enclosed such a cell, and doubled its marks. */
function hasBareQuotes(head: string): boolean {
  return /\t[^"\t\r\n]+"[^\t\r\n]/.test(head) && !/[^\t\r\n]""[^\t\r\n]/.test(head);
}

async function* batchesOf(file: InputFile, grammar: Grammar, notices: Notices): AsyncGenerator<Batch> {
  const rows: Row[] = [];
  let previousWidth = 0;
  function* gathered(items: Iterable<CsvRow | ArgmineError>): Generator<Batch> {
    for (const item of items) {
      if (item instanceof ArgmineError) {
        yield* [rows.splice(0), item];
        continue;
      }
      const row = item.cells.map(cellValue);
      const place = `${file.path}:${item.line}`;
      if (!isFilled(row) || /^sep=|^```\w*$/i.test(row[0])) continue;
      if (item.isUnended && row.length < Math.min(previousWidth, grammar.width ?? 2)) {
        yield* [rows.splice(0), cutShort(place, "the last row stops early")];
        continue;
      }
      if (item.hasOpenQuote && grammar.separator !== "\t")
        notices.add(place, "a quotation mark is not closed, so the end of its cell was guessed. Check that row.");
      previousWidth = row.length;
      if (rows.push(row) >= HEADER_ROWS) yield rows.splice(0);
    }
  }
  const parser = new CsvRows(file.path, grammar);
  let isWhole = false;
  try {
    for await (const piece of file.text(notices)) yield* gathered(parser.add(piece));
    isWhole = true;
  } finally {
    // What came before a failure is still read.
    yield* gathered(parser.end(isWhole));
    yield rows;
  }
}

/** EBSCO writes ="0123", so that Excel keeps the zero. */
function cellValue(cell: string): string {
  return cell.trim().replace(/^="([^"]*)"$/, "$1");
}
