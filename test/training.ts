import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { runtime } from "../src/tensor/runtime.ts";
import type { Progress } from "../src/training/progress.ts";
import { loadRecipe } from "../src/training/recipe.ts";
import { type TrainOptions, train } from "../src/training/train.ts";
import { TRIALS } from "./corpus.ts";

export const fixture = (name: string): string => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** Settings with which the tiny backbones learn a tiny corpus in seconds. */
export const TINY = {
  "one-pass": {
    backbone: fixture("tiny-bert"),
    settings: ["width=64", "dropout=0", "learningRate=2e-3", "headLearningRate=2e-3", "batchSize=1", "averaging=0"],
  },
  sae: {
    backbone: fixture("tiny-bert"),
    settings: ["hidden=16", "dropout=0", "learningRate=2e-3", "headLearningRate=1e-2", "batchSize=4"],
  },
  "mrc-gen": {
    backbone: fixture("tiny-bart"),
    settings: [
      "loraRank=0",
      "dropout=0",
      "learningRate=3e-3",
      "headLearningRate=1e-2",
      "batchSize=2",
      "precision=fp32",
    ],
  },
};

/** Enough for the tiny MRC-GEN to learn two of TRIALS. Its beam search on dev costs more than an epoch does. */
export const BY_HEART = ["epochs=30", "devEvery=15"];

/**
 * A program that trains is fed its weights, so runs of one shape compile the same one, which takes longer than a few
 * epochs. From here on, a small graph is compiled once for the file of tests.
 */
async function shareSessions() {
  const ort = await runtime();
  const { open } = ort;
  const sessions = new Map<string, ReturnType<typeof open>>();
  ort.open = (model, running) => {
    if (model.length > 1e6) return open(model, running);
    const key = createHash("sha256").update(model).update(JSON.stringify({ running })).digest("hex");
    if (!sessions.has(key)) sessions.set(key, open(model, running));
    return sessions.get(key);
  };
}

let sharing: Promise<void> | undefined;

/** Trains a tiny model in this process, by default on TRIALS with the same as dev, and returns what was reported. */
export async function trainTiny(
  method: keyof typeof TINY,
  out: string,
  settings: string[],
  options: Partial<TrainOptions> = {},
  backbone?: string,
) {
  sharing ??= shareSessions();
  await sharing;
  const recipe = await loadRecipe(method, [...TINY[method].settings, ...settings], options.from);
  const progress: Progress[] = [];
  const messages: string[] = [];
  await train({
    recipe: { ...recipe, backbone: backbone ?? TINY[method].backbone },
    train: TRIALS,
    dev: options.train ?? TRIALS,
    out,
    onProgress: (one) => progress.push(one),
    warn: (message) => messages.push(message),
    fail: (error) => messages.push(error.message),
    ...options,
  });
  return { progress, messages, dev: progress.findLast((one) => one.kind === "done").dev };
}
