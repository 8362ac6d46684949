import type { Model } from "../methods/method.ts";
import { methodNamed } from "../methods/methods.ts";
import { isWords, toInt8 } from "../nn/int8.ts";
import type { Weights } from "../nn/scope.ts";
import { Random } from "../random.ts";
import type { TrainerSettings } from "./settings.ts";

export interface StoredWeights {
  learned: Weights;
  /** What is still the backbone's: all of it beside an adapter, else its word embeddings. */
  frozen: Weights;
  /** Whether storing rounded any weight, so that the model may score otherwise than it did in training. */
  rounded: boolean;
}

export interface Storing {
  precision: TrainerSettings["precision"];
  isAdapter: boolean;
  /** The weights that were int8 in the model that the run went on from. */
  wereInt8: readonly string[];
}

/** The model's weights with `best` in place of those that learn, in the precision that is stored. */
export function storedWeights(
  model: Model,
  best: ReadonlyMap<string, Float32Array>,
  { precision, isAdapter, wereInt8 }: Storing,
): StoredWeights {
  const [learned, frozen]: Weights[] = [new Map(), new Map()];
  const isBackbone = methodNamed(model.method).adapter?.isBackbone ?? ((name: string): boolean => !best.has(name));
  for (const [name, value] of model.weights) {
    const isFrozen = isAdapter ? isBackbone(name) : isWords(name.replace(/\.scales$/, ""));
    (isFrozen ? frozen : learned).set(name, { ...value, data: best.get(name) ?? value.data });
  }
  if (precision === "fp32") return { learned, frozen, rounded: false };
  const retrained = new Set(wereInt8.filter((name) => best.has(name)));
  const stored = { learned: toInt8(learned, retrained), frozen: toInt8(frozen) };
  if (precision === "compact") return { ...stored, learned: toBrainFloats(stored.learned), rounded: true };
  return { ...stored, rounded: stored.learned.size + stored.frozen.size > model.weights.size };
}

/**
 * Rounds the float matrices, such as an adapter's and an LSTM's, to bfloat16: the upper half of a float32. They go up or down
 * by seeded chance, so that the small moves of a short run are kept on average.
 */
export function toBrainFloats(weights: Weights): Weights {
  const result = new Map(weights);
  for (const [name, { shape, data }] of weights) {
    if (data instanceof Int8Array || shape.length < 2) continue;
    const chance = new Random(name);
    const bits = new Uint32Array(data.buffer, data.byteOffset, data.length).map(
      (one) => (one + chance.next() * 0x10000) & 0xffff0000,
    );
    result.set(name, { shape, data: new Float32Array(bits.buffer) });
  }
  return result;
}
