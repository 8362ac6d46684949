import type { Example } from "../methods/method.ts";
import { Random } from "../random.ts";
import type { TrainerSettings } from "./settings.ts";

/**
 * An epoch's batches, in order. With `sortedBatches`, that many batches at a time are dealt again by the length of their
 * examples, so that each needs less padding.
 */
export function batchesOf<E extends Pick<Example, "length">>(
  examples: readonly E[],
  { batchSize, sortedBatches }: Pick<TrainerSettings, "batchSize" | "sortedBatches">,
  seed: number,
  epoch: number,
): E[][] {
  const random = new Random(seed, "order", epoch);
  const order = random.shuffled(examples);
  if (sortedBatches === 1) return cut(order, batchSize);
  const byLength = (pool: E[]): E[] => pool.toSorted((a, b) => (a.length ?? 0) - (b.length ?? 0));
  return random.shuffled(cut(order, sortedBatches * batchSize).flatMap((pool) => cut(byLength(pool), batchSize)));
}

function cut<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, part) =>
    items.slice(part * size, (part + 1) * size),
  );
}
