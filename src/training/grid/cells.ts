import { ArgmineError } from "../../errors.ts";
import type { Settings } from "../../methods/method.ts";
import { loadRecipe, type Recipe } from "../recipe.ts";
import { type Grid, MAX_RUNS, type Row, type Task } from "./grid-file.ts";

/** A row of a task, which is trained once for each seed. */
export interface Cell {
  task: Task;
  row: Row;
  recipe: Recipe;
}

/** What the command line changes in every cell. */
export interface Overrides {
  recipe?: string;
  backbone?: string;
  /** `KEY=VALUE`. */
  set?: readonly string[];
}

/** Every cell, with its settings checked: the recipe's, then the task's, the overrides and the row's. */
export async function cellsOf(grid: Grid, overrides: Overrides = {}): Promise<Cell[]> {
  const { backbone, set = [] } = overrides;
  if (grid.tasks.length * grid.rows.length * grid.seeds.length > MAX_RUNS) {
    const problem = `${grid.name}: its tasks, rows and seeds make more than ${MAX_RUNS} runs`;
    throw new ArgmineError("too-large", { problem, fix: "Split it into smaller grids." });
  }
  const cells: Cell[] = [];
  for (const task of grid.tasks) {
    for (const row of grid.rows.filter(({ only }) => only?.includes(task.label) ?? true)) {
      const source = overrides.recipe ?? row.recipe ?? task.recipe;
      const place = `${grid.name}, task ${task.label}, row ${row.label}`;
      // The overrides go in alone first, so that a fault of theirs is not blamed on the grid.
      await loadRecipe(source, set);
      const [shared, own] = [task.set, row.set].map(assignments);
      const recipe = await loadRecipe(source, [...shared, ...set, ...own]).catch((error: unknown) => {
        if (!(error instanceof ArgmineError)) throw error;
        throw new ArgmineError(error.code, { ...error, problem: `${place}: ${error.problem.replace(/^--set: /, "")}` });
      });
      const { settings } = await loadRecipe(source, [...shared, ...own, ...set]);
      const contested = Object.keys(settings).find((key) => settings[key] !== recipe.settings[key]);
      if (contested) {
        const fix = "Leave that --set out, or edit a copy of the grid.";
        throw new ArgmineError("usage", { problem: `${place}: both the row and --set give ${contested}`, fix });
      }
      cells.push({ task, row, recipe: { ...recipe, backbone: backbone ?? recipe.backbone } });
    }
  }
  return cells;
}

function assignments(settings: Settings): string[] {
  return Object.entries(settings).map(([key, value]) => `${key}=${value}`);
}
