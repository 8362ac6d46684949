// Which essay of a later round is the next draft of which earlier one. It needs no model.
import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { likenessOf } from "./likeness.ts";
import { few, placesOf } from "./places.ts";

export interface Pair {
  earlier: Document;
  later: Document;
  /** `choice`: a person named just these two. */
  by: "name" | "likeness" | "choice";
  /** They share too little for drafts of one essay, and are a pair only by choice. */
  unlike?: true;
}

export interface Unpaired {
  document: Document;
  /** `other-text`: an essay of its name is there, with another text. `ambiguous`: several are as like it. */
  reason: "no-match" | "other-text" | "ambiguous" | "no-text";
}

export interface Pairing {
  pairs: Pair[];
  unpaired: { earlier: Unpaired[]; later: Unpaired[] };
}

/** In UTF-16 units, of one round: about 6,000 essays of two pages. */
export const MAX_ROUND_LENGTH = 20_000_000;

/**
 * The share of the shorter text's phrases that a pair must have in common. Two pupils who copy from one source may share
 * a quarter, so less will do only in a class where that is seen not to happen. bench/drafts.ts measures the result.
 */
const LEAST = {
  withName: { floor: 0.05, ceiling: 0.2 },
  withoutName: { floor: 0.1, ceiling: 0.35 },
  timesChance: 15,
  /** With fewer essays in a round, what strangers share is not known. */
  essays: 8,
};
/** A name outweighs this much likeness, so that a pupil who copied from another keeps their own earlier draft. */
const WORTH_OF_NAME = 0.5;
/** A rival that comes within this share of a pair's score leaves it in doubt. */
const DOUBT = 0.95;

/** The words by which people tell a file's drafts apart, and a browser its downloads. */
const DRAFT_MARK =
  /(?<!\p{L})(?:(?:draft|version|revision|rev|v|d)[\W_]*\d{0,2}|1st|2nd|3rd|first|second|third|rough|final|revised|copy)(?![\p{L}\d])|\(\d\)/gu;

/** Two essays, by their indices in their rounds. */
interface Candidate {
  a: number;
  b: number;
  isNamed: boolean;
  share: number;
  score: number;
}

/** Two essays that a person chose are a pair, however little they share. */
export function pairChosen(earlier: Document, later: Document): Pairing {
  const isAlike = likenessOf([earlier], [later]).of(0, 0) >= LEAST.withName.ceiling;
  return {
    pairs: [{ earlier, later, by: "choice", ...(!isAlike && { unlike: true }) }],
    unpaired: { earlier: [], later: [] },
  };
}

/** The pairs are in the order of the earlier round. A name alone makes no pair. */
export function pairRounds(earlier: readonly Document[], later: readonly Document[]): Pairing {
  for (const round of [earlier, later]) checkLength(round.reduce((sum, { text }) => sum + text.length, 0));
  const likeness = likenessOf(earlier, later);
  const names = placesOf(later.map(namesOf));
  const namesakes = earlier.map((one) =>
    namesOf(one).flatMap((name) => few(names.get(name)).map((b) => ({ b, isExact: later[b].id === one.id }))),
  );
  const byEssay = earlier.map((_, a) =>
    Array.from(new Set([...namesakes[a].map(({ b }) => b), ...likeness.near(a)]), (b): Candidate => {
      const namesake = namesakes[a].find((one) => one.b === b);
      const share = likeness.of(a, b);
      const worth = namesake ? WORTH_OF_NAME * (namesake.isExact ? 1.2 : 1) : 0;
      return { a, b, isNamed: namesake !== undefined, share, score: share + worth };
    }),
  );
  const chance = Math.min(earlier.length, later.length) < LEAST.essays ? 1 : shareByChance(byEssay);
  const candidates = byEssay
    .flat()
    .filter(({ isNamed, share }) => {
      const { floor, ceiling } = isNamed ? LEAST.withName : LEAST.withoutName;
      return share >= Math.min(Math.max(LEAST.timesChance * chance, floor), ceiling);
    })
    .sort((x, y) => y.score - x.score);

  const rivals = placesOf(candidates.map(({ a, b }) => [earlier[a], later[b]]));
  const pairs = new Map<Document, Pair>();
  const doubted = new Set<Document>();
  const isOpen = ({ a, b }: Candidate): boolean => !pairs.has(earlier[a]) && !pairs.has(later[b]);
  for (const candidate of candidates) {
    if (!isOpen(candidate)) continue;
    const pair: Pair = { earlier: earlier[candidate.a], later: later[candidate.b], by: "likeness" };
    const both = [pair.earlier, pair.later];
    const isRivalled = both
      .flatMap((one) => rivals.get(one) ?? [])
      .map((index) => candidates[index])
      .some((rival) => rival !== candidate && isOpen(rival) && rival.score >= DOUBT * candidate.score);
    // Rivals of one name are one writer's, such as the same essay in two formats.
    if (candidate.isNamed) pair.by = "name";
    for (const one of both) isRivalled && !candidate.isNamed ? doubted.add(one) : pairs.set(one, pair);
  }

  const left = (own: readonly Document[], others: readonly Document[]): Unpaired[] => {
    const taken = new Set(others.filter((other) => !pairs.has(other)).flatMap(namesOf));
    const reasonOf = (one: Document): Unpaired["reason"] => {
      if (one.text.trim() === "") return "no-text";
      if (doubted.has(one)) return "ambiguous";
      return namesOf(one).some((name) => taken.has(name)) ? "other-text" : "no-match";
    };
    return own.filter((one) => !pairs.has(one)).map((document) => ({ document, reason: reasonOf(document) }));
  };
  return {
    pairs: earlier.flatMap((one) => pairs.get(one) ?? []),
    unpaired: { earlier: left(earlier, later), later: left(later, earlier) },
  };
}

/** An essay's second likest is by somebody else. This is the share that nine in ten of those stay under. */
function shareByChance(byEssay: readonly Candidate[][]): number {
  const seconds = byEssay.map((own) => own.map(({ share }) => share).sort((x, y) => y - x)[1] ?? 0);
  return seconds.sort((x, y) => x - y)[Math.floor(0.9 * seconds.length)];
}

export function checkLength(length: number): void {
  if (length <= MAX_ROUND_LENGTH) return;
  const problem = `A round of drafts has more than ${MAX_ROUND_LENGTH.toLocaleString("en")} characters`;
  throw new ArgmineError("too-large", { problem, fix: "Compare one class at a time." });
}

/** Its id and its file's name. They differ where two files of one name were read together. */
function namesOf({ id, meta: { source = "" } }: Document): string[] {
  const file = source.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
  const names = [id, file].map((name) => name.normalize("NFKC").toLowerCase().replace(DRAFT_MARK, ""));
  return [...new Set(names.map((name) => name.replace(/[^\p{L}\p{N}]/gu, "")))].filter(Boolean);
}
