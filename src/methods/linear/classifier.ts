import { z } from "zod";

export const LinearSettings = z.object({
  buckets: z
    .int()
    .min(16)
    .max(2 ** 24)
    .describe("how many weights each label has; words share them by a hash"),
  ngrams: z.int().min(1).max(3).describe("the longest run of words that is a feature"),
});
export type LinearSettings = z.infer<typeof LinearSettings>;

/** The start of a long text tells as much as all of it. */
const SAMPLE_LENGTH = 10_000;

/** The buckets that a text has a feature in. Each has the same value, which gives their vector the length 1. */
export interface Features {
  buckets: Int32Array;
  value: number;
}

/** Runs of words and signs. Bucket 0 is the bias, which every text has. */
export function featuresOf(text: string, { buckets, ngrams }: LinearSettings): Features {
  const hashes = wordHashesOf(text.slice(0, SAMPLE_LENGTH));
  const found = new Set([0]);
  for (let start = 0; start < hashes.length; start++) {
    let hash = 0;
    for (let at = start; at < Math.min(start + ngrams, hashes.length); at++) {
      hash = joinedHash(hash, hashes[at]);
      found.add(1 + ((hash >>> 0) % (buckets - 1)));
    }
  }
  return { buckets: Int32Array.from(found), value: 1 / Math.sqrt(found.size) };
}

/** The probability of each of `count` labels, by a table of weights [buckets, count]. */
export function sharesOf(table: Float32Array, count: number, { buckets, value }: Features): number[] {
  const scores = new Array<number>(count).fill(0);
  for (const bucket of buckets) for (let at = 0; at < count; at++) scores[at] += value * table[bucket * count + at];
  const most = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - most));
  const total = odds.reduce((all, one) => all + one);
  return odds.map((one) => one / total);
}

/** Of each word and sign, in lower case and with every number alike. */
export function wordHashesOf(text: string): number[] {
  const plain = text.toLowerCase().replace(/['’]/g, "").replace(/\d+/g, "0");
  return (plain.match(/[\p{L}\p{M}]+|\S/gu) ?? []).map(hashOf);
}

export function joinedHash(hash: number, next: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + next;
}

/** FNV-1a. Stored weights depend on it. */
function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash;
}
