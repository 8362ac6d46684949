import { Random } from "../random.ts";
import type { Value } from "../tensor/tensor.ts";
import { stored, type Weights } from "./scope.ts";

/** Narrower matrices cost little time or space, and are the ones that give scores or read raw features. */
const NARROWEST = 64;

/**
 * Rounds the wide matrices and the word embeddings to int8. A matrix has a scale for each output and keeps within
 * 7 bits, since x86 without VNNI saturates on 8. Word embeddings are only looked up: 8 bits, and a scale for each word.
 *
 * `retrained` names the weights that were int8 before they learned some more. Most of their numbers have moved by less than half
 * a step, and the nearest step would undo that. They go up or down by seeded chance instead, which keeps the move on average.
 */
export function toInt8(weights: Weights, retrained: ReadonlySet<string> = new Set()): Weights {
  const result: Weights = new Map();
  for (const [name, value] of weights) {
    const wide = name.endsWith(".matrix") && Math.min(...value.shape) >= NARROWEST;
    if (value.data instanceof Int8Array || !(wide || isWords(name))) {
      result.set(name, value);
      continue;
    }
    const chance = retrained.has(name) ? new Random(name) : undefined;
    const { data, scales } = rounded({ ...value, data: value.data }, isWords(name), chance);
    result.set(name, { shape: value.shape, data }).set(`${name}.scales`, { shape: [scales.length], data: scales });
  }
  return result;
}

function rounded(
  { shape: [rows, columns], data: floats }: Value<Float32Array>,
  byRow: boolean,
  chance?: Random,
): { data: Int8Array; scales: Float32Array } {
  const greatest = new Float32Array(byRow ? rows : columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      const scale = byRow ? row : column;
      greatest[scale] = Math.max(greatest[scale], Math.abs(floats[at]));
    }
  }
  const scales = greatest.map((size) => size / (byRow ? 127 : 63));
  const data = new Int8Array(floats.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++)
      data[at] = Math.floor(floats[at] / (scales[byRow ? row : column] || 1) + (chance?.next() ?? 0.5));
  }
  return { data, scales };
}

/** The float weights that int8 ones stand for. */
export function toFloat32(weights: Weights): Weights {
  const result = new Map(weights);
  for (const [name, value] of weights) {
    if (!(value.data instanceof Int8Array)) continue;
    const scales = stored(weights, `${name}.scales`, [value.shape[isWords(name) ? 0 : 1]], Float32Array);
    const [[rows, columns], byRow] = [value.shape, isWords(name)];
    const data = new Float32Array(value.data);
    for (let row = 0, at = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, at++) data[at] *= scales[byRow ? row : column];
    }
    result.set(name, { shape: value.shape, data }).delete(`${name}.scales`);
  }
  return result;
}

/** Whether a weight is the word embeddings, which training leaves as they are. */
export function isWords(name: string): boolean {
  return name.endsWith(".words.table");
}

/** Looks up word embeddings, in int8 or not: from ids to [ids, width]. */
export function wordLookup(weights: Weights, name: string, shape: number[]): (ids: ArrayLike<number>) => Float32Array {
  const [count, width] = shape;
  const int8 = weights.get(name)?.data instanceof Int8Array;
  const data = int8 ? stored(weights, name, shape, Int8Array) : stored(weights, name, shape, Float32Array);
  const scales = int8 ? stored(weights, `${name}.scales`, [count], Float32Array) : undefined;
  return (ids) => {
    const vectors = new Float32Array(ids.length * width);
    for (let row = 0; row < ids.length; row++) {
      const scale = scales?.[ids[row]] ?? 1;
      const from = ids[row] * width;
      for (let column = 0; column < width; column++) vectors[row * width + column] = data[from + column] * scale;
    }
    return vectors;
  };
}
