import type { Document } from "../document/document.ts";
import type { AnalysisOptions } from "./analyses.ts";
import { graphMeasures } from "./graph-measures.ts";
import { type Keep, targetKey } from "./items.ts";
import { isRight, pathPairs } from "./paths.ts";
import { type ScoreOptions, score } from "./score.ts";

export const SUBTASKS = ["ACC", "ARI", "ARC", "ARIC"] as const;

/** The F1 of two systems on the same `count` items. */
export interface Difference {
  first: number;
  second: number;
  /** `first - second`. */
  difference: number;
  count: number;
}

/** A part is absent if it has no items, or if the first system wrote no paths. */
export type Comparison = Partial<
  Record<(typeof SUBTASKS)[number], { all: Difference; rightPath?: Difference; wrongPath?: Difference }>
>;

/**
 * MRC-GEN's Tables 10 and 11: two systems that were given the spans, where the first one's path is right and where it
 * is wrong. An item goes with the query that answers for it, which for a pair is its target.
 */
export function compare(
  gold: readonly Document[],
  first: readonly Document[],
  second: readonly Document[],
  { protocol, scored }: AnalysisOptions,
): Comparison {
  const components = pathPairs(gold, first, { protocol, queries: "components" });
  const links = pathPairs(gold, first, { protocol, queries: "links" });
  const where =
    (right: boolean) =>
    (name: string, index: number): Keep =>
    (key) => {
      const pair = name === "ARC" && links ? links[index].get(key) : components?.[index].get(targetKey(key));
      return pair !== undefined && isRight(pair) === right;
    };
  const differences = (within?: ScoreOptions["within"]): ((name: string) => Difference | undefined) => {
    const options = { measures: graphMeasures, protocol, givenSpans: true, intervals: false, within, subtasks: scored };
    const [ours, theirs] = [first, second].map((predicted) => score(gold, predicted, options));
    return (name) => {
      const [a, b] = [ours[name], theirs[name]];
      return a && b && { first: a.f1, second: b.f1, difference: a.f1 - b.f1, count: a.count };
    };
  };

  const [whole, right, wrong] = [undefined, where(true), where(false)].map(differences);
  const comparison: Comparison = {};
  for (const name of SUBTASKS.filter((subtask) => scored.includes(subtask))) {
    const all = whole(name);
    if (all) comparison[name] = { all, rightPath: right(name), wrongPath: wrong(name) };
  }
  return comparison;
}
