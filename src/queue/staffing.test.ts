import { expect, test } from "vitest";
import { Staffing } from "./staffing.ts";

const [ours, theirs] = ["a", "b"].map((weights) => ({ id: weights, weights, label: `model ${weights}`, jobs: 4 }));

function after(...rolls) {
  const warnings = [];
  const staffing = new Staffing("the queue", ours, (line) => warnings.push(line));
  for (const roll of rolls) for (let call = 0; call < 9; call++) staffing.note(roll);
  return { window: staffing.window, isStaffed: staffing.isStaffed, warnings };
}

test("the window follows the cores that have the run's weights, up to a limit", () => {
  expect(after([ours, theirs, ours])).toEqual({ window: 192, isStaffed: true, warnings: [] });
  expect(after([{ ...ours, jobs: 1000 }]).window).toBe(4000);
});

test("a run waits for workers and says so once, unless it has met only those with other weights", () => {
  expect(after([])).toMatchObject({ isStaffed: false, warnings: [expect.stringContaining("waiting for a worker")] });
  expect(after([ours], [theirs]).warnings).toHaveLength(1);
  expect(() => after([theirs])).toThrow(/refuse this run.*model a.*model b/);
});
