import { argmax } from "../../../../tensor/value.ts";
import { notFinite } from "../../../method.ts";
import type { Range, Token } from "../../../passages.ts";

/** Log probabilities for each token of a passage. */
export interface TokenScores {
  /** [tokens, 1 + types]: of being in no span, then in one of each type. */
  classes: Float32Array;
  /** [tokens, 2]: of no edge before it, and of an edge. */
  edges: Float32Array;
}

/** A run of tokens between two edges. Its class is 0 for no span, else 1 + the index of its type. */
export type Segment = Range & { class: number };

type Boundaries = Pick<Token, "startsWord" | "afterBreak">;

/**
 * What a token adds to the score of a segmentation:
 *   classWeight log p(class) + log p(edge or no edge)
 * No edge lies inside a word, and no span runs across a break.
 */
export function tokenScore(
  { classes, edges }: TokenScores,
  tokens: readonly Boundaries[],
  classWeight: number,
  at: { token: number; previous: number; class: number; isEdge: boolean },
): number {
  const { token, previous, isEdge } = at;
  const own = classWeight * classes[(token * classes.length) / tokens.length + at.class];
  if (token === 0 || tokens[token].afterBreak) return isEdge ? own : -Infinity;
  const isAllowed = isEdge ? tokens[token].startsWord : previous === at.class;
  return isAllowed ? own + edges[2 * token + Number(isEdge)] : -Infinity;
}

/**
 * The segmentation with the best score (Viterbi). The tokens of a long span all say much the same, so a `classWeight`
 * below 1 keeps their sum from drowning the edges.
 */
export function likeliestSegments(scores: TokenScores, tokens: readonly Boundaries[], classWeight: number): Segment[] {
  if (scores.classes.some(Number.isNaN)) throw notFinite();
  const count = scores.classes.length / tokens.length;
  // For each token and class: the class of the segment that ends before it, or -1 if its own goes on.
  const cameFrom = new Int16Array(tokens.length * count);
  let best = new Float64Array(count);
  for (let token = 0; token < tokens.length; token++) {
    const before = best;
    const previous = argmax(before);
    best = before.map((own, kind) => {
      const goingOn =
        own + tokenScore(scores, tokens, classWeight, { token, previous: kind, class: kind, isEdge: false });
      const afterEdge =
        before[previous] + tokenScore(scores, tokens, classWeight, { token, previous, class: kind, isEdge: true });
      cameFrom[token * count + kind] = goingOn >= afterEdge ? -1 : previous;
      return Math.max(goingOn, afterEdge);
    });
  }

  const segments: Segment[] = [];
  let [kind, end] = [argmax(best), tokens.length];
  for (let token = tokens.length - 1; token >= 0; token--) {
    const previous = cameFrom[token * count + kind];
    if (previous < 0) continue;
    segments.push({ first: token, end, class: kind });
    [kind, end] = [previous, token];
  }
  return segments.reverse();
}

/** The mean probability of each class over a run of a passage's `length` tokens. */
export function classShares({ classes }: TokenScores, length: number, { first, end }: Range): number[] {
  const count = classes.length / length;
  const shares = new Array<number>(count).fill(0);
  for (let at = first * count; at < end * count; at++) shares[at % count] += Math.exp(classes[at]) / (end - first);
  return shares;
}
