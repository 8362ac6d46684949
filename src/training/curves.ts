import type { Document } from "../document/document.ts";
import { type Curve, type Curves, calibrate, logit, onCurve, UNCHANGED } from "../methods/calibration.ts";
import { KINDS, type Outcome, outcomesOf } from "../scoring/calibration.ts";
import type { Protocol } from "../scoring/score.ts";

/** With fewer predictions than this a curve would be mostly noise, and their kind keeps the model's own probabilities. */
const EVIDENCE = 50;
const ROUNDS = 500;
/** A curve never turns over, so the surer of two predictions stays the surer. */
const LEAST_SLOPE = 0.05;

/** The curves on which the confidences of `predicted` best tell what is right by `gold`. */
export function fitCurves(gold: readonly Document[], predicted: readonly Document[], protocol: Protocol): Curves {
  const inputs = predicted.map((document) => calibrate(document, { relations: UNCHANGED }));
  const outcomes = outcomesOf(gold, inputs, protocol);
  const kinds = KINDS.filter((kind) => outcomes[kind].flat().length >= EVIDENCE);
  return Object.fromEntries(kinds.map((kind) => [kind, fitCurve(outcomes[kind].flat())]));
}

/**
 * Logistic regression on the logit, with Platt's (1999) softened targets, which keep it finite where all is right. Each
 * round takes the step of Böhning and Lindsay (1988) in the shift, then in the slope: unlike Newton's, it cannot overshoot.
 */
export function fitCurve(outcomes: readonly Outcome[]): Curve {
  const rights = outcomes.filter(({ right }) => right).length;
  const targets = [1 / (outcomes.length - rights + 2), (rights + 1) / (rights + 2)];
  const mean = (of: (outcome: Outcome) => number): number =>
    outcomes.reduce((all, outcome) => all + of(outcome), 0) / outcomes.length;
  // About the mean logit, the two steps hardly disturb each other.
  const centre = mean(({ confidence }) => logit(confidence));
  const variance = mean(({ confidence }) => (logit(confidence) - centre) ** 2);

  const curve = { ...UNCHANGED };
  const miss = ({ confidence, right }: Outcome): number => targets[Number(right)] - onCurve(curve, confidence);
  for (let round = 0; round < ROUNDS; round++) {
    curve.shift += 4 * mean(miss);
    const step = (4 * mean((one) => miss(one) * (logit(one.confidence) - centre))) / (variance + 1e-6);
    const change = Math.max(step, LEAST_SLOPE - curve.slope);
    curve.slope += change;
    curve.shift -= change * centre;
  }
  return { slope: Number(curve.slope.toFixed(4)), shift: Number(curve.shift.toFixed(4)) };
}
