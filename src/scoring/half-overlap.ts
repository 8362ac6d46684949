import { byPosition, type Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { grouped, spanKey, tallyFound } from "./items.ts";
import type { Tally } from "./tally.ts";

export type Typed = Span & { type: string };

/** For a span of a text: the numbers of the words that it touches, which white space divides. `end` is past the last. */
export function wordRangesIn(text: string): (span: Span) => Span {
  const words = [...text.matchAll(/\S+/g)];
  const [starts, ends] = [words.map(({ index }) => index), words.map((word) => word.index + word[0].length)];
  return ({ start, end }) => ({ start: countBelow(ends, start + 1), end: countBelow(starts, end) });
}

/**
 * For a predicted span: the gold span that it stands for, or else itself. Two spans can be paired if each holds half of
 * the other's words, and none is paired twice. Those with the same bounds are paired first, then those of one type.
 */
export function counterpartsIn(
  text: string,
  gold: readonly Typed[],
  predicted: readonly Typed[],
): (span: Span) => Span {
  const wordsOf = wordRangesIn(text);
  const golds = gold.toSorted(byPosition).map((span) => ({ span, key: spanKey(span), words: wordsOf(span) }));
  const firstWords = golds.map(({ words }) => words.start);
  const pairs = new Map<string, Span>();
  const taken = new Set<string>();
  const passes: ((expected: Typed, given: Typed) => boolean)[] = [
    (expected, given) => byPosition(expected, given) === 0,
    (expected, given) => expected.type === given.type,
    () => true,
  ];
  for (const fits of passes) {
    for (const given of predicted) {
      if (pairs.has(spanKey(given))) continue;
      const own = wordsOf(given);
      // A partner is at most twice as long, and half of it lies inside.
      const near = golds.slice(countBelow(firstWords, 2 * own.start - own.end), countBelow(firstWords, own.end + 1));
      const match = near.find(({ span, key, words }) => !taken.has(key) && shareHalf(words, own) && fits(span, given));
      if (!match) continue;
      pairs.set(spanKey(given), match.span);
      taken.add(match.key);
    }
  }
  return (span) => pairs.get(spanKey(span)) ?? span;
}

function shareHalf(a: Span, b: Span): boolean {
  const shared = Math.min(a.end, b.end) - Math.max(a.start, b.start);
  return 2 * shared >= Math.max(a.end - a.start, b.end - b.start);
}

/** A span is right if it has the type of its counterpart in the gold. */
export function tallyHalfOverlaps(text: string, gold: readonly Typed[], predicted: readonly Typed[]): Tally {
  const counterpartOf = counterpartsIn(text, gold, predicted);
  return tallyFound(
    grouped(gold.map((span) => [spanKey(span), span.type])),
    grouped(predicted.map((span) => [spanKey(counterpartOf(span)), span.type])),
  );
}
