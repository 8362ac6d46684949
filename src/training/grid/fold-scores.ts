import type { Document } from "../../document/document.ts";
import { allMeasures } from "../../methods/one-pass/heads/heads.ts";
import { confusionOf } from "../../scoring/confusion.ts";
import { f1Score } from "../../scoring/f1.ts";
import { withLenient } from "../../scoring/lenient-measures.ts";
import { type Protocol, type Score, type Scores, score } from "../../scoring/score.ts";
import { type Summary, summarise } from "../../scoring/seeds.ts";
import { Tally } from "../../scoring/tally.ts";
import type { Job } from "./jobs.ts";
import type { Input } from "./measures.ts";

/** One score over the folds. `mean` and `spread` are those of `values`. */
export interface FoldScore extends Partial<Summary> {
  name: string;
  input: Input;
  /** By fold: the F1, or null if its run failed or its gold has nothing for this score to count. */
  values: (number | null)[];
  /** Of all the folds' predictions together. Absent if a run failed. */
  pooled?: Score;
}

/** `jobs` has one for each fold, all with the same inputs. `predictions` has those of each input, unless a run failed. */
export async function foldScores(
  jobs: readonly Job[],
  protocol: Protocol,
): Promise<{ scores: FoldScore[]; predictions: (Document[] | undefined)[] }> {
  const scores: FoldScore[] = [];
  const predictions: (Document[] | undefined)[] = [];
  for (const [at, { input }] of jobs[0].scorings.entries()) {
    const byFold: Scores[] = [];
    const answers: Document[][] = [];
    for (const { run, scorings } of jobs) {
      const isDone = run.hasScored(scorings[at]);
      byFold.push(isDone ? (await run.report(scorings[at])).scores : {});
      if (isDone) answers.push(await run.predictions(scorings[at]));
    }
    const names = [...new Set(byFold.flatMap((one) => Object.keys(one)))];
    const predicted = answers.length === jobs.length ? answers.flat() : undefined;
    const gold = jobs.flatMap(({ scorings }) => scorings[at].test.documents);
    const options = { measures: withLenient(allMeasures), protocol, givenSpans: input === "spans", intervals: true };
    const pooled = predicted ? score(gold, predicted, { ...options, subtasks: names }) : {};
    const arcs = byFold.flatMap(({ ARC }) => ARC ?? []);
    const unanswered = arcs.reduce((total, { defaulted }) => total + (defaulted?.count ?? 0), 0);
    if (pooled.ARC && pooled.ARC.defaulted?.count !== unanswered) pooled.ARC = summed(arcs);

    predictions.push(predicted);
    for (const name of names) {
      const values = byFold.map((one) => one[name]?.f1 ?? null);
      scores.push({
        name,
        input,
        values,
        ...summarise(values.filter((value) => value !== null)),
        pooled: pooled[name],
      });
    }
  }
  return { scores, predictions };
}

/** For ARC, a model may have been asked about the gold's links. Its saved graphs lack those answers, but its counts hold them. */
function summed(folds: readonly Score[]): Score {
  const tally = new Tally();
  for (const { confusion, classes } of folds) {
    const only = classes.find(({ support }) => support > 0)?.label ?? null;
    const cells =
      confusion ?? classes.map(({ label, predicted }) => ({ gold: only, predicted: label, count: predicted }));
    for (const { gold, predicted, count } of cells)
      tally.add(gold === null ? [] : [gold], predicted === null ? [] : [predicted], count);
  }
  const [{ title, items, average }] = folds;
  return { title, items, ...f1Score([tally], { average, intervals: false }), confusion: confusionOf([tally]) };
}
