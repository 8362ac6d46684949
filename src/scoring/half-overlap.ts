import type { Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { Tally } from "./tally.ts";

type Typed = Span & { type: string };

/** For two spans of a text: whether each holds half of the other's words, which white space divides. */
export function halfOverlapIn(text: string): (a: Span, b: Span) => boolean {
  const words = [...text.matchAll(/\S+/g)];
  const [starts, ends] = [words.map(({ index }) => index), words.map((word) => word.index + word[0].length)];
  const wordsOf = ({ start, end }: Span): [number, number] => [countBelow(ends, start + 1), countBelow(starts, end)];
  return (a, b) => {
    const [[firstA, endA], [firstB, endB]] = [wordsOf(a), wordsOf(b)];
    const shared = Math.min(endA, endB) - Math.max(firstA, firstB);
    return shared > 0 && 2 * shared >= Math.max(endA - firstA, endB - firstB);
  };
}

/** A span is right if it half overlaps a gold one of its type, which no earlier span has matched. */
export function tallyHalfOverlaps(text: string, gold: readonly Typed[], predicted: readonly Typed[]): Tally {
  const matches = halfOverlapIn(text);
  const open = new Set(gold);
  const tally = new Tally();
  for (const span of predicted) {
    const match = gold.find((one) => one.type === span.type && open.has(one) && matches(one, span));
    if (match) open.delete(match);
    tally.add(match ? [match.type] : [], [span.type]);
  }
  for (const { type } of open) tally.add([type], []);
  return tally;
}
