// Compares a real BERT, RoBERTa or BART checkpoint with the transformers library: npx tsx scripts/parity.ts MODEL EXPECTED
// EXPECTED is the file that `python scripts/reference/bert.py --real MODEL --out EXPECTED` writes, or roberta.py or bart.py.
import { Scope } from "../src/nn/scope.ts";
import { loadBackbone } from "../src/store/backbone.ts";
import { architectureOf, Batch, greatestDifference, named, readExpected } from "./reference/outputs.ts";

const TOLERANCE = 1e-3;

const [model, path] = process.argv.slice(2);
if (!path) throw new Error("Usage: npx tsx scripts/parity.ts MODEL EXPECTED");
const { tensors } = await readExpected(path);
const backbone = await loadBackbone(model);
const architecture = architectureOf(backbone.config);
const weights = architecture.rename(backbone.tensors);
const batch = new Batch(tensors);
const { output } = await batch.run({ output: architecture.output(new Scope(weights), weights, batch) });

const expected = named(tensors, "output");
const difference = greatestDifference(output, expected.data);
const largest = greatestDifference(expected.data, new Float32Array(output.length));
console.log(`${model}: outputs [${expected.shape}] reach ${largest.toFixed(1)} in size`);
console.log(`The greatest difference is ${difference.toExponential(1)}; the tolerance is ${TOLERANCE}.`);
process.exitCode = difference < TOLERANCE ? 0 : 1;
