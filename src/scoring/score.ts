import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { type Averaging, type F1Score, f1Score } from "./f1.ts";
import {
  componentLabels,
  type Keep,
  kept,
  type Labels,
  linkLabels,
  roleLabels,
  tallyFound,
  tallyGiven,
  tallyPairs,
} from "./items.ts";
import { linksOf, type Protocol } from "./protocol.ts";
import type { Tally } from "./tally.ts";

export { type Protocol, protocolOf } from "./protocol.ts";

export type ScoreName =
  "ACC" | "ARI" | "ARC" | "ARIC" | "C-F1" | "C-F1-unmerged" | "R-F1" | "roles" | "claim-class" | "claim-mean";

export interface Score extends F1Score {
  /** ARC only: the gold links that had no predicted link, and the type that they were given. */
  defaulted?: { count: number; label: string };
}

export type Scores = Partial<Record<ScoreName, Score>>;

export interface ScoreOptions {
  protocol: Protocol;
  /** Whether the system was given the gold's component spans, or raw text. */
  givenSpans: boolean;
  intervals: boolean;
  /** With spans given, the scores to give in place of the protocol's: those that the system was trained for. */
  subtasks?: readonly ScoreName[];
  /** For ARC, what the system answered when it was given the gold's links. By default, its own links serve. */
  onGoldLinks?: readonly Document[];
  /** With spans given, counts a part of the items: components and links by their keys, pairs by their targets'. */
  within?: (name: ScoreName, document: number) => Keep;
}

/** The subtasks that each corpus's papers do not report. */
const LEFT_OUT: Record<Protocol, readonly ScoreName[]> = { abstrct: ["ARI", "ARC"], essays: ["ARIC"], plain: [] };

/** How a score counts one document, and how it averages its classes. */
interface Measure extends Omit<Averaging, "intervals"> {
  name: ScoreName;
  tally(gold: Document, predicted: Document, keep?: Keep): Tally;
  notes?: Pick<Score, "defaulted">;
}

/** The protocol's scores, less those that the gold has nothing to count for. `predicted[i]` belongs to `gold[i]`. */
export function score(gold: readonly Document[], predicted: readonly Document[], options: ScoreOptions): Scores {
  if (gold.length !== predicted.length) {
    throw new ArgmineError("usage", {
      problem: `There are ${gold.length} gold documents and ${predicted.length} predictions`,
      fix: "Give one prediction for each gold document, in the same order.",
    });
  }
  const { protocol, givenSpans, intervals, within, subtasks, onGoldLinks = predicted } = options;
  const measures = [
    ...componentMeasures(options),
    ...(gold.some((document) => linksOf(document, protocol).length > 0)
      ? relationMeasures(gold, onGoldLinks, { protocol, givenSpans })
      : []),
    ...roleMeasures(gold),
  ];
  const scores: Scores = {};
  for (const { name, tally, notes, ...averaging } of measures) {
    const subtask = name === "claim-class" || name === "claim-mean" ? "roles" : name;
    if (givenSpans && !(subtasks ? subtasks.includes(subtask) : !LEFT_OUT[protocol].includes(name))) continue;
    const answers = name === "ARC" ? onGoldLinks : predicted;
    const tallies = gold.map((document, index) => tally(document, answers[index], within?.(name, index)));
    const result = f1Score(tallies, { ...averaging, intervals });
    if (result.classes.some(({ averaged, support }) => averaged && support > 0)) scores[name] = { ...result, ...notes };
  }
  return scores;
}

function componentMeasures({ protocol, givenSpans }: ScoreOptions): Measure[] {
  const measure = (name: ScoreName, merged: boolean): Measure => ({
    name,
    average: givenSpans ? "macro" : "micro",
    tally: (gold, predicted, keep) =>
      (givenSpans ? tallyGiven : tallyFound)(
        kept(componentLabels(gold, { merged }), keep),
        componentLabels(predicted, { merged }),
      ),
  });
  const merged = protocol === "abstrct";
  if (givenSpans) return [measure("ACC", merged)];
  return [measure("C-F1", merged), ...(merged ? [measure("C-F1-unmerged", false)] : [])];
}

function relationMeasures(
  gold: readonly Document[],
  predicted: readonly Document[],
  { protocol, givenSpans }: Omit<ScoreOptions, "intervals">,
): Measure[] {
  const links = (document: Document): Labels => linkLabels(linksOf(document, protocol));
  if (!givenSpans) {
    return [{ name: "R-F1", average: "micro", tally: (expected, given) => tallyFound(links(expected), links(given)) }];
  }
  const pairs = (name: ScoreName, typed: boolean): Measure => ({
    name,
    average: "macro",
    tally: (expected, given, keep) => tallyPairs(expected, given, { protocol, typed, keep }),
  });

  const label = protocol === "essays" ? "support" : commonest(gold.flatMap((one) => [...links(one).values()].flat()));
  const unanswered = gold.flatMap((document, index) => {
    const given = links(predicted[index]);
    return [...links(document).keys()].filter((key) => !given.has(key));
  });
  const arc: Measure = {
    name: "ARC",
    average: "macro",
    tally: (expected, given, keep) => tallyGiven(kept(links(expected), keep), links(given), label),
    notes: { defaulted: { count: unanswered.length, label } },
  };
  return [pairs("ARI", false), arc, pairs("ARIC", true)];
}

/** SAE, section 4: the mean over the roles but `other` or, where a sentence is a claim or is not, both usual figures. */
function roleMeasures(gold: readonly Document[]): Measure[] {
  const roles = new Set(gold.flatMap(({ sentences }) => sentences.flatMap(({ role }) => role ?? [])));
  const measure = (name: ScoreName, over: (label: string) => boolean): Measure => ({
    name,
    average: "macro",
    over,
    tally: (expected, given) => tallyGiven(roleLabels(expected), roleLabels(given)),
  });
  if (roles.has("claim") && roles.size <= 2) {
    return [measure("claim-class", (label) => label === "claim"), measure("claim-mean", () => true)];
  }
  return [measure("roles", (label) => label !== "other")];
}

/** Ties go to the first in alphabetical order. */
function commonest(labels: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const label of labels.toSorted()) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}
