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

type Boundaries = Pick<Token, "startsWord" | "afterBreak">;

/** No span starts or ends inside a word, and none runs across a break. */
export function mayFollow(previous: number, tag: number, token: Boundaries, isFirst: boolean): boolean {
  if (isFirst || token.afterBreak) return tag !== INSIDE;
  if (!token.startsWord) return tag === (previous === OUTSIDE ? OUTSIDE : INSIDE);
  return !(tag === INSIDE && previous === OUTSIDE);
}

/** The spans of the likeliest tag sequence that is allowed (Viterbi), each with its tags' mean probability. */
export function likeliestSpans(
  logProbabilities: Float32Array,
  tokens: readonly Boundaries[],
): (Range & { confidence: number })[] {
  const cameFrom = new Uint8Array(tokens.length * TAGS);
  let best = [0, 0, 0];
  tokens.forEach((token, index) => {
    const before = best;
    best = before.map((_, tag) => {
      const routes = before.map((score, previous) =>
        mayFollow(previous, tag, token, index === 0) ? score : -Infinity,
      );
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
