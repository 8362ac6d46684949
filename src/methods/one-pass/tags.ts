import { argmax } from "../../tensor/value.ts";
import type { Range, Token } from "../passages.ts";

/** A token is outside any component, begins one, or is inside one. */
export const [OUTSIDE, BEGIN, INSIDE] = [0, 1, 2];
export const TAGS = 3;

export function tagsOf(length: number, spans: readonly Range[]): Uint8Array {
  const tags = new Uint8Array(length);
  for (const { first, end } of spans) tags.fill(INSIDE, first, end)[first] = BEGIN;
  return tags;
}

/** In the loss a start weighs this much, since starts are few among the tags. */
export const BEGIN_WEIGHT = 3;

/** Taken from the log probability of a span that ends in the middle of a clause, which spares the reader fragments. */
const OPEN_END_COST = 2;

type Boundaries = Pick<Token, "startsWord" | "afterBreak" | "atPause">;

/** What one tag after another adds to a score. No span starts or ends inside a word, and none runs across a break. */
export function transition(previous: number, tag: number, token: Boundaries, isFirst: boolean): number {
  const continues = previous === OUTSIDE ? OUTSIDE : INSIDE;
  const opens = isFirst || token.afterBreak;
  if (opens ? tag === INSIDE : tag !== continues && (!token.startsWord || tag === INSIDE)) return -Infinity;
  const endsOpenly = !opens && !token.atPause && previous !== OUTSIDE && tag !== INSIDE;
  // Its weight in the loss has multiplied the odds of a start, and that is undone here.
  return -(tag === BEGIN ? Math.log(BEGIN_WEIGHT) : 0) - (endsOpenly ? OPEN_END_COST : 0);
}

/** The spans of the likeliest tag sequence (Viterbi), each with its tags' mean probability. */
export function likeliestSpans(
  logProbabilities: Float32Array,
  tokens: readonly Boundaries[],
): (Range & { confidence: number })[] {
  const cameFrom = new Uint8Array(tokens.length * TAGS);
  let best = [0, 0, 0];
  tokens.forEach((token, index) => {
    const before = best;
    best = before.map((_, tag) => {
      const routes = before.map((score, previous) => score + transition(previous, tag, token, index === 0));
      const previous = argmax(routes);
      cameFrom[index * TAGS + tag] = previous;
      return routes[previous] + logProbabilities[index * TAGS + tag];
    });
  });

  const spans: (Range & { confidence: number })[] = [];
  let [tag, end, total] = [argmax(best), tokens.length, 0];
  for (let index = tokens.length - 1; index >= 0; index--) {
    total += Math.exp(logProbabilities[index * TAGS + tag]);
    if (tag === BEGIN) spans.push({ first: index, end, confidence: total / (end - index) });
    if (tag !== INSIDE) [end, total] = [index, 0];
    tag = cameFrom[index * TAGS + tag];
  }
  return spans.reverse();
}
