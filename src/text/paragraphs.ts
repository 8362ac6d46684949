import type { Span } from "../document/document.ts";
import { hasInlineLabel, isLabel, startsWithLabel } from "./labels.ts";
import { LINKING_WORDS, OPENING_WORDS } from "./words.ts";

/** Text is taken to be wrapped only between these widths. */
const NARROWEST = 30;
const WIDEST = 160;

const LIST_MARKER = /^(?:[-*+–—] |[•◦▪‣●·]|\(?(?:\d{1,2}|[a-z])\) |\d{1,2}\. )/;
const MARKDOWN_HEADING = /^#{1,6} /;
const RULE = /^[-=_*]{3,}$/;

interface Line extends Span {
  /** Without the white space around it. */
  text: string;
  indent: number;
  afterBlank: boolean;
}

/** The end of a line that has another line right below it. */
interface LineBreak {
  above: Line;
  below: Line;
  /** The line's length had the next word stayed on it. A wrapper breaks only where this passes its width. */
  reach: number;
}

export function isListItem(text: string): boolean {
  return LIST_MARKER.test(text);
}

/** Whether the text ends in a stop, perhaps followed by closing quotes or a citation mark. */
export function endsInStop(text: string): boolean {
  return /[\p{Sentence_Terminal}…]["'”’»)\]*_]*(?:\[[\d,–\- ]+\])?$/u.test(text.slice(-24));
}

/** Finds the paragraphs, trimmed. Every line is one, unless its break is a hard wrap. */
export function findParagraphs(text: string): Span[] {
  const lines = readLines(text);
  const breaks = lines.flatMap((below, i) => (i === 0 || below.afterBlank ? [] : [lineBreak(lines[i - 1], below)]));
  const wrap = measureWrap(lines, breaks);
  const labelsOpenLines = breaks.length > 0 && labelsHaveOwnLines(text, breaks, wrap);

  const paragraphs: Span[] = [];
  let first = lines[0];
  for (const [i, line] of lines.entries()) {
    const joined = i > 0 && !line.afterBlank && isWrap(lineBreak(lines[i - 1], line), first, wrap, labelsOpenLines);
    if (joined) {
      paragraphs[paragraphs.length - 1].end = line.end;
    } else {
      paragraphs.push({ start: line.start, end: line.end });
      first = line;
    }
  }
  return paragraphs;
}

function readLines(text: string): Line[] {
  const lines: Line[] = [];
  let afterBlank = false;
  for (const { 1: raw, 2: ending, index } of text.matchAll(/([^\n\r\v\f\u2028\u2029]*)(\r{0,2}\n|\s|$)/g)) {
    const trimmed = raw.trim();
    if (trimmed) {
      const indent = raw.length - raw.trimStart().length;
      lines.push({ start: index + indent, end: index + indent + trimmed.length, text: trimmed, indent, afterBlank });
    }
    afterBlank = !trimmed || ending === "\u2029";
  }
  return lines;
}

function lineBreak(above: Line, below: Line): LineBreak {
  const space = below.text.indexOf(" ");
  const word = space < 0 ? below.text.length : space;
  return { above, below, reach: Math.max(0, above.indent - below.indent) + above.text.length + 1 + word };
}

/** Whether the words on both sides show that the sentence goes on. */
function isMidSentence({ above, below }: LineBreak): boolean {
  if (endsInStop(above.text) || isListItem(below.text)) return false;
  const last = above.text.slice(above.text.lastIndexOf(" ") + 1);
  return /^\p{Ll}+(?![\p{L}\d])/u.test(below.text) || LINKING_WORDS.has(last) || /\w-$/.test(last.slice(-2));
}

interface Wrap {
  /** A break whose reach is no more than this was the writer's. */
  width: number;
  /** A longer line was never wrapped. */
  longest: number;
}

/** Learns the width from breaks in mid-sentence. Text that has none is not wrapped. */
function measureWrap(lines: Line[], breaks: LineBreak[]): Wrap | undefined {
  const plausible = breaks.filter(({ above, reach }) => reach > NARROWEST && above.text.length <= WIDEST);
  let wraps = plausible.filter(isMidSentence);
  if (wraps.length === 0) {
    const longest = longestOf(lines);
    wraps = plausible.filter(
      (b) => b.reach > Math.max(longest, 40) && !endsInStop(b.above.text) && !startsAfresh(b.below),
    );
    if (wraps.length === 0 || longest > WIDEST) return undefined;
  }
  const typical = wraps.map(({ above }) => above.text.length).sort((a, b) => a - b)[wraps.length >> 1];
  const leastReach = wraps.reduce(
    (least, { reach }) => (reach > 0.8 * typical ? Math.min(least, reach) : least),
    Infinity,
  );
  return { width: longestOf(lines.filter(({ text }) => text.length < leastReach)), longest: 1.25 * typical + 20 };
}

function longestOf(lines: Line[]): number {
  return lines.reduce((longest, { text }) => Math.max(longest, text.length), 0);
}

function startsAfresh({ text }: Line): boolean {
  const word = /^\p{Lu}\p{Ll}*(?=,? (?!\p{Lu}\p{Ll}))/u.exec(text)?.[0];
  return isListItem(text) || (word !== undefined && OPENING_WORDS.has(word.toLowerCase()));
}

function isFull({ above, reach }: LineBreak, wrap: Wrap | undefined): boolean {
  return wrap !== undefined && reach > wrap.width && (above.text.length <= wrap.longest || !above.text.includes(" "));
}

/** Whether each section starts a line by design, so that a label after a full line still opens a paragraph. */
function labelsHaveOwnLines(text: string, breaks: LineBreak[], wrap: Wrap | undefined): boolean {
  const labelled = breaks.filter(({ above, below }) => endsInStop(above.text) && startsWithLabel(below.text));
  return (labelled.length > 2 || labelled.some((b) => !isFull(b, wrap))) && !hasInlineLabel(text);
}

/** `first` is the first line of the paragraph that the break would continue. */
function isWrap(at: LineBreak, first: Line, wrap: Wrap | undefined, labelsOpenLines: boolean): boolean {
  const { above, below } = at;
  if (MARKDOWN_HEADING.test(below.text) || RULE.test(above.text) || RULE.test(below.text)) return false;
  const full = isFull(at, wrap);
  if (MARKDOWN_HEADING.test(first.text)) return full && isMidSentence(at);
  if (isListItem(below.text)) return full && !isListItem(first.text) && !above.text.endsWith(":");
  if (endsInStop(above.text)) return full && !(labelsOpenLines && startsWithLabel(below.text));
  if (above === first && !full && isLabel(above.text)) return false;
  if (isMidSentence(at)) return true;
  return (
    full &&
    !(above === first && startsAfresh(below) && /\p{L}$/u.test(above.text.slice(-1)) && !startsWithLabel(above.text))
  );
}
