import { expect, it } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { calibrate, onCurve } from "../methods/calibration.ts";
import { Random } from "../random.ts";
import { reliabilities } from "../scoring/calibration.ts";
import { fitCurve, fitCurves } from "./curves.ts";

it("finds the curve that the outcomes were drawn from", () => {
  const random = new Random(1);
  const outcomes = Array.from({ length: 4000 }, () => {
    const confidence = onCurve({ slope: 1, shift: 3 + 2 * random.normal() }, 0.5);
    return { confidence, right: random.next() < onCurve({ slope: 0.5, shift: -1 }, confidence) };
  });
  const { slope, shift } = fitCurve(outcomes);
  expect(Math.abs(slope - 0.5)).toBeLessThan(0.05);
  expect(Math.abs(shift + 1)).toBeLessThan(0.15);
});

it("stays finite where all is right, or all equally sure", () => {
  const curve = fitCurve(Array(98).fill({ confidence: 1, right: true }));
  expect(onCurve(curve, 1)).toBeCloseTo(0.99, 2);
});

it("brings components and links that are too sure down to the share that is right", () => {
  const gold = Array(60).fill(annotated("tea", "[premise Pain fell.] [claim Tea helps.]", ["1 support 2"]));
  const predicted = gold.map((document, index) => ({
    ...document,
    components: document.components.map((one) => ({ ...one, confidence: 0.95, ...(index < 12 && { type: "other" }) })),
    relations: [{ from: "T1", to: "T2", type: index < 30 ? "attack" : "support", confidence: 0.85 }],
  }));
  const errors = (documents) => Object.values(reliabilities(gold, documents, "plain")).map(({ error }) => error);
  expect(errors(predicted)).toEqual([expect.closeTo(15), expect.closeTo(35)]);
  const curves = fitCurves(gold, predicted, "plain");
  expect(Math.max(...errors(predicted.map((one) => calibrate(one, curves))))).toBeLessThan(1);
  expect(Object.keys(fitCurves(gold.slice(0, 30), predicted.slice(0, 30), "plain"))).toEqual(["components"]);
});
