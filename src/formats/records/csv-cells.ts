// The first row of a separated text. Abstracts are full of quotation marks that exports fail to double or to close, and
// only the width of the table shows where such a cell ends. CSV libraries do not go back to ask that.

export interface Grammar {
  separator: string;
  /** Whether a quotation mark can enclose a cell. */
  isQuoted: boolean;
  /** How many cells a row should have, if they all have as many. */
  width?: number;
}

export interface Cells {
  cells: string[];
  /** Just past the row's line break. */
  end: number;
  /** A cell opens a quotation mark that nothing closes, so its end is a guess. */
  hasOpenQuote?: boolean;
}

/** One way to read a cell. `end` is the place of the separator or line break after it. */
interface Cell {
  value: string;
  end: number;
  /** How unlikely it is: 0 for a well-formed cell, about 1 for each slip that it supposes. */
  cost: number;
  isOpen?: boolean;
}

/** Bounds on the search for one row: how many ends are tried for a cell, and how many cells in all. */
const MAX_ENDS = 30;
const MAX_TRIES = 2000;

/** The row as RFC 4180 reads it, unless that reading fails or shows that a quotation mark was taken wrongly. */
export function wellFormedRow(text: string, grammar: Grammar): Cells | "malformed" | "unclosed" {
  const { separator, width = Infinity } = grammar;
  const cells: string[] = [];
  let hasStrayQuote = false;
  for (let at = 0; ; ) {
    const opening = openingQuote(text, at, grammar);
    const cell = opening === undefined ? plainCell(text, at, separator) : quotedCell(text, opening, separator);
    if (typeof cell === "string") return cell;
    if (opening === undefined) hasStrayQuote ||= grammar.isQuoted && cell.value.trimEnd().endsWith('"');
    else if (enclosesRows(cell.value, grammar)) return "malformed";
    cells.push(cell.value);
    at = cell.end + 1;
    if (text[cell.end] !== separator)
      return hasStrayQuote && cells.length > width ? "malformed" : { cells, end: rowEnd(text, cell.end) };
  }
}

/** Of all the ways to read a malformed row, the one that supposes the fewest slips. */
export function likeliestRow(text: string, grammar: Grammar): Cells {
  type Partial = { cell?: Cell; before?: Partial; count: number; cost: number };
  const open: Partial[] = [{ count: 0, cost: 0 }];
  const seen = new Set<string>();
  const isWhole = ({ cell }: Partial): boolean => cell !== undefined && text[cell.end] !== grammar.separator;
  let best = open[0];
  for (; !isWhole(best); best = open.pop() ?? best) {
    const at = (best.cell?.end ?? -1) + 1;
    const state = `${at} ${best.count}`;
    if (seen.has(state)) continue;
    const isSpent = seen.add(state).size > MAX_TRIES;
    if (isSpent) open.length = 0;
    for (const cell of isSpent ? [plainCell(text, at, grammar.separator)] : cellsAt(text, at, grammar)) {
      const next = { cell, before: best, count: best.count + 1, cost: best.cost + cell.cost };
      const missing = (grammar.width ?? next.count) - next.count;
      if (missing < 0 && cell.value !== "") next.cost += 4;
      if (missing > 0 && isWhole(next)) next.cost += 4;
      open.splice(open.findLastIndex(({ cost }) => cost > next.cost) + 1, 0, next);
    }
  }
  const cells: Cell[] = [];
  for (let step: Partial | undefined = best; step?.cell; step = step.before) cells.push(step.cell);
  const end = rowEnd(text, cells[0].end);
  return { cells: cells.reverse().map(({ value }) => value), end, hasOpenQuote: cells.some(({ isOpen }) => isOpen) };
}

function cellsAt(text: string, at: number, grammar: Grammar): Cell[] {
  const { separator } = grammar;
  const plain = plainCell(text, at, separator);
  const opening = openingQuote(text, at, grammar);
  if (opening === undefined) return [{ ...plain, cost: isBalanced(plain.value) ? 0 : 1 }];

  const cells = [...looselyQuotedCells(text, opening, grammar)];
  const quoted = quotedCell(text, opening, separator);
  if (typeof quoted !== "string") cells.push({ ...quoted, cost: enclosesRows(quoted.value, grammar) ? 6 : 0 });
  if (typeof quoted !== "string" && quoted.end === plain.end) return cells;
  // The mark is part of the text: `"Brain fog" after treatment`, or it was never closed.
  const isOpen = !isBalanced(plain.value);
  cells.push({ ...plain, isOpen, cost: hasWholeQuotations(plain.value) ? 1 : 2.5 });
  for (let end = plain.end, n = 0; separator !== "\t" && text[end] === separator && n < MAX_ENDS; n++) {
    end = plainCell(text, end + 1, separator).end;
    const value = text.slice(opening + 1, end);
    cells.push({ value, end, isOpen: true, cost: 3 + 3 * seams(value, separator) });
  }
  return cells;
}

