import type { Prediction, Predictor } from "./method.ts";

/** Platt scaling: a confidence p becomes sigmoid(slope logit(p) + shift). */
export interface Curve {
  slope: number;
  shift: number;
}

export type Curves = Partial<Record<"components" | "relations" | "sentences", Curve>>;

/** From raw text a span can be wrong too, so there the same confidence means less than with the spans given. */
export type Calibration = Partial<Record<"text" | "spans", Curves>>;

export const UNCHANGED: Curve = { slope: 1, shift: 0 };

/** The `newer` curves, and the earlier ones for whatever has none. */
export function withCurves(earlier: Calibration, newer: Calibration = {}): Calibration {
  return { text: { ...earlier.text, ...newer.text }, spans: { ...earlier.spans, ...newer.spans } };
}

/** The same predictor, with its confidences on the curves that were fitted for it. */
export function calibrated(predictor: Predictor, calibration: Calibration): Predictor {
  return {
    ...predictor,
    async predict(document, wanted) {
      const prediction = await predictor.predict(document, wanted);
      // The curves say nothing of a link that was given, and of which only the type was found.
      const { relations, ...others } = calibration[wanted.includes("spans") ? "text" : "spans"] ?? {};
      const sentences = calibration.text?.sentences ?? others.sentences;
      return calibrate(prediction, { ...others, sentences, ...(wanted.includes("links") && { relations }) });
    },
  };
}

/** A link is right only if its ends are, so its curve takes the product of all three confidences. */
export function calibrate<P extends Prediction>(prediction: P, curves: Curves): P {
  const ends = new Map(prediction.components.map(({ id, confidence }) => [id, confidence]));
  const along = <T extends { confidence?: number }>(item: T, curve?: Curve, factor = 1): T =>
    curve && item.confidence !== undefined ? { ...item, confidence: onCurve(curve, factor * item.confidence) } : item;
  return {
    ...prediction,
    sentences: prediction.sentences.map((sentence) => along(sentence, curves.sentences)),
    components: prediction.components.map((component) => along(component, curves.components)),
    relations: prediction.relations.map((link) =>
      along(link, curves.relations, (ends.get(link.from) ?? 1) * (ends.get(link.to) ?? 1)),
    ),
  };
}

export function onCurve({ slope, shift }: Curve, confidence: number): number {
  return 1 / (1 + Math.exp(-(slope * logit(confidence) + shift)));
}

/** It is kept finite at 0 and 1. */
export function logit(probability: number): number {
  const within = Math.max(1e-5, Math.min(1 - 1e-5, probability));
  return Math.log(within / (1 - within));
}
