import { CsvError, parse } from "csv-parse";
import { ArgmineError, reason } from "../../errors.ts";
import { tooLarge } from "../../io/files.ts";
import type { Input } from "../../io/open-file.ts";
import { badInput, type Outcome, type Reading } from "../reader.ts";
import { fieldRowDocuments, hasFieldRows } from "./field-rows.ts";
import { MAX_RECORD_LENGTH, RECORD_LIMIT } from "./lines.ts";
import { HEADER_ROWS, isFilled, type Row, tableDocuments } from "./table.ts";
import { type Shape, shapeOf } from "./table-shape.ts";

/** Reads a table with any separator, some rows at a time. */
export async function* readCsv(input: Input, reading: Reading): AsyncGenerator<Outcome> {
  const documents = hasFieldRows(input.head.text) ? fieldRowDocuments : tableDocuments;
  yield* documents(input.path, rowsOf(input, reading), reading);
}

async function* rowsOf(input: Input, { textColumn, notices }: Reading): AsyncGenerator<Row[]> {
  const shape = shapeOf(input.head.text, textColumn);
  const rows: Row[] = [];
  let line = 1;
  let width = 0;
  let endsInLineBreak = false;
  let isAtEnd = false;
  // Rows are taken as they are parsed: read as a stream, those before a fault would be lost with it.
  const parser = parse({
    delimiter: shape.separator,
    record_delimiter: ["\r\n", "\n", "\r"],
    quote: isQuoted(input.head.text, shape),
    ltrim: shape.separator !== "\t",
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_RECORD_LENGTH,
    on_record(cells: string[], { lines }) {
      const row = cells.map(cellValue);
      const isShort = row.length < Math.min(width, shape.header.cells.length);
      if (isAtEnd && !endsInLineBreak && isShort && isFilled(row)) {
        throw cutShort(`${input.path}:${line}`, "the last row stops early");
      }
      if (row.some((cell) => hasRunOn(cell, shape.separator))) {
        const message = "a quotation mark seems not to be closed, so that rows have run together. Close it.";
        notices.add(`${input.path}:${line}`, message);
      }
      if (isFilled(row) && !/^sep=/i.test(row[0])) {
        rows.push(row);
        width = row.length;
      }
      line = lines + 1;
      return null;
    },
  }).on("error", () => {});
  try {
    for await (const piece of input.text(notices)) {
      await new Promise<void>((resolve, reject) => parser.write(piece, (error) => (error ? reject(error) : resolve())));
      if (piece !== "") endsInLineBreak = /[\r\n]/.test(piece.slice(-1));
      if (rows.length >= HEADER_ROWS) yield rows.splice(0);
    }
    isAtEnd = true;
    await new Promise((resolve, reject) => parser.once("error", reject).once("finish", resolve).end());
  } catch (error) {
    yield rows;
    throw error instanceof ArgmineError ? error : malformed(`${input.path}:${line}`, error);
  }
  yield rows;
}

/** Web of Science and others write tab-separated text without quoting, so a quotation mark there is just text. */
function isQuoted(head: string, { separator, header }: Shape): boolean {
  return separator !== "\t" || !(header.cells[0] === "PT" || /\t[^"\t\r\n]+"[^\t\r\n]/.test(head));
}

/** A cell left open goes on to the next quotation mark, which opens a cell of a later row. The parser keeps both marks. */
function hasRunOn(cell: string, separator: string): boolean {
  if (!cell.startsWith('"')) return false;
  const [, ...later] = cell.split(/[\r\n]/);
  return later.some(
    (line) => line.includes(`${separator}"`) || (line.startsWith('"') && line.includes(`"${separator}`)),
  );
}

/** EBSCO writes ="0123", so that Excel keeps the zero. */
function cellValue(cell: string): string {
  return cell.trim().replace(/^="([^"]*)"$/, "$1");
}

function cutShort(place: string, sign: string): ArgmineError {
  return badInput(place, `${sign}, so the file seems cut short`, "Export or download it again, or mend that row.");
}

function malformed(place: string, error: unknown): ArgmineError {
  if (!(error instanceof CsvError)) throw error;
  if (error.code === "CSV_MAX_RECORD_SIZE") return tooLarge(place, RECORD_LIMIT);
  if (error.code === "CSV_QUOTE_NOT_CLOSED") return cutShort(place, "a quotation mark is never closed");
  return badInput(place, `not a valid table (${reason(error).slice(0, 100)})`, "Mend that row, or export it again.");
}
