import type { Random } from "../random.ts";
import { isOnGpu } from "../tensor/device.ts";
import type { Example, Learner } from "./method.ts";

/** The tokens of one run in training. A processor's cache holds few, and a GPU idles without many. */
const TOKENS = { cpu: 1024, gpu: 8192 };
const PADDING = 1 / 8;

/** The tokens that suit one run of the programs that are now being compiled. */
export function tokensPerRun(): number {
  return isOnGpu() ? TOKENS.gpu : TOKENS.cpu;
}

/**
 * For a method whose items run together in padded rows: an example for each item, and the joining of a batch of them.
 * Call it where the program that `learn` runs is compiled.
 */
export function paddedExamples<Item>(
  lengthOf: (item: Item) => number,
  learn: (items: readonly Item[], random: Random) => ReturnType<Example["learn"]>,
): { examplesOf(items: readonly Item[]): Example[]; join: Learner["join"] } {
  const tokens = tokensPerRun();
  const itemOf = new Map<Example, Item>();
  const example = (items: readonly Item[]): Example => ({
    length: lengthOf(items[0]),
    learn: (random) => learn(items, random),
  });
  return {
    examplesOf(items) {
      for (const item of items) itemOf.set(example([item]), item);
      return [...itemOf.keys()];
    },
    join(batch) {
      const items = batch.flatMap((one) => itemOf.get(one) ?? []);
      return paddedRuns(items, lengthOf, tokens).map(example);
    },
  };
}

/** Groups `items` of like length, so that each group, padded to its longest, has about `tokens` and little padding. */
export function paddedRuns<T>(items: readonly T[], lengthOf: (item: T) => number, tokens: number): T[][] {
  const runs: T[][] = [];
  let [longest, padding] = [0, 0];
  for (const item of items.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const run = runs.at(-1);
    padding += longest - lengthOf(item);
    if (run && (run.length + 1) * longest <= tokens && padding <= PADDING * tokens) run.push(item);
    else {
      runs.push([item]);
      [longest, padding] = [lengthOf(item), 0];
    }
  }
  return runs;
}
