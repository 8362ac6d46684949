// The rate of `argmine mine`, from raw files to JSON lines with start-up, beside the model's encoder alone over the same
// tokens. With --python, also beside MRC-GEN in PyTorch; with --mrc-gen too, our MRC-GEN beside that peer.
// Usage: npm run build && npx tsx bench/speed.ts CORPUS [MODEL] [--rounds 3] [--python PYTHON] [--subset 4]
//          [--mrc-gen ACC_MODEL --mrc-gen ARIC_MODEL] [--backbone HUB_ID|DIR]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Document } from "../src/document/document.ts";
import { loadMiner } from "../src/miner/miner.ts";
import { modelFolder } from "../src/store/model-folder.ts";
import { BIN, beside, CORES, documentsIn, MACHINE, node, peer, ratios, seconds, spread } from "./side-by-side.ts";
import { BART_BASE, type Query, torchPeer } from "./torch-peer.ts";

/** On how many documents the two ways of sharing the cores are tried. */
const TRIAL = 60;

/** One way to do the work, and its documents a second in each round. */
interface Side {
  name: string;
  rate(): Promise<number>;
  rates: number[];
  close?(): void;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "3" },
    python: { type: "string" },
    subset: { type: "string", default: "4" },
    "mrc-gen": { type: "string", multiple: true },
    backbone: { type: "string", default: BART_BASE },
  },
});
if (flags["mrc-gen"] && !flags.python) throw new Error("--mrc-gen needs --python, for its peer");
const [corpus, model] = [resolve(positionals[0]), resolve(modelFolder(positionals[1] ?? "biomed"))];
const folder = mkdtempSync(join(tmpdir(), "argmine-bench-"));
const out = join(folder, "mined.jsonl");
const count = (await documentsIn(corpus)).length;
console.log(`${MACHINE}; ${count} documents; ${flags.rounds} rounds`);

const mine: Side = {
  name: "argmine mine",
  rate: async () => count / (await seconds(() => node([BIN, "mine", corpus, "--model", model, "--out", out]))),
  rates: [],
};
// Its first round also finds the spans that MRC-GEN is given.
mine.rates.push(await mine.rate());
const encoder = await fastestEncoder();
const { torch, ours } = flags.python ? await mrcGen(flags.python, await documentsIn(out)) : {};
const sides = [mine, encoder, torch, ours].filter((side) => side !== undefined);
for (let round = 0; round < Number(flags.rounds); round++)
  for (const side of sides) side.rates[round] ??= await side.rate();

for (const side of sides) {
  console.log(`${side.name}: ${spread(side.rates)} documents a second`);
  side.close?.();
}
console.log(`mine, as a share of the encoder: ${spread(ratios(mine.rates, encoder.rates))}; the aim is 0.75`);
if (torch) console.log(`mine, in times PyTorch: ${spread(ratios(mine.rates, torch.rates))}; the aim is 100`);
if (torch && ours)
  console.log(`our MRC-GEN, in times PyTorch: ${spread(ratios(ours.rates, torch.rates))}; the aim is 3`);
rmSync(folder, { recursive: true });

/** One process with a thread for each core, or a process for each: whichever is faster here. */
async function fastestEncoder(): Promise<Side> {
  const tried: (Side & { trial: number })[] = [];
  for (const threads of new Set([1, CORES])) {
    const args = ["--import", "tsx", beside("bare-encoder.ts"), corpus, model, String(threads)];
    const peers = Array.from({ length: CORES / threads }, () => peer(process.execPath, args));
    const rate = async (documents: number): Promise<number> => {
      const shares = peers.map((_, own) => [...Array(documents).keys()].filter((at) => at % peers.length === own));
      const times = await Promise.all(peers.map((one, own) => one.ask<number>(shares[own])));
      return (documents * peers.length) / times.reduce((sum, time) => sum + time);
    };
    await rate(Math.min(count, CORES));
    tried.push({
      name: `the encoder alone (processes: ${peers.length}, threads in each: ${threads})`,
      trial: await rate(Math.min(count, TRIAL)),
      rate: () => rate(count),
      rates: [],
      close: () => peers.map((one) => one.close()),
    });
  }
  const [best, ...others] = tried.sort((a, b) => b.trial - a.trial);
  for (const other of others) other.close?.();
  return best;
}

/** Both are slow, so they are timed on a few documents, and with their models already loaded. */
async function mrcGen(python: string, mined: Document[]): Promise<{ torch: Side; ours?: Side }> {
  const given = typical(mined, Number(flags.subset));
  const miner = flags["mrc-gen"] && (await loadMiner({ model: flags["mrc-gen"] }));
  const graphs = [...given];
  const ourRate = async (): Promise<number> => {
    const time = await seconds(async () => {
      for (const [at, document] of given.entries())
        graphs[at] = (await miner?.mine(document, { givenSpans: true })) ?? document;
    });
    return given.length / time;
  };
  // The peer's outputs are as long as those that our MRC-GEN writes, or else as those of the graph that `mine` found.
  await ourRate();
  const torch = await torchPeer(python, flags.backbone, [...mined, ...graphs]);
  const batches: Query[][] = [];
  for (const graph of graphs) batches.push(await torch.queriesOf(graph, "acc"), await torch.queriesOf(graph, "aric"));

  const trials: [string, number][] = [];
  for (const precision of ["fp32", "bf16", "int8"]) {
    const warm = await torch.ask<number | null>({ generate: [batches[0].slice(0, 1)], precision });
    if (warm !== null) trials.push([precision, await torch.ask({ generate: [batches[1]], precision })]);
  }
  const [[precision]] = trials.sort((a, b) => a[1] - b[1]);
  console.log(`PyTorch on one batch: ${trials.map(([name, time]) => `${name} ${time.toFixed(2)} s`).join(", ")}`);
  const subset = `on ${given.length} documents with ${batches.flat().length} queries`;
  return {
    torch: {
      name: `MRC-GEN in PyTorch (${flags.backbone}, ${precision}, beam 4, ACC and ARIC) ${subset}`,
      rate: async () => given.length / (await torch.ask<number>({ generate: batches, precision })),
      rates: [],
      close: torch.close,
    },
    ours: miner && { name: `our MRC-GEN ${subset}`, rate: ourRate, rates: [] },
  };
}

/** Evenly spaced by cost, which is a text's length times its number of queries. */
function typical(documents: Document[], size: number): Document[] {
  const cost = ({ text, components }: Document): number => text.length * components.length;
  const sorted = documents.filter(cost).sort((a, b) => cost(a) - cost(b));
  const chosen = Array.from({ length: size }, (_, at) => sorted[Math.floor(((at + 0.5) / size) * sorted.length)]);
  const mean = (some: Document[]): number => some.reduce((sum, one) => sum + cost(one), 0) / some.length;
  console.log(`The subset's documents cost MRC-GEN ${(mean(chosen) / mean(documents)).toFixed(2)} times the mean.`);
  return chosen;
}
