import { argmax } from "../../../../tensor/value.ts";
import type { Range, Token } from "../../../passages.ts";

/** A token is outside any component, begins one, or is inside one. */
export const [OUTSIDE, BEGIN, INSIDE] = [0, 1, 2];
export const TAGS = 3;

export function tagsOf(length: number, spans: readonly Range[]): Uint8Array {
  const tags = new Uint8Array(length);
  for (const { first, end } of spans) tags.fill(INSIDE, first, end)[first] = BEGIN;
  return tags;
}

/**
 * With the setting `chain` a token has two rows of scores, for when the token before it is outside and for when it is not.
 * Their product is then the probability of a whole tagging: two likely starts of one span are rivals, and not both taken.
 */
export function rowsOf(chain: boolean): number {
  return chain ? 2 : 1;
}

/** Where a token's tag stands in [tokens, rows, TAGS]. */
export function placeOfTag(chain: boolean, token: number, previous: number, tag: number): number {
  return (token * rowsOf(chain) + Number(chain && previous !== OUTSIDE)) * TAGS + tag;
}

/** Without `chain`, in the loss a start weighs this much, since starts are few among the tags. */
export const BEGIN_WEIGHT = 3;

/** Taken from the log probability of a span that ends in the middle of a clause, which spares the reader fragments. */
const OPEN_END_COST = 2;

type Boundaries = Pick<Token, "startsWord" | "afterBreak" | "atPause">;

/** What one tag after another adds to a score. No span starts or ends inside a word, and none runs across a break. */
export function transition(previous: number, tag: number, token: Boundaries, isFirst: boolean, chain = false): number {
  const continues = previous === OUTSIDE ? OUTSIDE : INSIDE;
  const opens = isFirst || token.afterBreak;
  if (opens ? tag === INSIDE : tag !== continues && (!token.startsWord || tag === INSIDE)) return -Infinity;
  if (chain) return 0;
  const endsOpenly = !opens && !token.atPause && previous !== OUTSIDE && tag !== INSIDE;
  // Its weight in the loss has multiplied the odds of a start, and that is undone here.
  return -(tag === BEGIN ? Math.log(BEGIN_WEIGHT) : 0) - (endsOpenly ? OPEN_END_COST : 0);
}

/** The spans of the likeliest tag sequence (Viterbi), each with its probability or, without `chain`, its tags' mean. */
export function likeliestSpans(
  logProbabilities: Float32Array,
  tokens: readonly Boundaries[],
  chain = false,
): (Range & { confidence: number })[] {
  const scoreOf = (token: number, previous: number, tag: number): number =>
    logProbabilities[placeOfTag(chain, token, previous, tag)];
  const cameFrom = new Uint8Array(tokens.length * TAGS);
  let best = [0, -Infinity, -Infinity];
  tokens.forEach((token, index) => {
    const before = best;
    best = before.map((_, tag) => {
      const routes = before.map(
        (score, previous) =>
          score + transition(previous, tag, token, index === 0, chain) + scoreOf(index, previous, tag),
      );
      cameFrom[index * TAGS + tag] = argmax(routes);
      return Math.max(...routes);
    });
  });

  const spans: (Range & { confidence: number })[] = [];
  let [tag, end, total, product] = [argmax(best), tokens.length, 0, 1];
  for (let index = tokens.length - 1; index >= 0; index--) {
    const previous = cameFrom[index * TAGS + tag];
    const probability = Math.exp(scoreOf(index, previous, tag));
    [total, product] = [total + probability, product * probability];
    if (tag === BEGIN) spans.push({ first: index, end, confidence: chain ? product : total / (end - index) });
    // A span that ends here has the chance that it does not go on.
    if (tag !== INSIDE) [end, total, product] = [index, 0, 1 - Math.exp(scoreOf(index, INSIDE, INSIDE))];
    tag = previous;
  }
  return spans.reverse();
}
