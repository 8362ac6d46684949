import type { Span } from "./document.ts";

/** Converts offsets between code points, which brat and tokenizers count, and the UTF-16 units of a Document. */
export interface Offsets {
  /** The length of the text in code points. */
  codePoints: number;
  toUtf16(codePoint: number): number;
  toCodePoint(unit: number): number;
}

export function offsetsOf(text: string): Offsets {
  const units = Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);
  const points = units.map((unit, earlier) => unit - earlier);
  return {
    codePoints: text.length - units.length,
    toUtf16: (codePoint) => codePoint + countBelow(points, codePoint),
    toCodePoint: (unit) => unit - countBelow(units, unit),
  };
}

/** How many of the ascending `values` are less than `limit`. */
export function countBelow(values: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Whether half of the characters of `a`, or more, are in `b`. */
export function liesIn(a: Span, b: Span): boolean {
  return 2 * (Math.min(a.end, b.end) - Math.max(a.start, b.start)) >= a.end - a.start;
}

/** Words are what white space parts. */
export function wordCount(text: string, { start, end }: Span): number {
  return text.slice(start, end).split(/\s+/).length;
}
