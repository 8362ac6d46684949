import type { Document, Span } from "../../../document/document.ts";
import { paint, runsOf } from "../text/blocks.ts";

/** The parts of sentences that are in no element or component, and so could become one. */
export function freeStretches({ text, sentences, components, discourse }: Document): Span[] {
  const taken = paint(text.length, [discourse ?? components]);
  return sentences
    .flatMap((sentence) => runsOf(taken, sentence))
    .filter(({ start, end, layer }) => layer < 0 && /[\p{L}\p{N}]/u.test(text.slice(start, end)));
}

/** A word, or a mark of punctuation, so that a span can take or leave its full stop. */
const TOKEN = /[\p{L}\p{N}\p{M}]+(?:(?:['’\u00AD\u2010\u2011-]|(?<=\d)[.,](?=\d))[\p{L}\p{N}\p{M}]+)*|\S/gu;

/** The span from the first to the last word that it touches, if it touches any. */
export function snapped(text: string, { start, end }: Span): Span | undefined {
  if (start >= end) return undefined;
  let span: Span | undefined;
  for (const { index, 0: word } of text.matchAll(TOKEN)) {
    if (index >= end) break;
    if (index + word.length > start) span = { start: span?.start ?? index, end: index + word.length };
  }
  return span;
}

/** The span with one of its edges moved by a word. It is unchanged where there is no word to move over. */
export function nudged(text: string, { start, end }: Span, edge: keyof Span, direction: 1 | -1): Span {
  const offsets = Array.from(text.matchAll(TOKEN), (word) => word.index + (edge === "end" ? word[0].length : 0));
  const span = { start, end };
  const to = direction > 0 ? offsets.find((at) => at > span[edge]) : offsets.findLast((at) => at < span[edge]);
  const moved = { ...span, [edge]: to ?? span[edge] };
  return moved.start < moved.end ? moved : span;
}
