import { byPosition, type Span } from "../../document/document.ts";
import { countBelow } from "../../document/offsets.ts";
import type { Layout } from "../../text/layout.ts";
import type { Subword } from "../../text/subwords.ts";
import { partition } from "../partition.ts";

/** The heads cost the square of what they see, so a longer text is cut into passages. Abstracts and essays fit in one. */
const PASSAGE_TOKENS = 2048;
/** The most components that are linked with each other at once. */
export const MAX_COMPONENTS = 64;

/** The tokens from `first` up to, but not including, `end`. */
export interface Range {
  first: number;
  end: number;
}

export interface Token extends Subword {
  paragraph: number;
  /** A paragraph starts here, or a heading or a notice was left out just before. No found span runs across that. */
  afterBreak: boolean;
}

/** What the model reads in one go. */
export interface Passage {
  tokens: Token[];
  /** A sentence that is longer than a window counts as several. */
  sentences: Range[];
  /** Runs of whole sentences, which the encoder reads one by one. */
  windows: Range[];
  /** The given spans that start here, each with its place in their list. */
  given: (Range & { index: number })[];
}

/**
 * The body of a text, in passages. Headings and boilerplate are left out unless a given span touches them.
 * `given` is in text order, and each of its spans lands in one passage if the text has a token at all.
 */
export function passagesOf(
  layout: Layout,
  subwords: readonly Subword[],
  given: readonly Span[],
  window: number,
): Passage[] {
  const sentences = bodySentences(layout, subwords, given).flatMap((tokens) => cutToFit(tokens, window));
  const tokens = sentences.flat();
  const [starts, ends] = [tokens.map(({ start }) => start), tokens.map(({ end }) => end)];
  const spans = given.map(({ start, end }, index) => {
    const first = Math.min(countBelow(ends, start + 1), tokens.length - 1);
    return { index, first, end: Math.max(first + 1, countBelow(starts, end)) };
  });
  const firsts = spans.map(({ first }) => first);
  const spansIn = ({ first, end }: Range): typeof spans =>
    spans.slice(countBelow(firsts, first), countBelow(firsts, end));

  let end = 0;
  const ranges = sentences.map(({ length }): Range => {
    end += length;
    return { first: end - length, end };
  });
  const cost = (run: readonly Range[]): number =>
    lengthOf(cover(run)) + (spansIn(cover(run)).length * PASSAGE_TOKENS) / MAX_COMPONENTS;
  // A passage ends where a paragraph does, unless the paragraph itself is too long.
  const blocks = splitBefore(ranges, ({ first }) => tokens[first].paragraph !== tokens[first - 1]?.paragraph).flatMap(
    (paragraph) => partition(paragraph, (sentence) => cost([sentence]), PASSAGE_TOKENS),
  );

  return partition(blocks, cost, PASSAGE_TOKENS).map((run) => {
    const whole = cover(run.flat());
    const local = <R extends Range>(range: R): R => ({
      ...range,
      first: range.first - whole.first,
      end: Math.min(range.end, whole.end) - whole.first,
    });
    const sentences = run.flat().map(local);
    return {
      tokens: tokens.slice(whole.first, whole.end),
      sentences,
      windows: partition(sentences, lengthOf, window).map(cover),
      given: spansIn(whole).map(local),
    };
  });
}

export function lengthOf({ first, end }: Range): number {
  return end - first;
}

function cover(run: readonly Range[]): Range {
  return { first: run[0].first, end: run[run.length - 1].end };
}

function bodySentences(layout: Layout, subwords: readonly Subword[], given: readonly Span[]): Token[][] {
  const starts = subwords.map(({ start }) => start);
  const givenStarts = given.map(({ start }) => start);
  let furthest = 0;
  const reach = given.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  const touched = ({ start, end }: Span): boolean => reach[countBelow(givenStarts, end) - 1] > start;

  const headings = layout.headings.map((span) => ({ ...span, paragraph: undefined, boilerplate: true }));
  const body: Token[][] = [];
  let [paragraph, skipped] = [0, false];
  for (const unit of [...layout.sentences, ...headings].sort(byPosition)) {
    if (unit.boilerplate && !touched(unit)) {
      skipped = true;
      continue;
    }
    const own = subwords.slice(countBelow(starts, unit.start), countBelow(starts, unit.end));
    if (own.length === 0) continue;
    const afterBreak = skipped || (unit.paragraph ?? paragraph) !== paragraph;
    [paragraph, skipped] = [unit.paragraph ?? paragraph, false];
    body.push(own.map((subword, index) => ({ ...subword, paragraph, afterBreak: afterBreak && index === 0 })));
  }
  return body;
}

/** Cuts a sentence between words into pieces that fit a window. */
function cutToFit(tokens: Token[], window: number): Token[][] {
  if (tokens.length <= window) return [tokens];
  const words = splitBefore(tokens, (token) => token.startsWord).flatMap((word) => partition(word, () => 1, window));
  return partition(words, (word) => word.length, window).map((run) => run.flat());
}

function splitBefore<T>(items: readonly T[], startsRun: (item: T) => boolean): T[][] {
  const starts = [...items.keys()].filter((index) => index === 0 || startsRun(items[index]));
  return starts.map((start, run) => items.slice(start, starts[run + 1]));
}
