import fc from "fast-check";
import { expect, it } from "vitest";
import { partition } from "./partition.ts";

const itself = (cost) => cost;

it("evens the runs out", () => {
  expect(partition([3, 3, 3, 3], itself, 9)).toEqual([
    [3, 3],
    [3, 3],
  ]);
});

it("keeps every item, in order, and goes over the limit only for a single item", () => {
  const check = (costs, limit) => {
    const runs = partition(costs, itself, limit);
    expect(runs.flat()).toEqual(costs);
    for (const run of runs) expect(run.length === 1 || run.reduce((a, b) => a + b) <= limit).toBe(true);
  };
  fc.assert(fc.property(fc.array(fc.integer({ min: 1, max: 12 })), fc.integer({ min: 1, max: 20 }), check), {
    seed: 1,
  });
});
