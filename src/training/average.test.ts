import { expect, it } from "vitest";
import { Average } from "./average.ts";

it("weighs later steps more, ignores the start, and leaves the parameters as they were", async () => {
  const data = Float32Array.of(100);
  const average = new Average(new Map([["x", { data, pretrained: false }]]), 2);
  for (const [step, value] of [3, 6].entries()) {
    data[0] = value;
    average.update(step + 1);
  }
  // A horizon of 2 halves a step's weight with each later step: (3 + 2 x 6) / 3.
  expect(await average.inPlace(async () => data[0])).toBeCloseTo(5);
  expect(data[0]).toBe(6);
});
