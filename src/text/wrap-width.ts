import { endsInStop, isListItem, type Line } from "./lines.ts";
import { LINKING_WORDS, OPENING_WORDS } from "./words.ts";

/** Text is taken to be wrapped only between these widths. */
const NARROWEST = 30;
const WIDEST = 160;
/** Lines that were wrapped in proportional type, or after a tab, hold from this share of the longest one's characters. */
const RAGGED = 0.75;

/** The end of a line that has another line right below it. */
export interface LineBreak {
  above: Line;
  below: Line;
  /** Whether the next word would not have fitted on the line. A wrapper breaks only there. */
  full: boolean;
}

type LinePair = Omit<LineBreak, "full">;

/** In double-spaced text a blank line follows every line, even in mid-sentence. Only a wider gap means something. */
export function singleSpaced(lines: Line[]): Line[] {
  const gaps = pairsOf(lines)
    .filter((pair) => pair.below.gap > 0 && mayBeWrap(pair) && isMidSentence(pair))
    .map(({ below }) => below.gap);
  if (gaps.length < Math.max(3, 0.4 * lines.length)) return lines;
  const spacing = median(gaps);
  return lines.map((line) => ({ ...line, gap: Math.max(0, line.gap - spacing) }));
}

/** The breaks between lines that no blank line parts. In a text that is not wrapped, none is `full`. */
export function findLineBreaks(lines: Line[]): LineBreak[] {
  const pairs = pairsOf(lines).filter(({ below }) => below.gap === 0);
  const wraps = findEvidentWraps(lines, pairs);
  if (wraps.length === 0) return pairs.map(({ above, below }) => ({ above, below, full: false }));

  // The width is at least the longest wrapped line and less than the least reach. The median keeps strays out of both.
  const typical = median(wraps.map(({ above }) => above.text.length));
  const leastReach = wraps
    .map(reach)
    .reduce((least, next) => (next > 0.8 * typical ? Math.min(least, next) : least), Infinity);
  const width = longestOf(lines.filter(({ text }) => text.length < leastReach));
  const margin = median(wraps.map(({ below }) => below.indent));
  const openings = openingsOf(lines, wraps);
  const indents = openings.filter(({ indent }) => indent > margin).length > 1;
  // A writer who marks where paragraphs start has started none at a line without the mark.
  const marks = indents || openings.filter(({ gap }) => gap > 0).length > 1;
  return pairs.map((pair) => {
    const { above, below } = pair;
    if (indents && below.indent > margin && endsInStop(above.text)) return { above, below, full: false };
    const neverWrapped = above.text.length > 1.25 * typical + 20 && above.text.includes(" ");
    return { above, below, full: reach(pair) > (marks ? RAGGED : 1) * width && !neverWrapped };
  });
}

/** Whether the words on both sides show that the sentence goes on. */
export function isMidSentence({ above, below }: LinePair): boolean {
  if (endsInStop(above.text) || isListItem(below.text)) return false;
  const last = above.text.slice(above.text.lastIndexOf(" ") + 1);
  return /^\p{Ll}+(?![\p{L}\d])/u.test(below.text) || LINKING_WORDS.has(last) || /\w-$/.test(last.slice(-2));
}

/** Whether a line begins as sentences do, and not with a name: "We asked", "The trial". */
export function startsAfresh({ text }: Line): boolean {
  const word = /^\p{Lu}\p{Ll}*(?=,? (?!\p{Lu}\p{Ll}))/u.exec(text)?.[0];
  return word !== undefined && OPENING_WORDS.has(word.toLowerCase());
}

function pairsOf(lines: Line[]): LinePair[] {
  return lines.slice(1).map((below, i) => ({ above: lines[i], below }));
}

/** The wrapped lines that follow the end of a sentence, and so may open a paragraph of prose. */
function openingsOf(lines: Line[], wraps: LinePair[]): Line[] {
  const wrapped = new Set(wraps.map(({ above }) => above));
  return pairsOf(lines).flatMap(({ above, below }) => (wrapped.has(below) && endsInStop(above.text) ? below : []));
}

function mayBeWrap(pair: LinePair): boolean {
  return reach(pair) > NARROWEST && pair.above.text.length <= WIDEST;
}

function findEvidentWraps(lines: Line[], pairs: LinePair[]): LinePair[] {
  const plausible = pairs.filter(mayBeWrap);
  const midSentence = plausible.filter(isMidSentence);
  const longest = longestOf(lines);
  if (midSentence.length > 0 || longest > WIDEST) return midSentence;
  // A short text may break only before names and numbers.
  return plausible.filter(
    (pair) =>
      reach(pair) > Math.max(longest, 40) &&
      !endsInStop(pair.above.text) &&
      !isListItem(pair.below.text) &&
      !startsAfresh(pair.below),
  );
}

/** The line's length, had the next word stayed on it. */
function reach({ above, below }: LinePair): number {
  const space = below.text.indexOf(" ");
  return Math.max(0, above.indent - below.indent) + above.text.length + 1 + (space < 0 ? below.text.length : space);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function longestOf(lines: Line[]): number {
  return lines.reduce((longest, { text }) => Math.max(longest, text.length), 0);
}
