import type { Example } from "../methods/method.ts";
import { Random } from "../random.ts";
import type { TrainerSettings } from "./settings.ts";

/**
 * An epoch's batches, in order. With `sortedBatches`, that many batches at a time are dealt again by the length of their
 * examples, so that each needs less padding.
 */
export function batchesOf<E extends Pick<Example, "length">>(
  examples: readonly E[],
  { epochSize, batchSize, sortedBatches }: Pick<TrainerSettings, "epochSize" | "batchSize" | "sortedBatches">,
  seed: number,
  epoch: number,
): E[][] {
  const random = new Random(seed, "order", epoch);
  const order = epochSize ? shareOf(examples, epochSize, seed, epoch) : random.shuffled(examples);
  if (sortedBatches === 1) return cut(order, batchSize);
  const byLength = (pool: E[]): E[] => pool.toSorted((a, b) => (a.length ?? 0) - (b.length ?? 0));
  return random.shuffled(cut(order, sortedBatches * batchSize).flatMap((pool) => cut(byLength(pool), batchSize)));
}

/** The epochs take their turns along one pass after another, so no example comes again before all have come. */
function shareOf<E>(examples: readonly E[], size: number, seed: number, epoch: number): E[] {
  const passes: E[][] = [];
  return Array.from({ length: size }, (_, index) => {
    const place = (epoch - 1) * size + index;
    const pass = Math.floor(place / examples.length);
    passes[pass] ??= new Random(seed, "pass", pass).shuffled(examples);
    return passes[pass][place % examples.length];
  });
}

function cut<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, part) =>
    items.slice(part * size, (part + 1) * size),
  );
}
