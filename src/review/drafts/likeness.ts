import type { Document } from "../../document/document.ts";
import { draftOf, hashOf, isProse } from "./draft.ts";
import { few, placesOf } from "./places.ts";

const PHRASE_LENGTH = 4;
/** An essay is compared with no more than so many others, which keeps the time linear. */
const CANDIDATES = 8;

export interface Likeness {
  /** From 0 to 1, by the essays' indices in their rounds. */
  of(a: number, b: number): number;
  /** The later essays that share a rare phrase with an earlier one. */
  near(a: number): number[];
}

/**
 * Essays on one topic share words, but only drafts of one essay share many phrases. The task and the passages that
 * pupils quote are the exception, so a phrase weighs 1 / n³ if n essays of a round have it.
 */
export function likenessOf(earlier: readonly Document[], later: readonly Document[]): Likeness {
  const [before, after] = [earlier, later].map((round) => round.map(phrasesOf));
  const holders = [before, after].map(placesOf);
  const weightOf = (phrase: number): number => Math.max(...holders.map((all) => all.get(phrase)?.length ?? 0)) ** -3;
  const weigh = (phrases: number[]): number => phrases.reduce((sum, phrase) => sum + weightOf(phrase), 0);
  const [own, other] = [before, after].map((round) => round.map((phrases) => weigh([...phrases])));
  return {
    of: (a, b) => weigh([...before[a]].filter((phrase) => after[b].has(phrase))) / Math.min(own[a], other[b]) || 0,
    near(a) {
      const shared = placesOf(Array.from(before[a], (phrase) => few(holders[1].get(phrase))));
      const likeliest = [...shared].sort(([, x], [, y]) => y.length - x.length);
      return likeliest.slice(0, CANDIDATES).map(([b]) => b);
    },
  };
}

function phrasesOf(document: Document): Set<number> {
  const words = draftOf(document)
    .sentences.filter(isProse)
    .flatMap((sentence) => sentence.words);
  return new Set(words.slice(PHRASE_LENGTH - 1).map((_, i) => hashOf(words.slice(i, i + PHRASE_LENGTH))));
}
