import { hasGraph } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { assemble } from "../methods/assembly.ts";
import type { Calibration } from "../methods/calibration.ts";
import { isGraphPart, type Predictor } from "../methods/method.ts";
import { allMeasures } from "../methods/one-pass/heads/heads.ts";
import { type Protocol, score } from "../scoring/score.ts";
import { examine, type System } from "../scoring/system.ts";
import { fitCurves } from "./curves.ts";
import type { DevScores } from "./progress.ts";

export interface DevResults {
  /** The best epoch has their highest mean. */
  scores: DevScores;
  calibration: Calibration;
}

/** What a model makes of the dev documents: of graphs with the spans given and, if it finds spans, from raw text. */
export async function tryOnDev(
  predictor: Predictor,
  dev: readonly Document[],
  protocol: Protocol,
): Promise<DevResults> {
  const { parts, subtasks } = predictor;
  const system: System = { subtasks, answer: (document, given) => assemble([predictor], document, given) };
  const graphs = parts.some(isGraphPart) ? dev.filter(hasGraph) : [];
  const others = graphs.length > 0 ? dev.filter((document) => !hasGraph(document)) : dev;
  const trials = [
    { gold: graphs, givenSpans: true },
    { gold: parts.includes("spans") ? graphs : [], givenSpans: false },
    { gold: parts.every(isGraphPart) ? [] : others, givenSpans: false },
  ];

  const results: DevResults = { scores: {}, calibration: {} };
  for (const { gold, givenSpans } of trials.filter(({ gold }) => gold.length > 0)) {
    const { predicted, ...answers } = await examine(system, gold, givenSpans);
    const found = score(gold, predicted, { ...answers, measures: allMeasures, protocol, givenSpans, intervals: false });
    for (const [name, one] of Object.entries(found)) if (one) results.scores[name] = Math.round(one.f1 * 100) / 100;
    const input = givenSpans ? "spans" : "text";
    results.calibration[input] = { ...results.calibration[input], ...fitCurves(gold, predicted, protocol) };
  }
  return results;
}
