import type { Span } from "../document/document.ts";

export const MARKDOWN_HEADING = /^#{1,6} /;
export const RULE = /^[-=_*]{3,}$/;
export const BULLET = /^(?:[-*+–—]\s|[•◦▪‣●·])/;
const ITEM_NUMBER = /^(?:\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.)\s/;

/** A line that is not blank, without the white space around it. */
export interface Line extends Span {
  text: string;
  indent: number;
  /** How many blank lines stand right above it. */
  gap: number;
}

export function readLines(text: string): Line[] {
  const lines: Line[] = [];
  let gap = 0;
  // CR CR LF is one ending: it is what a second conversion to CRLF leaves.
  for (const { 1: raw, 2: ending, index } of text.matchAll(/([^\n\r\v\f\u2028\u2029]*)(\r{0,2}\n|\s|$)/g)) {
    const trimmed = raw.trim();
    if (trimmed) {
      const indent = raw.length - raw.trimStart().length;
      lines.push({ start: index + indent, end: index + indent + trimmed.length, text: trimmed, indent, gap });
    }
    gap = trimmed ? Number(ending === "\u2029") : gap + 1;
  }
  return lines;
}

export function isListItem(text: string): boolean {
  return BULLET.test(text) || ITEM_NUMBER.test(text);
}

/** Whether the text ends in a stop, perhaps followed by closing quotes or a citation mark. */
export function endsInStop(text: string): boolean {
  return /[\p{Sentence_Terminal}…]["'”’»)\]*_]*(?:\[[\d,–\- ]+\])?$/u.test(text.slice(-24));
}
