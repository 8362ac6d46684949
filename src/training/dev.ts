import type { Document } from "../document/document.ts";
import { assemble } from "../methods/assembly.ts";
import type { Predictor } from "../methods/method.ts";
import { type Protocol, score } from "../scoring/score.ts";
import { examine, type System } from "../scoring/system.ts";
import type { DevScores } from "./progress.ts";

/** The model's scores with the spans given and, if it finds spans, from raw text. The best epoch has their highest mean. */
export async function scoreDev(predictor: Predictor, dev: readonly Document[], protocol: Protocol): Promise<DevScores> {
  const system: System = {
    subtasks: predictor.subtasks,
    answer: (document, given) => assemble([predictor], document, given),
  };
  const scores: DevScores = {};
  const fromText = predictor.parts.includes("spans") && dev.some(({ components }) => components.length > 0);
  for (const givenSpans of fromText ? [true, false] : [true]) {
    const { predicted, ...answers } = await examine(system, dev, givenSpans);
    const found = score(dev, predicted, { ...answers, protocol, givenSpans, intervals: false });
    for (const [name, { f1 }] of Object.entries(found)) scores[name] = Math.round(f1 * 100) / 100;
  }
  return scores;
}
