import type { Range } from "../../../passages.ts";

/** For each of four ways to weigh terms: how much two components share in all, and the weightiest term that they share. */
export const OVERLAPS = 8;

type Terms = Map<number, number>;

/**
 * [n, n, OVERLAPS]. A term counts less the more components have it: a conclusion that names an outcome is tied to the one
 * result that reports it, and not to every result that names the drug.
 */
export function overlapsOf(
  rarity: Float32Array,
  tokens: readonly number[],
  sentences: readonly Range[],
  spans: readonly Range[],
): Float32Array {
  const idsOf = ({ first, end }: Range): number[] => tokens.slice(first, end);
  const inSentences = usesOf(sentences.map((sentence) => new Set(idsOf(sentence))));
  const ids = spans.map(idsOf);
  const words = (weigh: (id: number) => number): Terms[] => ids.map((own) => new Map(own.map((id) => [id, weigh(id)])));
  const kinds: Terms[][] = [
    // Rare in the corpus; rare pairs of neighbours; rare in this text; any word but the very commonest.
    words((id) => rarity[id]),
    ids.map(
      (own) =>
        new Map(own.slice(1).map((id, at) => [own[at] * rarity.length + id, (rarity[own[at]] + rarity[id]) / 2])),
    ),
    words((id) => 1.5 * Math.log(sentences.length / (inSentences.get(id) ?? 1)) * Math.min(1, rarity[id])),
    words((id) => 2 * Math.min(1, 3 * rarity[id])),
  ];

  const n = spans.length;
  const overlaps = new Float32Array(n * n * OVERLAPS);
  kinds.forEach((terms, kind) => {
    const uses = usesOf(terms);
    for (let pair = 0; pair < n * n; pair++) {
      let [total, most] = [0, 0];
      for (const [term, weight] of terms[Math.floor(pair / n)]) {
        if (!terms[pair % n].has(term)) continue;
        const share = weight / (uses.get(term) ?? 1);
        [total, most] = [total + share, Math.max(most, share)];
      }
      overlaps.set([Math.log1p(total), (2 * most) / 3], pair * OVERLAPS + 2 * kind);
    }
  });
  return overlaps;
}

/** For each term, in how many of the groups it is. */
export function usesOf(groups: readonly { keys(): Iterable<number> }[]): Map<number, number> {
  const uses = new Map<number, number>();
  for (const group of groups) for (const term of group.keys()) uses.set(term, (uses.get(term) ?? 0) + 1);
  return uses;
}
