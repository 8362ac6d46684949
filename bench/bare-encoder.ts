// A peer of speed.ts: a one-pass model's encoder alone on ONNX Runtime. Only the runtime's own calls are timed.
import { createInterface } from "node:readline";
import { modelOf } from "../src/methods/methods.ts";
import { definitionOf } from "../src/methods/one-pass/definition.ts";
import { encode, encoderFeeds, encoderInputs } from "../src/methods/one-pass/encoder/encoder.ts";
import { type Passage, readPassages } from "../src/methods/passages.ts";
import { Scope } from "../src/nn/scope.ts";
import { readModel } from "../src/store/model-folder.ts";
import { Program } from "../src/tensor/program.ts";
import { limitThreads } from "../src/tensor/runtime.ts";
import { documentsIn, seconds } from "./side-by-side.ts";

const [path, name, threads] = process.argv.slice(2);
limitThreads(Number(threads));
const model = modelOf(await readModel(name));
const definition = definitionOf(model);
const inputs = encoderInputs(definition);
const encoder = await Program.compile(inputs, { tokens: encode(new Scope(model.weights), definition, inputs) });
const documents: Passage[][] = [];
for (const document of await documentsIn(path))
  documents.push((await readPassages(document, [], definition.subwords, definition.limits)).passages);

// A question is a list of documents by their places, and the answer is the seconds that they took.
for await (const line of createInterface(process.stdin)) {
  let total = 0;
  for (const passage of (JSON.parse(line) as number[]).flatMap((index) => documents[index])) {
    const { sizes, feeds } = encoderFeeds(definition, passage);
    total += await seconds(() => encoder.run(sizes, feeds));
  }
  console.log(total);
}
