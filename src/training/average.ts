import type { Learner } from "../methods/method.ts";

/**
 * An exponential moving average of the parameters. It scores more evenly from epoch to epoch than they do, so a small dev
 * set is less likely to pick an epoch for its luck.
 */
export class Average {
  readonly values: ReadonlyMap<string, Float32Array>;
  readonly #pairs: (readonly [current: Float32Array, mean: Float32Array])[];
  readonly #decay: number;

  /** `horizon` is the number of steps that it mostly covers. */
  constructor(parameters: Learner["parameters"], horizon: number) {
    const entries = [...parameters].map(([name, { data }]) => ({ name, data, mean: data.slice() }));
    this.values = new Map(entries.map(({ name, mean }) => [name, mean]));
    this.#pairs = entries.map(({ data, mean }) => [data, mean]);
    this.#decay = 1 - 1 / Math.max(1, horizon);
  }

  /** Takes in the parameters as step number `step`, from 1, has left them. The weights before training count for nothing. */
  update(step: number): void {
    const share = (1 - this.#decay) / (1 - this.#decay ** step);
    for (const [current, mean] of this.#pairs) moveTowards(mean, current, share);
  }

  /** Does `work` with the average in the parameters' place. */
  async inPlace<T>(work: () => Promise<T>): Promise<T> {
    this.#swap();
    try {
      return await work();
    } finally {
      this.#swap();
    }
  }

  #swap(): void {
    for (const [current, mean] of this.#pairs) {
      const held = current.slice();
      current.set(mean);
      mean.set(held);
    }
  }
}

function moveTowards(mean: Float32Array, current: Float32Array, share: number): void {
  for (let i = 0; i < mean.length; i++) mean[i] += share * (current[i] - mean[i]);
}
