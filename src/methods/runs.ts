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
 * For a method whose lessons run together in padded rows: an example for each lesson, and the joining of a batch of them.
 * Call it where the program that `learn` runs is compiled.
 */
export function paddedExamples<Lesson>(
  lengthOf: (lesson: Lesson) => number,
  learn: (lessons: readonly Lesson[], random: Random) => ReturnType<Example["learn"]>,
): { examplesOf(lessons: readonly Lesson[]): Example[]; join: Learner["join"] } {
  const tokens = tokensPerRun();
  const lessonOf = new Map<Example, Lesson>();
  const example = (lessons: readonly Lesson[]): Example => ({
    length: lengthOf(lessons[0]),
    learn: (random) => learn(lessons, random),
  });
  return {
    examplesOf(lessons) {
      for (const lesson of lessons) lessonOf.set(example([lesson]), lesson);
      return [...lessonOf.keys()];
    },
    join(batch) {
      const lessons = batch.flatMap((one) => lessonOf.get(one) ?? []);
      return paddedRuns(lessons, lengthOf, tokens).map(example);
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
