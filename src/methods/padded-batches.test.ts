import { expect, it } from "vitest";
import { paddedRuns } from "./padded-batches.ts";

it.each([
  ["like lengths", [10, 11, 10], [[11, 10, 10]]],
  ["more than a run holds", [30, 30, 30], [[30, 30], [30]]],
  [
    "lengths that would need much padding",
    [2, 20, 19, 3],
    [
      [20, 19],
      [3, 2],
    ],
  ],
  ["an item longer than a run", [5, 500], [[500], [5]]],
])("groups %s", (_, lengths, runs) => {
  expect(paddedRuns(lengths, (length) => length, 80)).toEqual(runs);
});
