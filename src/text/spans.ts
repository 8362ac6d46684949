import type { Span } from "../document/document.ts";

/** A paragraph with each run of white space made one space, so that no rule can depend on where lines were wrapped. */
export interface FlatText {
  text: string;
  /** Where a trimmed span of `text` stands in the original. */
  locate(span: Span): Span;
}

export function flatten(original: string, paragraph: Span): FlatText {
  const raw = original.slice(paragraph.start, paragraph.end);
  const text = raw.replace(/\s{2,}|[^\S ]/g, " ");
  if (text.length === raw.length) return { text, locate: (span) => shift(span, paragraph.start) };

  const origins = new Int32Array(text.length);
  let at = 0;
  for (const word of raw.matchAll(/\S+/g)) {
    for (let i = 0; i < word[0].length; i++) origins[at++] = paragraph.start + word.index + i;
    at++;
  }
  return { text, locate: ({ start, end }) => ({ start: origins[start], end: origins[end - 1] + 1 }) };
}

export function shift({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

/** The stretches of `text` between rising cuts, trimmed, without the empty ones. */
export function cutAt(text: string, cuts: number[]): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (const cut of [...cuts, text.length]) {
    const piece = text.slice(from, cut).trimStart();
    const start = cut - piece.length;
    if (piece) spans.push({ start, end: start + piece.trimEnd().length });
    from = cut;
  }
  return spans;
}
