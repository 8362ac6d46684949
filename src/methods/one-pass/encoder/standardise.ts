import type { Document } from "../../../document/document.ts";
import { Scope, type Weights } from "../../../nn/scope.ts";
import { Program } from "../../../tensor/program.ts";
import type { Model } from "../../method.ts";
import { readPassages } from "../../passages.ts";
import { definitionOf, STANDARD } from "../definition.ts";
import { encode, encoderFeeds, encoderInputs } from "./encoder.ts";

// A few numbers of each RoBERTa vector are up to forty times the size of the rest, and nearly constant. Dropout would make
// loud noise of them, and they would set the scale of each int8 layer in the heads.

/** How many of the training documents are measured. */
const SAMPLE = 16;
/** The standard deviation that each number is given: about that of most numbers as they are. */
const SPREAD = 0.4;
/** Keeps a number that does not vary from being blown up. */
const LEAST_VARIANCE = 1e-3;

/** For the setting `standardise`: the mean of each number of the backbone's vectors, and the gain that evens its spread. */
export async function standardOf(model: Model, documents: readonly Document[]): Promise<Weights> {
  const definition = definitionOf({ ...model, settings: { ...model.settings, loraRank: 0, standardise: false } });
  const inputs = encoderInputs(definition);
  const encoder = await Program.compile(inputs, { tokens: encode(new Scope(model.weights), definition, inputs) });
  const width = definition.config.hidden_size;
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  let count = 0;
  const stride = Math.ceil(documents.length / SAMPLE);
  for (const document of documents.filter((_, index) => index % stride === 0)) {
    const [passage] = (await readPassages(document, [], definition.subwords, definition.limits)).passages;
    if (!passage) continue;
    const { sizes, feeds } = encoderFeeds(definition, passage);
    (await encoder.run(sizes, feeds)).tokens.forEach((value, at) => {
      sums[at % width] += value;
      squares[at % width] += value * value;
    });
    count += passage.tokens.length;
  }
  count = Math.max(1, count);
  const mean = Float32Array.from(sums, (sum) => sum / count);
  const gain = mean.map((centre, at) => SPREAD / Math.sqrt(squares[at] / count - centre ** 2 + LEAST_VARIANCE));
  return new Map([
    [`${STANDARD}.mean`, { shape: [width], data: mean }],
    [`${STANDARD}.gain`, { shape: [width], data: gain }],
  ]);
}
