// Which sentences of a later draft are those of an earlier one: kept, moved, reworded, split or joined.
import type { Sentence } from "./draft.ts";
import { placesOf } from "./places.ts";

/** The indices of a run of sentences, both ends included. */
export interface Run {
  first: number;
  last: number;
}

/** A run of the earlier draft, and what it became in the later. */
export type Match = [Run, Run];

/** How alike two sentences must be: anywhere in the essay, and where they stand in the same place. */
const LIKENESS = { anywhere: 0.42, inPlace: 0.2 };
/** A sentence is compared with no more than so many others, which keeps the time linear. */
const CANDIDATES = 40;
/** A sentence was split off, or joined on, if this share of its words is otherwise unaccounted for. */
const SHARE_OF_SPLIT = 0.5;
const LONGEST_RUN = 12;
/** "Reduces" and "reduced" count as one word. */
const STEM_LENGTH = 5;

/** The matches in the order of the earlier draft. A sentence that is in none was dropped or added. */
export function align(earlier: readonly Sentence[], later: readonly Sentence[]): Match[] {
  const alignment = new Alignment(earlier, later);
  const [before, after] = [earlier, later].map((side) =>
    side.map(({ words }) => words.map(({ key }) => key).join(" ")),
  );
  const [placesBefore, placesAfter] = [before, after].map((texts) => placesOf(texts.map((text) => [text])));
  // A sentence that is said twice is told from its twin by its neighbours.
  for (const [text, [a, twin]] of placesBefore) {
    const places = placesAfter.get(text);
    if (twin === undefined && places?.length === 1) alignment.match(a, places[0]);
  }
  alignment.spread((a, b) => before[a] === after[b]);
  for (const [text, places] of placesBefore) {
    const free = placesAfter.get(text)?.filter((b) => alignment.isFree(1, b)) ?? [];
    for (const [i, a] of places.filter((a) => alignment.isFree(0, a)).entries()) alignment.match(a, free[i] ?? -1);
  }

  const likeness = likenessIn(earlier, later);
  const scored = candidatesIn(alignment).map(([a, b]) => ({ a, b, score: likeness(a, b) }));
  const alike = scored.filter(({ score }) => score >= LIKENESS.anywhere).sort((x, y) => y.score - x.score);
  for (const { a, b } of alike) alignment.match(a, b);
  alignment.joinSplits();
  alignment.spread((a, b) => likeness(a, b) >= LIKENESS.inPlace);
  alignment.joinSplits();
  return alignment.matches.sort(([a], [b]) => a.first - b.first);
}

class Alignment {
  readonly matches: Match[] = [];
  readonly sides: (readonly Sentence[])[];
  readonly #free: boolean[][];

  constructor(...sides: (readonly Sentence[])[]) {
    this.sides = sides;
    this.#free = sides.map((sentences) => sentences.map(() => true));
  }

  isFree(side: number, index: number): boolean {
    return this.#free[side][index] ?? false;
  }

  /** It does nothing unless both are free. */
  match(a: number, b: number): void {
    if (!this.isFree(0, a) || !this.isFree(1, b)) return;
    this.#free[0][a] = this.#free[1][b] = false;
    this.matches.push([only(a), only(b)]);
  }

  /** Matches the sentences that follow or precede a match, or an end of the text, for as long as they fit. */
  spread(fits: (a: number, b: number) => boolean): void {
    const ends: Match[] = [
      [only(-1), only(-1)],
      [only(this.sides[0].length), only(this.sides[1].length)],
    ];
    const walk = (a: number, b: number, step: number): void => {
      for (; this.isFree(0, a) && this.isFree(1, b) && fits(a, b); a += step, b += step) this.match(a, b);
    };
    for (const [a, b] of [...this.matches, ...ends]) {
      walk(a.last + 1, b.last + 1, 1);
      walk(a.first - 1, b.first - 1, -1);
    }
  }

  /** Takes a neighbour into a match whose other side holds its words. */
  joinSplits(): void {
    for (const match of this.matches) while (this.#join(match, 0) || this.#join(match, 1));
  }

  #join(match: Match, side: number): boolean {
    const run = match[side];
    if (run.last - run.first + 1 >= LONGEST_RUN) return false;
    const neighbour = [run.last + 1, run.first - 1].find((index) => {
      if (!this.isFree(side, index)) return false;
      const spare = without(this.#stems(1 - side, match[1 - side]), this.#stems(side, run));
      const own = this.#stems(side, only(index));
      return without(own, spare).length <= (1 - SHARE_OF_SPLIT) * own.length;
    });
    if (neighbour === undefined) return false;
    this.#free[side][neighbour] = false;
    match[side] = { first: Math.min(run.first, neighbour), last: Math.max(run.last, neighbour) };
    return true;
  }

  #stems(side: number, { first, last }: Run): string[] {
    return this.sides[side].slice(first, last + 1).flatMap(stemsOf);
  }
}

/** For each free sentence of the earlier draft, the free ones of the later that share its rarest words and pairs of words. */
function candidatesIn(alignment: Alignment): [number, number][] {
  const [before, after] = alignment.sides.map((sentences, side) =>
    sentences.map((sentence, index) => {
      const stems = alignment.isFree(side, index) ? stemsOf(sentence) : [];
      return new Set([...stems, ...stems.slice(1).map((stem, i) => `${stems[i]} ${stem}`)]);
    }),
  );
  const places = placesOf(after);
  return before.flatMap((terms, a) => {
    const found = new Set<number>();
    for (const list of Array.from(terms, (term) => places.get(term) ?? []).sort((x, y) => x.length - y.length)) {
      for (const b of list.slice(0, CANDIDATES - found.size)) found.add(b);
    }
    return Array.from(found, (b): [number, number] => [a, b]);
  });
}

/**
 * Dice's coefficient of two sentences' words, each weighted by log(1 + sentences / sentences that hold it), so that
 * "the" and the essay's topic count for little. A sentence that lies within a much longer one is also like it.
 */
function likenessIn(earlier: readonly Sentence[], later: readonly Sentence[]): (a: number, b: number) => number {
  const stems = [...earlier, ...later].map((sentence) => new Set(stemsOf(sentence)));
  const places = placesOf(stems);
  const weigh = (some: string[]): number =>
    some.reduce((sum, stem) => sum + Math.log(1 + stems.length / (places.get(stem)?.length ?? 1)), 0);
  const weights = stems.map((own) => weigh([...own]));
  return (a, b) => {
    const shared = [...stems[a]].filter((stem) => stems[earlier.length + b].has(stem));
    const [both, own, other] = [weigh(shared), weights[a], weights[earlier.length + b]];
    const within = shared.length >= 4 ? both / Math.min(own, other) : 0;
    return Math.max((2 * both) / (own + other), 0.6 * within);
  };
}

function stemsOf({ words }: Sentence): string[] {
  return words.map(({ key }) => key.slice(0, STEM_LENGTH));
}

/** Each of `taken` takes away one of `stems`. */
function without(stems: readonly string[], taken: readonly string[]): string[] {
  const places = placesOf(taken.map((stem) => [stem]));
  return stems.filter((stem) => places.get(stem)?.pop() === undefined);
}

function only(index: number): Run {
  return { first: index, last: index };
}
