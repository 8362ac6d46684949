import { ArgmineError, reason, type Warn } from "../../errors.ts";
import type { Progress } from "../progress.ts";
import type { Argmine, Run, Scoring } from "./run.ts";

/** A run, with the scorings that are wanted of it. */
export interface Job {
  run: Run;
  label: string;
  scorings: Scoring[];
}

export type JobProgress =
  | Progress
  | { kind: "plan"; runs: number; finished: number }
  | { kind: "run"; number: number; runs: number; label: string; id: string };

export interface JobOptions {
  keepModels: boolean;
  argmine: Argmine;
  onProgress(progress: JobProgress): void;
  warn: Warn;
  /** Is told of each run that fails. The others go on. */
  fail(error: ArgmineError): void;
}

/** Trains and scores what is not yet finished, one run at a time. Gives the ids of the runs that failed. */
export async function work(jobs: readonly Job[], options: JobOptions): Promise<string[]> {
  const { argmine, keepModels, onProgress, warn, fail } = options;
  const isFinished = ({ run, scorings }: Job): boolean => scorings.every((scoring) => run.hasScored(scoring));
  onProgress({ kind: "plan", runs: jobs.length, finished: jobs.filter(isFinished).length });
  const again = jobs.filter((job) => job.run.lostModel && !isFinished(job)).length;
  if (again > 0) warn(`Runs that need a new score, and are trained again as their models were not kept: ${again}.`);
  const gone = jobs.filter((job) => job.run.lostModel && isFinished(job)).length;
  if (keepModels && gone > 0)
    warn(`Finished runs whose models are gone: ${gone}. Delete a run's folder to train it again.`);

  const failed: string[] = [];
  for (const [index, job] of jobs.entries()) {
    const { run, label, scorings } = job;
    try {
      if (keepModels) await run.keepModel();
      if (!isFinished(job)) {
        onProgress({ kind: "run", number: index + 1, runs: jobs.length, label, id: run.id });
        if (!run.hasModel) await run.train(argmine);
        for (const scoring of scorings) if (!run.hasScored(scoring)) await run.score(scoring, argmine);
      }
      await run.discardModel();
    } catch (cause) {
      failed.push(run.id);
      const problem = `the run ${label} failed (${cause instanceof ArgmineError ? cause.problem : reason(cause)})`;
      fail(
        new ArgmineError("training-failed", { problem, fix: "The same command tries it again.", value: run.id, cause }),
      );
    }
  }
  return failed;
}
