import { Random } from "../random.ts";

/** How many different masks there are of each length. */
const STARTS = 2 ** 20;

const pools = new Map<number, Float32Array>();

/**
 * A dropout mask: 0 with probability `rate`, else 1 / (1 - rate). It is a window, placed by `random`, on one long fixed
 * sequence. That costs no time, and unlike the runtime's own generator it holds no state that a resumed run would lack.
 */
export function dropoutMask(rate: number, length: number, random: Random): Float32Array {
  let pool = pools.get(rate);
  if (!pool || pool.length < STARTS + length) {
    const sequence = new Random("dropout");
    pool = new Float32Array(STARTS + 2 * length).map(() => (sequence.next() < rate ? 0 : 1 / (1 - rate)));
    pools.set(rate, pool);
  }
  const start = random.below(STARTS);
  return pool.subarray(start, start + length);
}
