import * as t from "../tensor/operators.ts";
import { fixedLength } from "../tensor/shape.ts";
import type { Tensor } from "../tensor/tensor.ts";
import type { Adapter, Initialiser, Scope } from "./scope.ts";

/** Added to a score, it takes that choice out of a softmax. It is finite, so a row with no choice left is not NaN. */
export const BLOCKED = -1e4;

/** [steps, steps]: lets each step of a decoder see itself and those before it. */
export function causalMask(steps: number): Float32Array {
  return Float32Array.from({ length: steps * steps }, (_, at) => (at % steps > at / steps ? BLOCKED : 0));
}

/** `x` [..., inputs] times a matrix [inputs, outputs], plus a bias. It runs in int8 if the matrix is held so. */
export function linear(scope: Scope, x: Tensor, outputs: number): Tensor {
  const y = affine(scope, x, outputs);
  const { adapter } = scope.mode;
  return adapter ? t.add(y, lowRank(scope, x, outputs, adapter)) : y;
}

function affine(scope: Scope, x: Tensor, outputs: number): Tensor {
  const shape = [fixedLength(x.shape, -1), outputs];
  const bias = scope.weight("bias", [outputs], () => 0);
  const int8 = scope.int8("matrix", shape);
  if (int8) return t.int8Matmul(x, int8.matrix, int8.scales, bias, scope.mode);
  return t.add(t.matmul(x, scope.weight("matrix", shape, uniform(shape[0]))), bias);
}

/** (alpha / rank) x A B. B starts at zero, so a new adapter changes nothing. */
function lowRank(scope: Scope, x: Tensor, outputs: number, { rank, alpha, dropout = 0 }: Adapter): Tensor {
  const inputs = fixedLength(x.shape, -1);
  const down = scope.weight("loraDown", [inputs, rank], uniform(inputs));
  const up = scope.weight("loraUp", [rank, outputs], () => 0);
  return t.matmul(t.matmul(scope.dropout(x, dropout), down, { scale: alpha / rank }), up);
}

/** Whether a weight belongs to an adapter, and not to the layer that it adapts. */
export function isAdapter(name: string): boolean {
  return name.endsWith(".loraDown") || name.endsWith(".loraUp");
}

export function uniform(inputs: number): Initialiser {
  return (random) => (2 * random.next() - 1) / Math.sqrt(inputs);
}

/** A learned vector for each of `count` things. It is never rounded to int8. */
export function table(scope: Scope, count: number, width: number): Tensor {
  return scope.weight("table", [count, width], (random) => 0.2 * random.normal());
}

/** The sum of a learned vector for each feature, times the feature's value: [..., features] to [..., width]. */
export function embedFeatures(scope: Scope, features: Tensor, width: number): Tensor {
  return t.matmul(features, table(scope, fixedLength(features.shape, -1), width));
}

export function layerNorm(scope: Scope, x: Tensor, epsilon = 1e-5): Tensor {
  const shape = [fixedLength(x.shape, -1)];
  const gain = scope.weight("gain", shape, () => 1);
  const bias = scope.weight("bias", shape, () => 0);
  return t.layerNorm(x, gain, bias, epsilon);
}

/** Two linear layers with a GELU between them, back to the width of `x`. */
export function feedForward(scope: Scope, x: Tensor, inner: number, dropout = 0): Tensor {
  const wide = scope.dropout(t.gelu(linear(scope.at("up"), x, inner)), dropout);
  return linear(scope.at("down"), wide, fixedLength(x.shape, -1));
}

/** -Σ targets log softmax(scores). A target is 0, or the weight that its class has in the loss. */
export function crossEntropy(scores: Tensor, targets: Tensor): Tensor {
  return t.mul(t.reshape(t.sum(t.mul(t.logSoftmax(scores), targets)), []), -1);
}
