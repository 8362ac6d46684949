import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { ArgmineError, reason } from "../../errors.ts";
import { Settings } from "../../store/model-info.ts";
import { shippedRecipes } from "../recipe.ts";
import { MEASURE_FORMS, measureNamed } from "./measures.ts";

const SHIPPED = fileURLToPath(new URL("../../../grids/", import.meta.url));

export const MAX_RUNS = 10_000;

const text = z.string().min(1);

const Measure = text.transform((name, context) => {
  const measure = measureNamed(name);
  if (!measure) context.addIssue(`there is no measure named ${name}; there are ${MEASURE_FORMS.join(", ")}`);
  return measure ?? z.NEVER;
});

/** A recipe, and what to report of it. Each row changes its settings. */
const Task = z.strictObject({
  label: text,
  recipe: text,
  set: Settings.default({}),
  /** Pairs such as `conclusion=claim`, for test sets that have other labels than the training corpus. */
  map: z.array(z.string().regex(/^[^=,]+=[^=,]+$/, "write FROM=TO")).optional(),
  measures: z.array(Measure).min(1),
});
export type Task = z.infer<typeof Task>;

const Row = z.strictObject({
  label: text,
  set: Settings.default({}),
  /** In place of each task's. */
  recipe: text.optional(),
  /** The labels of the tasks that the row applies to. By default, all. */
  only: z.array(text).min(1).optional(),
});
export type Row = z.infer<typeof Row>;

const GridFile = z.strictObject({
  format: z.literal(1, "this release reads format 1 only").default(1),
  title: text.optional(),
  note: text.optional(),
  seeds: z.array(z.int().min(0)).min(1).default([1, 2, 3]),
  tasks: z.array(Task).min(1).max(MAX_RUNS),
  rows: z.array(Row).min(1).max(MAX_RUNS).optional(),
  sweep: z.strictObject({ setting: text, values: z.array(Settings.valueType).min(2).max(MAX_RUNS) }).optional(),
  /** A row's label, or a swept value. By default, the first. */
  baseline: Settings.valueType.optional(),
});

export interface Grid extends Pick<z.infer<typeof GridFile>, "note" | "seeds" | "tasks"> {
  name: string;
  title: string;
  rows: Row[];
  /** The label of the row that the others are tested against. */
  baseline: string;
  /** The setting that is swept. Each row is then labelled with its value. */
  swept?: string;
}

export function shippedGrids(): string[] {
  const names = readdirSync(SHIPPED).flatMap((file) => (file.endsWith(".json") ? basename(file, ".json") : []));
  return names.sort(new Intl.Collator("en", { numeric: true }).compare);
}

/** A shipped grid by name, or a file. A recipe's file is found from the grid's folder. */
export async function loadGrid(nameOrFile: string): Promise<Grid> {
  const path = shippedGrids().includes(nameOrFile) ? join(SHIPPED, `${nameOrFile}.json`) : nameOrFile;
  const wrong = (problem: string, fix = "docs/training.md describes the format."): ArgmineError =>
    new ArgmineError("usage", { problem: `${nameOrFile}: ${problem}`, fix, value: nameOrFile });
  if (!existsSync(path)) {
    throw wrong("no such grid or file", `Give a grid's JSON file, or one of ${shippedGrids().join(", ")}.`);
  }
  let parsed: ReturnType<typeof GridFile.safeParse>;
  try {
    parsed = GridFile.safeParse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (error) {
    throw wrong(`not JSON in UTF-8 (${reason(error)})`);
  }
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw wrong(`not a grid (${[...issue.path, issue.message].join(": ")})`);
  }

  const { title, note, seeds, tasks, sweep, baseline } = parsed.data;
  if (sweep && parsed.data.rows) throw wrong("it has both rows and a sweep", "Keep one of them.");
  const rows: Row[] = parsed.data.rows ??
    sweep?.values.map((value) => ({ label: String(value), set: { [sweep.setting]: value } })) ?? [
      { label: "as in the recipe", set: {} },
    ];
  const located = (recipe: string): string =>
    shippedRecipes().includes(recipe) ? recipe : resolve(dirname(path), recipe);
  const name = basename(path, ".json");
  const grid: Grid = {
    name,
    title: title ?? name,
    note,
    seeds,
    tasks: tasks.map((task) => ({ ...task, recipe: located(task.recipe) })),
    rows: rows.map((row) => ({ ...row, recipe: row.recipe && located(row.recipe) })),
    baseline: String(baseline ?? rows[0].label),
    swept: sweep?.setting,
  };
  const fault = faultOf(grid);
  if (fault) throw wrong(fault);
  return grid;
}

/** The first name that is given twice, if any. */
function repeated<Name>(names: readonly Name[]): Name | undefined {
  const seen = new Set<Name>();
  return names.find((name) => seen.size === seen.add(name).size);
}

function faultOf({ tasks, rows, seeds, baseline }: Grid): string | undefined {
  const taskLabels = tasks.map(({ label }) => label);
  const lists = { task: taskLabels, row: rows.map(({ label }) => label), seed: seeds.map(String) };
  for (const [kind, names] of Object.entries(lists)) {
    const twice = repeated(names);
    if (twice !== undefined) return `the ${kind} ${twice} is there twice`;
  }
  const stray = rows.flatMap(({ only = [] }) => only).find((label) => !taskLabels.includes(label));
  if (stray !== undefined) return `"only" names ${stray}, which is not a task (${taskLabels.join(", ")})`;
  const row = rows.find(({ label }) => label === baseline);
  if (!row) return `the baseline ${baseline} is not a row (${lists.row.join(", ")})`;
  if (row.only) return `the baseline ${baseline} has "only", but must apply to every task`;
  if (rows.length === 1 && tasks.some(({ measures }) => measures.some(({ kind }) => kind === "against"))) {
    return "rightPath and wrongPath need a second row, to set against the baseline";
  }
  return undefined;
}