/** The cell as enclosed in quotation marks that were not doubled inside it, up to each mark that could be its last. */
function* looselyQuotedCells(text: string, opening: number, grammar: Grammar): Generator<Cell> {
  const { separator } = grammar;
  let closing = text.indexOf('"', opening + 1);
  for (let n = 0; closing >= 0 && n < MAX_ENDS; closing = text.indexOf('"', closing + 1)) {
    const end = endAfterQuote(text, closing, separator);
    if (end === undefined) continue;
    n++;
    const inner = text.slice(opening + 1, closing);
    const [crossed, rows] = [seams(inner, separator), swallowedRows(inner, grammar)];
    if (crossed > 2) return;
    const isQuotation = isBalanced(inner) && opensInside(inner);
    const cost = 3 * crossed + (isQuotation ? 1 + Math.min(rows, 1) : 2 + (enclosesRows(inner, grammar) ? 6 : rows));
    yield { value: inner.replace(/(?<!^)"(")(?=.)|\\(")/gs, "$1$2"), end, cost };
  }
}

/** In tab-separated text, a title that opens a quotation and a later cell that ends in inches make one well-formed cell. */
function enclosesRows(cell: string, { separator, width = Infinity }: Grammar): boolean {
  if (separator !== "\t" || !cell.includes("\t")) return false;
  const [first, ...later] = cell.split(/[\r\n]+/).map((line) => line.trim().split("\t").length - 1);
  // The first and the last line are parts of rows, and those between are whole ones.
  const last = later.pop();
  return last !== undefined && later.every((tabs) => tabs === width - 1) && (later.length > 0 || first > 0 || last > 1);
}

/** How often a text seems to pass from one quoted cell or row into the next. */
function seams(text: string, separator: string): number {
  return text.split(`${separator}"`).length - 1 + (text.match(/"\s*?[\r\n]"/g)?.length ?? 0);
}

/** How many of a text's later lines hold separators as a row does. Commas say little, as prose has them too. */
function swallowedRows(text: string, { separator, width = 2 }: Grammar): number {
  const lines = text.split(/[\r\n]+/).slice(1);
  if (separator === "\t") return lines.filter((line) => /\S\t/.test(line)).length;
  return lines.filter((line) => line.split(separator).length >= Math.max(width, 2)).length;
}

/** Whether the first line is ended, and those after it are rows and not the paragraphs of a cell. */
export function looksLikeRows(text: string, { separator, width = 2 }: Grammar): boolean {
  const lines = text.split(/[\r\n]+/, 7);
  const ended = lines.slice(0, -1);
  const isRow = (line: string): boolean => line.split(separator).length >= width;
  if (separator === "\t") return isRow(lines[0]);
  return ended.length > 0 && [...ended, ...lines.slice(1, 2)].every((line) => line === "" || isRow(line));
}

export function countLines(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

function isBalanced(text: string): boolean {
  return text.split('"').length % 2 === 1;
}

function hasWholeQuotations(text: string): boolean {
  return !text.replace(/(?<![\p{L}\p{N}])"[^"]*[^"\s([]"(?![\p{L}\p{N}])/gu, "").includes('"');
}

/** Whether the first quotation mark in a text stands before a word, and not after one. */
function opensInside(text: string): boolean {
  return /^(?:[^"]*[\s([\\])?"\S/.test(text);
}

function openingQuote(text: string, from: number, { isQuoted }: Grammar): number | undefined {
  let at = from;
  while (text[at] === " " || text[at] === "\uFEFF") at++;
  return isQuoted && text[at] === '"' ? at : undefined;
}

/** By separator, what ends a cell that is not quoted. */
const PLAIN_ENDS = new Map<string, RegExp>();

function plainCell(text: string, from: number, separator: string): Cell {
  const ends = PLAIN_ENDS.get(separator) ?? new RegExp(`[${separator.replace(/\W/, "\\$&")}\r\n]`, "g");
  PLAIN_ENDS.set(separator, ends);
  ends.lastIndex = from;
  const end = ends.test(text) ? ends.lastIndex - 1 : text.length;
  return { value: text.slice(from, end), end, cost: 0 };
}

function quotedCell(text: string, opening: number, separator: string): Cell | "malformed" | "unclosed" {
  let closing = text.indexOf('"', opening + 1);
  while (closing >= 0 && text[closing + 1] === '"') closing = text.indexOf('"', closing + 2);
  if (closing < 0) return "unclosed";
  const end = endAfterQuote(text, closing, separator);
  if (end === undefined) return "malformed";
  return { value: text.slice(opening + 1, closing).replaceAll('""', '"'), end, cost: 0 };
}

/** Where a cell ends, if this quotation mark can be its last. */
function endAfterQuote(text: string, quote: number, separator: string): number | undefined {
  let end = quote + 1;
  while (text[end] === " ") end++;
  return [separator, "\n", "\r", undefined].includes(text[end]) ? end : undefined;
}

function rowEnd(text: string, lineBreak: number): number {
  return Math.min(text.length, lineBreak + (text.startsWith("\r\n", lineBreak) ? 2 : 1));
}
