import type { Learner } from "../methods/method.ts";
import type { TrainerSettings } from "./settings.ts";

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];

/** One parameter, with the sum of its gradients since the last step and its two moments. */
interface Slot {
  data: Float32Array;
  pretrained: boolean;
  gradient: Float32Array;
  mean: Float32Array;
  square: Float32Array;
}

/** AdamW (Loshchilov and Hutter 2019) with gradient clipping. It changes the parameters in place. */
export class AdamW {
  readonly slots: ReadonlyMap<string, Slot>;
  readonly #settings: TrainerSettings;
  /** The parameters that have had a gradient since the last step. The others' sums are stale. */
  readonly #summed = new Set<string>();

  constructor(parameters: Learner["parameters"], settings: TrainerSettings) {
    this.#settings = settings;
    this.slots = new Map(
      [...parameters].map(([name, parameter]) => {
        const zeros = (): Float32Array => new Float32Array(parameter.data.length);
        return [name, { ...parameter, gradient: zeros(), mean: zeros(), square: zeros() }];
      }),
    );
  }

  /** An example gives no gradient for a parameter that it does not use. */
  accumulate(gradients: Readonly<Record<string, Float32Array>>): void {
    for (const [name, { gradient }] of this.slots) {
      if (!(name in gradients)) continue;
      // Copying the first is several times quicker than adding it to zeros.
      if (this.#summed.has(name)) addTo(gradient, gradients[name]);
      else gradient.set(gradients[name]);
      this.#summed.add(name);
    }
  }

  /**
   * Takes step number `step`, from 1, along the mean of the `count` gradients accumulated, at `share` of the peak rates.
   * If that gradient is not finite it changes nothing, and returns false.
   */
  step(step: number, count: number, share: number): boolean {
    const { clip, learningRate, headLearningRate, weightDecay } = this.#settings;
    for (const [name, { gradient }] of this.slots) if (!this.#summed.has(name)) gradient.fill(0);
    this.#summed.clear();
    let squares = 0;
    for (const { gradient } of this.slots.values()) squares += sumOfSquares(gradient);
    if (!Number.isFinite(squares)) return false;
    const scale = Math.min(1, clip / (Math.sqrt(squares) / count)) / count;
    for (const slot of this.slots.values()) {
      update(slot, scale, share * (slot.pretrained ? learningRate : headLearningRate), weightDecay, step);
    }
    return true;
  }
}

/** The share of the peak rate for step number `step` of `steps`, from 1: it rises, then falls, in straight lines. */
export function schedule(step: number, steps: number, warmup: number): number {
  const rising = Math.floor(warmup * steps);
  return step <= rising ? step / rising : (steps - step + 1) / (steps - rising);
}

function addTo(total: Float32Array, part: Float32Array): void {
  for (let i = 0; i < total.length; i++) total[i] += part[i];
}

function sumOfSquares(numbers: Float32Array): number {
  let total = 0;
  for (let i = 0; i < numbers.length; i++) total += numbers[i] * numbers[i];
  return total;
}

function update(
  { data, gradient, mean, square }: Slot,
  scale: number,
  rate: number,
  decay: number,
  step: number,
): void {
  const stride = rate / (1 - BETA1 ** step);
  const unbias = 1 / (1 - BETA2 ** step);
  const kept = 1 - rate * decay;
  for (let i = 0; i < data.length; i++) {
    const g = gradient[i] * scale;
    const m = BETA1 * mean[i] + (1 - BETA1) * g;
    const v = BETA2 * square[i] + (1 - BETA2) * g * g;
    mean[i] = m;
    square[i] = v;
    data[i] = data[i] * kept - (stride * m) / (Math.sqrt(v * unbias) + EPSILON);
  }
}
