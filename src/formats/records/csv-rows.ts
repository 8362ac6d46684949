import { type ArgmineError, badInput } from "../../errors.ts";
import { type Cells, countLines, type Grammar, likeliestRow, looksLikeRows, wellFormedRow } from "./csv-cells.ts";
import { MAX_RECORD_LENGTH, recordTooLarge } from "./export-lines.ts";

/** How much text is looked at to mend one row. */
const MENDED_LENGTH = 100_000;

export interface CsvRow extends Pick<Cells, "cells" | "hasOpenQuote"> {
  line: number;
  /** The text stops in it, with no line break. */
  isUnended: boolean;
}

/** Parts separated text into rows as it comes. A row that is damaged or too long costs no other. */
export class CsvRows {
  readonly #path: string;
  readonly #grammar: Grammar;
  /** What has come and is not yet read. */
  #text = "";
  #line = 1;
  /** The length at which it is worth another try. It doubles, so that a long row is not scanned again for each piece. */
  #wanted = 0;
  /** It is set while a row over the limit is passed over. */
  #skipping?: { isInQuotes: boolean };

  constructor(path: string, grammar: Grammar) {
    this.#path = path;
    this.#grammar = grammar;
  }

  *add(piece: string): Generator<CsvRow | ArgmineError> {
    this.#text += piece;
    if (this.#text.length >= this.#wanted) yield* this.#rows("more");
  }

  /** After a failure to read on, the last row is not known to be whole, and is left. */
  *end(isWhole: boolean): Generator<CsvRow | ArgmineError> {
    if (!isWhole)
      this.#text = this.#text.slice(0, Math.max(...["\n", "\r"].map((end) => this.#text.lastIndexOf(end))) + 1);
    yield* this.#rows("none");
  }

  *#rows(rest: "more" | "none"): Generator<CsvRow | ArgmineError> {
    while (this.#text !== "") {
      if (this.#skipping) {
        this.#skip(this.#skipping);
        continue;
      }
      const next = this.#next(rest === "none");
      if (!next) break;
      yield next;
    }
    this.#wanted = Math.min(2 * this.#text.length, MAX_RECORD_LENGTH + 1);
  }

  /** The next row, or nothing if it takes more text to tell. */
  #next(isAtEnd: boolean): CsvRow | ArgmineError | undefined {
    const [text, line, place] = [this.#text, this.#line, `${this.#path}:${this.#line}`];
    let row = wellFormedRow(text, this.#grammar);
    const isUnfinished = row === "unclosed" || (row !== "malformed" && row.end === text.length);
    if (isUnfinished && !isAtEnd && text.length <= MAX_RECORD_LENGTH) return undefined;

    const isCut = row === "unclosed" && !looksLikeRows(text.slice(0, MENDED_LENGTH), this.#grammar);
    if (typeof row === "string" ? isCut && text.length > MAX_RECORD_LENGTH : row.end > MAX_RECORD_LENGTH) {
      this.#skipping = { isInQuotes: false };
      return recordTooLarge(place);
    }
    if (isCut) {
      this.#text = "";
      return cutShort(place, "a quotation mark is never closed");
    }
    if (typeof row === "string") {
      const reach = lineEndFrom(text, MENDED_LENGTH);
      if (reach === text.length && !isAtEnd && text.length <= MAX_RECORD_LENGTH) return undefined;
      row = likeliestRow(text.slice(0, reach), this.#grammar);
      if (row.end > MAX_RECORD_LENGTH) {
        this.#skipping = { isInQuotes: false };
        return recordTooLarge(place);
      }
    }
    const isUnended = !/[\r\n]/.test(text[row.end - 1]);
    this.#take(row.end);
    return { cells: row.cells, hasOpenQuote: row.hasOpenQuote, line, isUnended };
  }

  /** Passes over text as far as a line break that no quotation marks enclose. */
  #skip(state: { isInQuotes: boolean }): void {
    const marks = this.#grammar.isQuoted ? /"|\r\n?|\n/g : /\r\n?|\n/g;
    for (const { 0: mark, index } of this.#text.matchAll(marks)) {
      if (mark === '"') state.isInQuotes = !state.isInQuotes;
      else if (!state.isInQuotes) {
        this.#skipping = undefined;
        this.#take(index + mark.length);
        return;
      }
    }
    this.#take(this.#text.length);
  }

  #take(length: number): void {
    this.#line += countLines(this.#text.slice(0, length));
    this.#text = this.#text.slice(length);
  }
}

/** Just past the first line break from a place on, or the end of the text. */
function lineEndFrom(text: string, from: number): number {
  const lineBreak = /\r\n?|\n/g;
  lineBreak.lastIndex = from;
  return lineBreak.test(text) ? lineBreak.lastIndex : text.length;
}

export function cutShort(place: string, sign: string): ArgmineError {
  return badInput(place, `${sign}, so the file seems cut short`, "Export or download it again, or mend that row.");
}
