import { expect, it } from "vitest";
import { AdamW, schedule } from "./adamw.ts";

const settings = { learningRate: 0.1, headLearningRate: 0.5, weightDecay: 0.1, clip: 1 };
function optimise() {
  const [backbone, head] = [Float32Array.of(1), Float32Array.of(1)];
  const parameters = new Map([
    ["backbone", { data: backbone, pretrained: true }],
    ["head", { data: head, pretrained: false }],
  ]);
  return { backbone, head, optimiser: new AdamW(parameters, settings) };
}

it("clips the mean gradient, and gives backbone and head their own rates", () => {
  const { backbone, head, optimiser } = optimise();
  for (const size of [1, 3])
    optimiser.accumulate({ backbone: Float32Array.of(3 * size), head: Float32Array.of(-4 * size) });
  expect(optimiser.step(1, 2, 1)).toBe(true);
  // The mean (6, -8) is clipped to (0.6, -0.8). A first step moves by the rate, after a decay of rate x 0.1.
  expect(optimiser.slots.get("head").mean[0]).toBeCloseTo(-0.08);
  expect([backbone[0], head[0]]).toEqual([expect.closeTo(0.89, 5), expect.closeTo(1.45, 5)]);
});

it("starts each step's sums afresh, also where no example gives a gradient", () => {
  const { optimiser } = optimise();
  optimiser.accumulate({ backbone: Float32Array.of(0.3), head: Float32Array.of(0.4) });
  optimiser.step(1, 1, 1);
  optimiser.accumulate({ head: Float32Array.of(0.2) });
  optimiser.step(2, 1, 1);
  const means = [...optimiser.slots.values()].map(({ mean }) => mean[0]);
  expect(means).toEqual([expect.closeTo(0.027, 5), expect.closeTo(0.056, 5)]);
});

it("changes nothing when a gradient is not finite", () => {
  const { backbone, optimiser } = optimise();
  optimiser.accumulate({ backbone: Float32Array.of(1), head: Float32Array.of(Number.NaN) });
  expect([optimiser.step(1, 1, 1), backbone[0]]).toEqual([false, 1]);
});

it("warms up, then decays", () => {
  expect([1, 2, 3, 4, 5, 6].map((step) => schedule(step, 6, 0.34))).toEqual([0.5, 1, 1, 0.75, 0.5, 0.25]);
  expect(schedule(1, 1, 0)).toBe(1);
});
