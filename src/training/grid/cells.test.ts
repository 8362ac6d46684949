import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { cellsOf } from "./cells.ts";
import { loadGrid, shippedGrids } from "./grid-file.ts";

const task = { label: "types", recipe: "one-pass", measures: ["ACC"] };
const rows = [{ label: "full" }, { label: "no path", set: { path: false } }];

async function load(fields, overrides, files = {}) {
  const folder = scratch({ "g.json": `\uFEFF${JSON.stringify({ tasks: [task], rows, ...fields })}`, ...files });
  return cellsOf(await loadGrid(join(folder, "g.json")), overrides);
}

describe("a grid's cells", () => {
  it("take the recipe's settings, then the task's, the overrides and the row's", async () => {
    const tasks = [task, { ...task, label: "own", recipe: "own.json", set: { epochs: 2, width: 8, lambda: 0.1 } }];
    const cells = await load(
      { tasks, rows: [{ label: "full" }, { label: "half", set: { lambda: 0.5 }, only: ["own"] }] },
      { set: ["width=16"], backbone: "other" },
      { "own.json": JSON.stringify({ method: "one-pass", settings: { epochs: 7, clip: 3 } }) },
    );
    expect(cells.map(({ task, row }) => `${task.label} ${row.label}`)).toEqual(["types full", "own full", "own half"]);
    expect(cells[2].recipe).toMatchObject({
      backbone: "other",
      settings: { clip: 3, epochs: 2, width: 16, lambda: 0.5 },
    });
  });

  it.each([
    [{ format: 2 }, "format 1 only"],
    [{ tasks: [{ ...task, map: ["claim"] }] }, "write FROM=TO"],
    [{ row: [] }, '"row"'],
    [{ tasks: [{ ...task, measures: ["F1"] }] }, "no measure named F1"],
    [{ tasks: [{ ...task, recipe: "absent" }] }, "no such recipe"],
    [
      { rows: [...rows, { label: "typo", set: { pth: true } }] },
      "g, task types, row typo: there is no setting named pth. The settings",
    ],
    [{ rows: undefined, sweep: { setting: "lambda", values: [0.5, 7] } }, "row 7: lambda cannot be"],
    [{ sweep: { setting: "lambda", values: [0.5, 1] } }, "both rows and a sweep"],
    [{ rows: [rows[0], rows[0]] }, "the row full is there twice"],
    [{ rows: [rows[0], { label: "b", only: ["links"] }] }, "links, which is not a task"],
    [{ baseline: "none" }, "none is not a row"],
    [{ rows: undefined, tasks: [{ ...task, measures: ["rightPath:ACC"] }] }, "need a second row"],
    [{ seeds: [...Array(5001).keys()] }, "more than 10000 runs"],
  ])("are refused for fault %#, by name", async (fields, words) => {
    await expect(load(fields)).rejects.toThrow(words);
  });

  it("take another recipe in place of every task's, and keep the rows' settings", async () => {
    const cells = await cellsOf(await loadGrid("sae-table-3"), { recipe: "sae-ccsa" });
    expect(cells[0].recipe).toMatchObject({ recipe: "sae-ccsa", settings: { variant: "bilstm", frozenLayers: 4 } });
  });

  it("refuse an override of what the rows vary", async () => {
    await expect(load({}, { set: ["PATH=yes"] })).rejects.toThrow("both the row and --set give path");
  });
});

it.each(shippedGrids())("%s loads, and no two rows of a task are the same run", async (name) => {
  const cells = await cellsOf(await loadGrid(name));
  const runs = new Set(cells.map(({ task, recipe }) => JSON.stringify([task.label, recipe.settings])));
  expect(runs.size).toBe(cells.length);
  expect(new Set(cells.map(({ recipe }) => recipe.method))).toEqual(new Set(/^(?:mrc-gen|one-pass|sae)/.exec(name)));
});
