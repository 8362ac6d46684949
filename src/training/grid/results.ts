import type { Warn } from "../../errors.ts";
import { type Comparison, compare } from "../../scoring/comparison.ts";
import { type PairedTest, pairedTest, type Summary, summarise } from "../../scoring/seeds.ts";
import type { Cell } from "./cells.ts";
import type { Corpus } from "./corpora.ts";
import type { Grid } from "./grid-file.ts";
import type { Measure } from "./measures.ts";
import type { Run, Scoring } from "./run.ts";

/** What `argmine grid --json` prints. Later releases may add fields, and change none. */
export interface GridResults extends Pick<Grid, "title" | "note" | "seeds" | "baseline" | "swept"> {
  schema: 1;
  grid: string;
  /** The path of the SVG file. */
  plot?: string;
  /** The ids of the runs that failed. */
  failed: string[];
  columns: Column[];
}

export interface Column {
  task: string;
  test: string;
  measure: string;
  rows: Entry[];
}

export interface Entry extends Partial<Summary> {
  label: string;
  /** By seed: the run's folder under `runs/`, and its figure or null. */
  runs: string[];
  values: (number | null)[];
  /** This row less the baseline, over the seeds at which both have a figure. */
  against?: PairedTest;
}

export interface SeededCell extends Cell {
  /** One for each of the grid's seeds. */
  runs: Run[];
}

export async function tabulate(
  grid: Grid,
  cells: readonly SeededCell[],
  tests: ReadonlyMap<string, Corpus>,
  warn: Warn,
): Promise<Column[]> {
  const columns: Column[] = [];
  for (const task of grid.tasks) {
    const own = cells.filter((cell) => cell.task === task);
    const baseline = own.findIndex(({ row }) => row.label === grid.baseline);
    for (const [name, test] of tests) {
      for (const measure of task.measures) {
        const table: Entry["values"][] = [];
        for (const cell of own) table.push(await valuesOf(cell, own[baseline], measure, test));
        // A figure that is a difference from the baseline already is tested against 0.
        const reference = measure.kind === "against" ? grid.seeds.map(() => 0) : table[baseline];
        const rows = own.map(({ row, runs }, index): Entry => {
          const values = table[index];
          const differences = values.flatMap((value, seed) =>
            value === null || reference[seed] === null ? [] : value - reference[seed],
          );
          return {
            label: row.label,
            runs: runs.map(({ id }) => id),
            values,
            ...summarise(values.filter((value) => value !== null)),
            against: index === baseline ? undefined : pairedTest(differences),
          };
        });
        columns.push({ task: task.label, test: name, measure: measure.name, rows });
      }
    }
  }
  const empty = columns.filter(({ rows }) => rows.every(({ mean }) => mean === undefined));
  if (empty.length > 0) {
    warn(`Columns in which no run has a figure: ${empty.length}, such as ${empty[0].measure} on ${empty[0].test}.`);
  }
  return columns;
}

function valuesOf(cell: SeededCell, baseline: SeededCell, measure: Measure, test: Corpus): Promise<Entry["values"]> {
  const scoring = { test, input: measure.input, map: cell.task.map };
  const figure = async (run: Run, other: Run): Promise<number | undefined> => {
    if (!run.hasScored(scoring)) return undefined;
    if (measure.kind === "own") return measure.read(await run.report(scoring));
    return cell !== baseline && other.hasScored(scoring)
      ? measure.read(await compared(run, other, scoring))
      : undefined;
  };
  return Promise.all(cell.runs.map(async (run, seed) => (await figure(run, baseline.runs[seed])) ?? null));
}

async function compared(first: Run, second: Run, scoring: Scoring): Promise<Comparison> {
  const { protocol, scores } = await first.report(scoring);
  const [ours, theirs] = await Promise.all([first, second].map((run) => run.predictions(scoring)));
  return compare(scoring.test.documents, ours, theirs, { protocol, scored: Object.keys(scores) });
}
