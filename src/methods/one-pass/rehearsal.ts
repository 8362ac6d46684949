// When the encoder moves, a head that the new corpus does not teach would come to read vectors that it no longer knows.
// So it goes on learning, from the answers that it gave to the new texts before the run.
import { unannotated } from "../../document/annotations.ts";
import type { Document } from "../../document/document.ts";
import { Random } from "../../random.ts";
import type { Model } from "../method.ts";
import { type Head, partsOf } from "./heads/head.ts";
import { createPredictor } from "./predictor.ts";
import { OnePassSettings } from "./settings.ts";

/** A share of the documents, labelled by the model's `heads` as they now are. */
export async function rehearsalsFor(
  heads: readonly Head[],
  model: Model,
  documents: readonly Document[],
  seed: number,
): Promise<Document[]> {
  if (heads.length === 0) return [];
  const predictor = await createPredictor(model);
  const count = Math.ceil(OnePassSettings.parse(model.settings).rehearsal * documents.length);
  const rehearsals: Document[] = [];
  for (const document of new Random(seed, "rehearsal").shuffled(documents).slice(0, count)) {
    // The spans of a layer that is taught are the corpus's, for the heads that link or label them.
    const layers = Object.entries(document.layers ?? {}).map(([name, { spans }]) => [name, { spans }]);
    const input = { ...unannotated(document), ...(document.layers && { layers: Object.fromEntries(layers) }) };
    rehearsals.push({ ...input, ...(await predictor.predict(input, heads.flatMap(partsOf))) });
  }
  return rehearsals;
}
