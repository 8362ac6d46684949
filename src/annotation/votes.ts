import { labelKey } from "../document/label-key.ts";

/** The label that each annotator gave an item, in the annotators' order. One who did not see it has none. */
export type Votes = (string | undefined)[];

/** The vote of an annotator who had the document, and marked no such component or relation. */
export const UNMARKED = "(none)";

export interface Item {
  kind: "sentence" | "component" | "relation";
  document: string;
  /** The words that were labelled. A relation has those of both its ends. */
  text: string;
  votes: Votes;
  gold?: string;
}

export interface Decision {
  label: string;
  /** `confidence`: the most votes were tied, and the most confident annotator among them decided. */
  by: "majority" | "confidence";
}

export function cast(votes: Votes): string[] {
  return votes.filter((vote) => vote !== undefined);
}

/** SAE, section 2. `ranking` lists the annotators from the most confident down. */
export function decide(votes: Votes, ranking: readonly number[]): Decision | undefined {
  const ranked = cast(ranking.map((annotator) => votes[annotator]));
  const counts = new Map<string, number>();
  for (const label of ranked) counts.set(label, (counts.get(label) ?? 0) + 1);
  // The sort is stable, so labels with as many votes stay in the order of their most confident annotators.
  const [first, second] = [...counts].sort(([, a], [, b]) => b - a);
  return first && { label: first[0], by: first[1] === second?.[1] ? "confidence" : "majority" };
}

/** The share of the gold's labels that an annotator matched or, without a gold, of the other annotators' labels. */
export function confidenceOf(
  annotator: number,
  items: readonly Item[],
  hasGold: boolean,
): { share: number | null; of: number } {
  let right = 0;
  let of = 0;
  for (const { votes, gold } of items) {
    const own = votes[annotator];
    for (const other of own === undefined ? [] : cast(hasGold ? [gold] : votes.toSpliced(annotator, 1))) {
      // Otherwise a third annotator's stray spans would raise the confidence of all who did not mark them.
      if (own === UNMARKED && other === UNMARKED) continue;
      of++;
      if (own === other) right++;
    }
  }
  return { share: of === 0 ? null : right / of, of };
}

/** A function that gives all spellings of a label the first one that it met. */
export function speller(): (label: string) => string {
  const spellings = new Map<string, string>();
  return (label) => {
    const spelling = spellings.get(labelKey(label)) ?? label;
    spellings.set(labelKey(label), spelling);
    return spelling;
  };
}
