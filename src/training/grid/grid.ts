import { join } from "node:path";
import type { Document } from "../../document/document.ts";
import { ArgmineError, reason, type Warn } from "../../errors.ts";
import { whileClaimed } from "../../io/claim.ts";
import { type OutputFile, openFile } from "../../io/output-file.ts";
import { placeAt } from "../../io/place.ts";
import type { Extent } from "../../io/replacing.ts";
import { hashOf } from "../../store/model-folder.ts";
import type { Progress } from "../progress.ts";
import { loadStart } from "../start.ts";
import type { Cell } from "./cells.ts";
import { type Corpus, copyCorpus } from "./corpora.ts";
import type { Grid } from "./grid-file.ts";
import { plot } from "./plot.ts";
import { type GridResults, type SeededCell, tabulate } from "./results.ts";
import { type Argmine, Run, type Scoring } from "./run.ts";

export interface GridOptions {
  grid: Grid;
  cells: readonly Cell[];
  train: readonly Document[];
  dev?: readonly Document[];
  /** By name. */
  tests: ReadonlyMap<string, readonly Document[]>;
  out: string;
  keepModels: boolean;
  /** Replaces the results and the plot even if somebody has changed them. */
  force?: boolean;
  argmine: Argmine;
  onProgress(progress: GridProgress): void;
  warn: Warn;
  /** Is told of each run that fails. The others go on. */
  fail(error: ArgmineError): void;
}

export type GridProgress =
  | Progress
  | { kind: "plan"; runs: number; finished: number }
  | { kind: "run"; number: number; runs: number; label: string; id: string };

/** A run, with the scorings that all of its cells need. */
interface Job {
  run: Run;
  label: string;
  scorings: Scoring[];
}

/** Does whatever `out` lacks for the grid's table, and writes the results there, with a plot if a value is swept. */
export async function runGrid(options: GridOptions): Promise<GridResults> {
  const { grid, out, force, fail } = options;
  const open = (ending: string): Promise<OutputFile> =>
    openFile(join(out, grid.name + ending), { inputs: [], force, fail });
  return whileClaimed(await placeAt(out, "folder"), async () => {
    const table = await open(".results.json");
    let picture: OutputFile | undefined;
    try {
      picture = grid.swept ? await open(".svg") : undefined;
      const { results, extent } = await resultsOf(options);
      await table.write([`${JSON.stringify(results, null, 2)}\n`], () => extent);
      await picture?.write([plot(results)], () => extent);
      return results;
    } finally {
      await Promise.all([table.close(), picture?.close()]);
    }
  });
}

async function resultsOf(options: GridOptions): Promise<{ results: GridResults; extent: Extent }> {
  const { grid, out, warn } = options;
  const tests = new Map<string, Corpus>();
  for (const [name, documents] of options.tests) tests.set(name, await copyCorpus(documents, out));
  const cells = await seeded(options);
  const jobs = jobsOf(grid, cells, [...tests.values()]);
  const failed = await work(jobs, options);
  const results: GridResults = {
    schema: 1,
    grid: grid.name,
    title: grid.title,
    note: grid.note,
    seeds: grid.seeds,
    baseline: grid.baseline,
    swept: grid.swept,
    plot: grid.swept && join(out, `${grid.name}.svg`),
    failed,
    columns: await tabulate(grid, cells, tests, warn),
  };
  return { results, extent: { results: jobs.length - failed.length, hasFailures: failed.length > 0 } };
}

async function seeded({ grid, cells, out, onProgress, ...corpora }: GridOptions): Promise<SeededCell[]> {
  const train = await copyCorpus(corpora.train, out);
  const dev = corpora.dev && (await copyCorpus(corpora.dev, out));
  const hashes = new Map<string, string>();
  const all: SeededCell[] = [];
  for (const cell of cells) {
    const { recipe } = cell;
    // Loading a backbone shows that it can be had, before hours are spent on the runs ahead of it.
    const backboneHash: string =
      hashes.get(recipe.backbone) ??
      (await loadStart(recipe, undefined, onProgress).then(({ hash, weights }) =>
        hashOf([hash, weights.tokenizer, JSON.stringify(weights.config)]),
      ));
    hashes.set(recipe.backbone, backboneHash);
    const runs = grid.seeds.map((seed) => new Run(out, { recipe: { ...recipe, seed }, backboneHash, train, dev }));
    all.push({ ...cell, runs });
  }
  return all;
}

/** Seed by seed, so that the first seed's table is whole early. Cells that come to the same run share a job. */
function jobsOf({ seeds }: Grid, cells: readonly SeededCell[], tests: readonly Corpus[]): Job[] {
  const jobs = new Map<string, Job>();
  for (const [index, seed] of seeds.entries()) {
    for (const { task, row, runs } of cells) {
      const run = runs[index];
      const job = jobs.get(run.id) ?? { run, label: `${task.label}, ${row.label}, seed ${seed}`, scorings: [] };
      const inputs = new Set(task.measures.map(({ input }) => input));
      for (const input of inputs) job.scorings.push(...tests.map((test) => ({ test, input, map: task.map })));
      jobs.set(run.id, job);
    }
  }
  return [...jobs.values()];
}

/** Gives the ids of the runs that failed. */
async function work(jobs: readonly Job[], options: GridOptions): Promise<string[]> {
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
