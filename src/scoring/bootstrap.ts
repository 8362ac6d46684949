import { Random } from "../random.ts";

/** The ends of a 95% interval. */
export type Interval = [low: number, high: number];

export const RESAMPLES = 1000;

/** Each resample draws `size` items with replacement, and is given as how many times it drew each. */
export function* resamples(size: number): Generator<Uint32Array> {
  const random = new Random("bootstrap");
  for (let round = 0; round < RESAMPLES; round++) {
    const times = new Uint32Array(size);
    for (let draw = 0; draw < size; draw++) times[random.below(size)]++;
    yield times;
  }
}

/** The 2.5th and 97.5th percentiles, interpolated between ranks. */
export function percentileInterval(values: readonly number[]): Interval | undefined {
  if (values.length === 0) return undefined;
  const sorted = Float64Array.from(values).sort();
  const percentile = (share: number): number => {
    const rank = share * (sorted.length - 1);
    const below = sorted[Math.floor(rank)];
    return below + (sorted[Math.ceil(rank)] - below) * (rank % 1);
  };
  return [percentile(0.025), percentile(0.975)];
}
