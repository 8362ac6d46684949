import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { Predictor } from "../methods/method.ts";
import { Random } from "../random.ts";
import { type Protocol, score } from "../scoring/score.ts";
import type { DevScores } from "./progress.ts";

/** Sets a seeded tenth of the documents aside as dev. Both parts keep their order. */
export function holdOut(documents: readonly Document[], seed: number): { train: Document[]; dev: Document[] } {
  if (documents.length < 2) {
    const problem = "one document is too few to set a part aside as dev";
    throw new ArgmineError("usage", { problem, fix: "Add more documents, or give --dev." });
  }
  const held = new Set(
    new Random(seed, "dev").shuffled(documents).slice(0, Math.max(1, Math.round(documents.length / 10))),
  );
  return { train: documents.filter((one) => !held.has(one)), dev: documents.filter((one) => held.has(one)) };
}

/** The protocol's scores with the spans given and from raw text. The best epoch has the highest mean of them. */
export async function scoreDev(predictor: Predictor, dev: readonly Document[], protocol: Protocol): Promise<DevScores> {
  const scores: DevScores = {};
  for (const givenSpans of [true, false]) {
    const predicted: Document[] = [];
    for (const document of dev) predicted.push({ ...document, ...(await predictor.predict(document, { givenSpans })) });
    for (const [name, { f1 }] of Object.entries(score(dev, predicted, { protocol, givenSpans, intervals: false }))) {
      scores[name] = Math.round(f1 * 100) / 100;
    }
  }
  return scores;
}
