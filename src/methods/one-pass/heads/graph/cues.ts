import * as t from "../../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../../tensor/program.ts";
import type { Sizes } from "../../../../tensor/shape.ts";
import { constant, floats, indices, type Tensor } from "../../../../tensor/tensor.ts";
import type { Passage, Range } from "../../../passages.ts";
import type { GraphDefinition } from "./definition.ts";
import { OVERLAPS, overlapsOf, usesOf } from "./overlaps.ts";

// Step 5, in part: what a pair's two vectors say poorly. It has no weights. `n` is the number of components, and a
// tensor over pairs is [source, target, ...].

/** A component's words are compared by its rarest ones, at most this many. */
const MAX_TERMS = 64;
/** A word counts by its rarity in the corpus and, separately, by its rarity among the passage's components. */
const WEIGHTINGS = 2;

/** Shares and cosines differ little; this many times them is about the size of the other cues. */
const GAIN = 3;

export type CueInputs = Tensors<"termVectors" | "termsOf" | "termShares" | "overlaps" | "before">;

export function cueInputs({ config }: GraphDefinition): CueInputs {
  return {
    termVectors: floats("terms", config.hidden_size),
    termsOf: indices("n", "termsEach"),
    termShares: floats(WEIGHTINGS, "n", "terms"),
    overlaps: floats("n", "n", OVERLAPS),
    /** 1 where the row's component stands before the column's. */
    before: floats("n", "n"),
  };
}

export interface Components {
  /** The probability of each type, [n, types]. */
  types: Tensor;
  /** The mean of each one's tokens, [n, hidden]. */
  means: Tensor;
  /** [n, n, 1]: 0 on the diagonal, else 1. */
  others: Tensor;
}

/** [n, n, cues] */
export function cues(
  { labels, profile }: GraphDefinition,
  { types, means, others }: Components,
  inputs: CueInputs,
): Tensor {
  const count = labels.types.length;
  const claimTypes = Float32Array.from(labels.types, (type) => Number(profile.claimTypes.includes(type)));
  const claim = t.matmul(types, constant({ shape: [count, 1], data: claimTypes })); // [n, 1]
  const ofSource = (x: Tensor): Tensor => t.expand(t.reshape(x, ["n", 1, x.shape[1]]), ["n", "n", x.shape[1]]);
  const ofTarget = (x: Tensor): Tensor => t.expand(x, ["n", "n", x.shape[1]]);

  // The expected number of claims after each end, and between the two in either order.
  const after = t.matmul(inputs.before, claim);
  const onward = t.matmul(t.mul(inputs.before, t.reshape(claim, [1, "n"])), inputs.before);
  const between = t.reshape(t.add(onward, t.transpose(onward, [1, 0])), ["n", "n", 1]);
  const counts = t.concat([between, ofSource(after), ofTarget(after)], -1);

  const shared = t.mul(t.concat([sharedWords(inputs), inputs.overlaps, likeness(means)], -1), others);
  return t.concat(
    [
      ofSource(types),
      ofTarget(types),
      t.exp(t.mul(counts, -1)),
      t.div(counts, t.add(counts, 3)),
      shared,
      // The margin over the best claim that the source could point at, and over the target's best source.
      t.sub(shared, t.max(t.mul(shared, ofTarget(claim)), 1)),
      t.sub(shared, t.max(shared, 0)),
    ],
    -1,
  );
}

/** [n, n, 2]: the cosine of two components' mean vectors, as they are and less the mean of all. */
function likeness(means: Tensor): Tensor {
  const centre = t.div(t.sum(means, [0]), t.sum(t.expand(constant(1), ["n"])));
  const both = [means, t.sub(means, centre)].map((vectors) => t.reshape(cosines(vectors), ["n", "n", 1]));
  return t.mul(t.concat(both, -1), GAIN);
}

/** Between each two rows. */
function cosines(vectors: Tensor): Tensor {
  const unit = t.div(vectors, t.sqrt(t.add(t.sum(t.mul(vectors, vectors), [-1]), 1e-6)));
  return t.matmul(unit, unit, { transposeB: true });
}

/** [n, n, 8]: the share of the source's words that the target has, and the reverse; exactly, and by nearest embedding. */
function sharedWords({ termVectors, termsOf, termShares }: CueInputs): Tensor {
  const nearest = t.reshape(t.max(t.gather(cosines(termVectors), termsOf), 1), ["n", "terms"]);
  const exact = t.mul(t.relu(t.sub(nearest, 0.98)), 50);
  const shares = t.concat(
    [exact, nearest].map((matches) => t.matmul(termShares, matches, { transposeB: true })),
    0,
  );
  return t.mul(t.concat([t.transpose(shares, [1, 2, 0]), t.transpose(shares, [2, 1, 0])], -1), GAIN);
}

export function cueFeeds(
  { rarity, embed, termOf }: GraphDefinition,
  { tokens, sentences }: Passage,
  spans: readonly Range[],
): { sizes: Sizes; feeds: Feeds<CueInputs> } {
  const terms = tokens.map(({ id }) => termOf(id));
  const n = spans.length;
  const ids = spans.map(({ first, end }) =>
    [...new Set(terms.slice(first, end))].sort((a, b) => rarity[b] - rarity[a]).slice(0, MAX_TERMS),
  );
  const uses = usesOf(ids.map((own) => new Set(own)));
  const column = new Map([...uses.keys()].map((id, index) => [id, index]));
  const weightings = [(id: number) => rarity[id], (id: number) => rarity[id] / (uses.get(id) ?? 1)];

  const termsEach = Math.max(...ids.map(({ length }) => length));
  const termsOf = new Int32Array(n * termsEach);
  const termShares = new Float32Array(WEIGHTINGS * n * uses.size);
  ids.forEach((own, span) => {
    const columns = own.map((id) => column.get(id) ?? 0);
    // A short list is filled up with its first term, which leaves the maximum over it as it was.
    termsOf.fill(columns[0], span * termsEach, (span + 1) * termsEach).set(columns, span * termsEach);
    weightings.forEach((weigh, weighting) => {
      const total = own.reduce((all, id) => all + weigh(id), 0);
      own.forEach((id, index) => {
        termShares[(weighting * n + span) * uses.size + columns[index]] = weigh(id) / total;
      });
    });
  });
  const before = Float32Array.from({ length: n * n }, (_, pair) => Number(Math.floor(pair / n) < pair % n));
  return {
    sizes: { terms: uses.size, termsEach },
    feeds: {
      termVectors: embed([...uses.keys()]),
      termsOf,
      termShares,
      overlaps: overlapsOf(rarity, terms, sentences, spans),
      before,
    },
  };
}

/** The smoothed inverse document frequency of each id of a vocabulary. It is never 0. */
export function rarityOf(documents: readonly (readonly number[])[], vocabulary: number): Float32Array {
  const counts = new Float32Array(vocabulary);
  for (const ids of documents) for (const id of new Set(ids)) counts[id]++;
  return counts.map((count) => Math.log((documents.length + 2) / (count + 1)));
}
