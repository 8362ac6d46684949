import { join } from "node:path";
import type { Document } from "../../document/document.ts";
import { whileClaimed } from "../../io/claim.ts";
import { type OutputFile, openFile } from "../../io/output-file.ts";
import { placeAt } from "../../io/place.ts";
import type { Extent } from "../../io/replacing.ts";
import type { Cell } from "./cells.ts";
import { type Corpus, copyCorpus } from "./corpora.ts";
import type { Grid } from "./grid-file.ts";
import { type Job, type JobOptions, work } from "./jobs.ts";
import { plot } from "./plot.ts";
import { type GridResults, type SeededCell, tabulate } from "./results.ts";
import { backboneHashOf, Run } from "./run.ts";

export interface GridOptions extends JobOptions {
  grid: Grid;
  cells: readonly Cell[];
  train: readonly Document[];
  dev?: readonly Document[];
  /** By name. */
  tests: ReadonlyMap<string, readonly Document[]>;
  out: string;
  /** Replaces the results and the plot even if somebody has changed them. */
  force?: boolean;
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
    const backboneHash: string = hashes.get(recipe.backbone) ?? (await backboneHashOf(recipe, onProgress));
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
