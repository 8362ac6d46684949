import { expect, it } from "vitest";
import { Random } from "../random.ts";
import { batchesOf } from "./batches.ts";

const examples = Array.from({ length: 103 }, (_, length) => ({ length }));
const padding = (batches) =>
  batches.flatMap((batch) => batch.map(({ length }) => Math.max(...batch.map((one) => one.length)) - length));
const total = (numbers) => numbers.reduce((all, one) => all + one);

it("takes the epoch's seeded order as it is, which checkpoints rely on", () => {
  const batches = batchesOf(examples, { batchSize: 4, sortedBatches: 1 }, 7, 2);
  expect(batches.flat()).toEqual(new Random(7, "order", 2).shuffled(examples));
});

it("deals every example once, in as many batches, with less padding", () => {
  const [plain, sorted] = [1, 5].map((sortedBatches) => batchesOf(examples, { batchSize: 4, sortedBatches }, 7, 1));
  expect(sorted.flat().toSorted((a, b) => a.length - b.length)).toEqual(examples);
  expect(sorted).toHaveLength(plain.length);
  expect(total(padding(sorted))).toBeLessThan(total(padding(plain)) / 2);
});
