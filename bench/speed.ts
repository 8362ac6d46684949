// The rate of `argmine mine`, start-up included, beside that of the model's encoder alone over the same tokens.
// Usage: npm run build && npx tsx bench/speed.ts CORPUS [MODEL]
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { readCorpus } from "../src/formats/corpus.ts";
import { modelOf } from "../src/methods/methods.ts";
import { definitionOf } from "../src/methods/one-pass/definition.ts";
import { encode, encoderFeeds, encoderInputs } from "../src/methods/one-pass/encoder.ts";
import { readPassages } from "../src/methods/passages.ts";
import { Scope } from "../src/nn/scope.ts";
import { readModel } from "../src/store/model-folder.ts";
import { Program } from "../src/tensor/program.ts";

const ROUNDS = 3;
const BIN = fileURLToPath(new URL("../bin/argmine.js", import.meta.url));
const [path, name = "biomed"] = process.argv.slice(2);

const documents = await readCorpus(path, { warn: console.error, fail: console.error, purpose: "score" });
const model = modelOf(await readModel(name));
const definition = definitionOf(model);
const inputs = encoderInputs(definition);
const encoder = await Program.compile(inputs, { tokens: encode(new Scope(model.weights), definition, inputs) });
const runs: ReturnType<typeof encoderFeeds>[] = [];
for (const document of documents) {
  const { passages } = await readPassages(document, [], definition.subwords, definition.limits);
  runs.push(...passages.map((passage) => encoderFeeds(definition, passage)));
}

async function rate(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (1000 * documents.length) / (performance.now() - start);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${documents.length} documents`);
for (let round = 0; round < ROUNDS; round++) {
  const bare = await rate(async () => {
    for (const { sizes, feeds } of runs) await encoder.run(sizes, feeds);
  });
  const whole = await rate(async () =>
    execFileSync(process.execPath, [BIN, "mine", path, "--model", name, "--format", "jsonl"], { stdio: "ignore" }),
  );
  console.log(`encoder ${bare.toFixed(1)}/s, mine ${whole.toFixed(1)}/s: ${((100 * whole) / bare).toFixed(0)}%`);
}
