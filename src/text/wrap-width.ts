import { endsInStop, isListItem, type Line } from "./lines.ts";
import { LINKING_WORDS, OPENING_WORDS } from "./words.ts";

/** Text is taken to be wrapped only between these widths. */
const NARROWEST = 30;
const WIDEST = 160;

/** The end of a line that has another line right below it. */
export interface LineBreak {
  above: Line;
  below: Line;
  /** Whether the next word would not have fitted on the line. A wrapper breaks only there. */
  full: boolean;
}

type LinePair = Omit<LineBreak, "full">;

/** The breaks between lines that no blank line parts. In a text that is not wrapped, none is `full`. */
export function findLineBreaks(lines: Line[]): LineBreak[] {
  const pairs = lines.flatMap((below, i) => (i === 0 || below.afterBlank ? [] : [{ above: lines[i - 1], below }]));
  const wraps = findEvidentWraps(lines, pairs);
  if (wraps.length === 0) return pairs.map(({ above, below }) => ({ above, below, full: false }));

  // The width is at least the longest wrapped line and less than the least reach. The median keeps strays out of both.
  const typical = wraps.map(({ above }) => above.text.length).sort((a, b) => a - b)[wraps.length >> 1];
  const leastReach = wraps
    .map(reach)
    .reduce((least, next) => (next > 0.8 * typical ? Math.min(least, next) : least), Infinity);
  const width = longestOf(lines.filter(({ text }) => text.length < leastReach));
  return pairs.map((pair) => {
    const { above, below } = pair;
    const neverWrapped = above.text.length > 1.25 * typical + 20 && above.text.includes(" ");
    return { above, below, full: reach(pair) > width && !neverWrapped };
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

function findEvidentWraps(lines: Line[], pairs: LinePair[]): LinePair[] {
  const plausible = pairs.filter((pair) => reach(pair) > NARROWEST && pair.above.text.length <= WIDEST);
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

function longestOf(lines: Line[]): number {
  return lines.reduce((longest, { text }) => Math.max(longest, text.length), 0);
}
