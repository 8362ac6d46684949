// One training step of MRC-GEN, all of BART fine-tuned in fp32 with dropout, clipping and AdamW, beside the same step on
// the same queries in PyTorch.
// Usage: npx tsx bench/training-speed.ts CORPUS --python PYTHON [--batch 4] [--rounds 3] [--backbone HUB_ID|DIR]
import { parseArgs } from "node:util";
import { readCorpus } from "../src/corpus/corpus.ts";
import { mrcGen } from "../src/methods/mrc-gen/mrc-gen.ts";
import { Random } from "../src/random.ts";
import { AdamW } from "../src/training/adamw.ts";
import { TrainerSettings } from "../src/training/settings.ts";
import { MACHINE, ratios, seconds, spread } from "./side-by-side.ts";
import { BART_BASE, type Query, torchPeer } from "./torch-peer.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: "string", default: "python3" },
    batch: { type: "string", default: "4" },
    rounds: { type: "string", default: "3" },
    backbone: { type: "string", default: BART_BASE },
  },
});
const size = Number(flags.batch);
const corpus = await readCorpus(positionals[0], { warn: console.error, fail: console.error, purpose: "survey" });
const documents = corpus.slice(0, size);
const torch = await torchPeer(flags.python, flags.backbone, corpus);
const learner = await mrcGen.learner(torch.model, 1, documents);
const optimiser = new AdamW(learner.parameters, TrainerSettings.parse(torch.recipe.settings));

// The first query of each document, as the queries of a shuffled batch differ in length.
const queries: Query[][] = [];
for (const document of documents) queries.push(await torch.queriesOf(document, "aric"));
const examples = await learner.examples(documents, console.error);
const firsts = queries.flatMap((own, at) => (own.length > 0 ? queries.slice(0, at).flat().length : []));
const batch = firsts.map((at) => examples[at]);
const train = firsts.map((at) => queries.flat()[at]);

async function ourStep(step: number): Promise<void> {
  for (const example of learner.join?.(batch) ?? batch)
    optimiser.accumulate((await example.learn(new Random(1, "example", step))).gradients);
  if (!optimiser.step(step, batch.length, 0.01)) throw new Error("the gradient is not finite");
}

const [ours, theirs]: number[][] = [[], []];
// The first round warms both up, and is not counted.
for (let step = 1; step <= 1 + Number(flags.rounds); step++) {
  ours.push(await seconds(() => ourStep(step)));
  theirs.push(await torch.ask({ train }));
}
torch.close();
for (const times of [ours, theirs]) times.shift();
const tokens = train.flatMap(({ input }) => input).length;
console.log(
  `${MACHINE}; ${flags.backbone}; ${batch.length} queries of ${tokens} tokens in all; ${flags.rounds} rounds`,
);
console.log(`ours: ${spread(ours)} s a step; PyTorch fp32: ${spread(theirs)} s`);
console.log(`our rate, in times PyTorch: ${spread(ratios(theirs, ours))}; the aim is 1.2`);
