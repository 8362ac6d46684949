import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { confusionOf } from "./confusion.ts";
import { type F1Score, f1Score } from "./f1.ts";
import type { Keep } from "./items.ts";
import type { Measure, MeasureOptions, Measures } from "./measure.ts";
import type { Protocol } from "./protocol.ts";
import type { Confusion } from "./tally.ts";

export { type Protocol, protocolOf } from "./protocol.ts";

export interface Score extends F1Score, Pick<Measure, "title" | "items" | "defaulted"> {
  /** Where the gold has two classes or more. */
  confusion?: Confusion[];
}

/** By name, such as `ARIC` or `C-F1`. */
export type Scores = Partial<Record<string, Score>>;

export interface ScoreOptions extends Omit<MeasureOptions, "onGoldLinks"> {
  measures: Measures;
  intervals: boolean;
  /** With spans given, the scores to give in place of the protocol's: those that the system was trained for. */
  subtasks?: readonly string[];
  /** For ARC, what the system answered when it was given the gold's links. By default, its own links serve. */
  onGoldLinks?: readonly Document[];
  /** With spans given, counts a part of the items: components and links by their keys, pairs by their targets'. */
  within?: (name: string, document: number) => Keep;
}

/** The subtasks that each corpus's papers do not report. */
const LEFT_OUT: Record<Protocol, readonly string[]> = { abstrct: ["ARI", "ARC"], essays: ["ARIC"], plain: [] };

/** The protocol's scores, less those that the gold has nothing to count for. `predicted[i]` belongs to `gold[i]`. */
export function score(gold: readonly Document[], predicted: readonly Document[], options: ScoreOptions): Scores {
  if (gold.length !== predicted.length) {
    throw new ArgmineError("usage", {
      problem: `There are ${gold.length} gold documents and ${predicted.length} predictions`,
      fix: "Give one prediction for each gold document, in the same order.",
    });
  }
  const { measures, protocol, givenSpans, intervals, within, subtasks, onGoldLinks = predicted } = options;
  const scores: Scores = {};
  for (const measure of measures(gold, { protocol, givenSpans, onGoldLinks })) {
    const { name, title, items, subtask = name, tally, answers = predicted, defaulted, average, over } = measure;
    if (givenSpans && !(subtasks ? subtasks.includes(subtask) : !LEFT_OUT[protocol].includes(name))) continue;
    const tallies = gold.map((document, index) => tally(document, answers[index], within?.(name, index)));
    const result = f1Score(tallies, { average, over, intervals });
    const inGold = result.classes.filter(({ support }) => support > 0);
    if (!inGold.some(({ averaged }) => averaged)) continue;
    const confusion = inGold.length > 1 && confusionOf(tallies);
    scores[name] = { title, items, ...result, ...(defaulted && { defaulted }), ...(confusion && { confusion }) };
  }
  return scores;
}
