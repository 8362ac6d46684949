import type { Span } from "../../document/document.ts";
import { countBelow, offsetsOf } from "../../document/offsets.ts";
import { LINE_ENDS } from "./line-ends.ts";

/** One way in which a tool may have counted the characters of a text. */
export interface Counting {
  /** How it differs from brat's own way, which has none. */
  quirk?: string;
  toUtf16(offset: number): number;
}

/**
 * brat's counting first: code points, with the byte order mark and both halves of a CRLF. Then the ways that come of
 * another tool, or of saving the text again after it was annotated.
 */
export function countingsOf(text: string): Counting[] {
  const countings: Counting[] = [{ toUtf16: offsetsOf(text).toUtf16 }];
  if (text.includes("\r\n")) {
    countings.push({ quirk: "count a CRLF line end as one character", toUtf16: skipping(text, /\r(?=\n)/g) });
  }
  if (/(?<!\r)\n/.test(text)) {
    countings.push({ quirk: "count each line end as two characters", toUtf16: withCarriageReturns(text) });
  }
  if (/[\u{10000}-\u{10FFFF}]/u.test(text)) {
    countings.push({ quirk: "count an emoji as two characters", toUtf16: (offset) => offset });
  }
  if (/[ \t]\r?\n/.test(text)) {
    const toUtf16 = skipping(text, /[ \t](?=[ \t]{0,99}\r?\n)/g);
    countings.push({ quirk: "leave out the spaces at the ends of lines", toUtf16 });
  }
  if (/[\u0300-\u036F]/.test(text)) {
    const toUtf16 = skipping(text, /[\u0300-\u036F]/g, { withCharacterBefore: true });
    countings.push({ quirk: "count a letter and its accent as one character", toUtf16 });
  }
  const hasBom = text.startsWith("\uFEFF");
  const bomQuirk = hasBom ? "leave out the byte order mark" : "count a byte order mark that the text has lost";
  const shifted = countings.map(({ quirk, toUtf16 }) => ({
    quirk: quirk ? `${quirk} and ${bomQuirk}` : bomQuirk,
    toUtf16: (offset: number) => toUtf16(hasBom ? offset + 1 : offset - 1),
  }));
  return [...countings, ...shifted];
}

export function spansIn({ toUtf16 }: Counting, fragments: Span[]): Span[] {
  return fragments.map(({ start, end }) => ({ start: toUtf16(start), end: toUtf16(end) }));
}

/** Where the fragments lie when counted in this way, provided that the text there is the quote. */
export function locate(text: string, counting: Counting, fragments: Span[], quote: string): Span[] | undefined {
  const found = spansIn(counting, fragments);
  if (found.some(({ start, end }) => start < 0 || start >= end || end > text.length)) return undefined;
  // A line with no quote can be checked against nothing, so it is trusted in brat's own counting only.
  if (quote.trim() === "") return counting.quirk ? undefined : found;
  return squeezed(quoteOf(text, found)) === squeezed(quote) ? found : undefined;
}

/** brat joins the fragments of a quote with a space. */
export function quoteOf(text: string, fragments: Span[]): string {
  return fragments.map(({ start, end }) => text.slice(start, end)).join(" ");
}

/** Editors and annotation tools change a quote's white space, its quotation marks and the form of its accents, which proves nothing about its offsets. */
export function squeezed(quote: string): string {
  return quote
    .normalize()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(LINE_ENDS, " ")
    .replace(/\s+/g, " ")
    .trim();
}

/** For offsets into the text as it would be without the matches of `pattern`, each one unit long. */
function skipping(text: string, pattern: RegExp, { withCharacterBefore = false } = {}): Counting["toUtf16"] {
  const places = Array.from(text.matchAll(pattern), (match, earlier) => match.index - earlier);
  const { toUtf16 } = offsetsOf(text.replace(pattern, ""));
  return (offset) => toUtf16(offset) + countBelow(places, toUtf16(offset) + Number(withCharacterBefore));
}

/** For offsets into the text as it would be with CRLF for each bare line feed. */
function withCarriageReturns(text: string): Counting["toUtf16"] {
  const bare = /(?<!\r)\n/g;
  const places = Array.from(text.matchAll(bare), (match, earlier) => match.index + earlier);
  const { toUtf16 } = offsetsOf(text.replace(bare, "\r\n"));
  return (offset) => toUtf16(offset) - countBelow(places, toUtf16(offset));
}
