import { broadcast, type Dim, fixedLength, product, type Shape, sameShape } from "./shape.ts";
import { constant, node, type Tensor, type Value } from "./tensor.ts";

function binary(op: "add" | "sub" | "mul" | "div" | "equal"): (a: Tensor, b: Tensor | number) => Tensor {
  return (a, b) => {
    const right = typeof b === "number" ? constant(b) : b;
    return node(op, [a, right], broadcast(a.shape, right.shape), {});
  };
}

function unary(
  op: "exp" | "sqrt" | "erf" | "gelu" | "relu" | "sigmoid" | "tanh" | "detach" | "softmax" | "logSoftmax",
) {
  return (x: Tensor): Tensor => node(op, [x], x.shape, {});
}

export const add = binary("add");
export const sub = binary("sub");
export const mul = binary("mul");
export const div = binary("div");
/** 1 where the two are equal, else 0. */
export const equal = binary("equal");

export const exp = unary("exp");
export const sqrt = unary("sqrt");
export const erf = unary("erf");
export const gelu = unary("gelu");
export const relu = unary("relu");
export const sigmoid = unary("sigmoid");
export const tanh = unary("tanh");
/** The same numbers, but no gradient flows back through them. */
export const detach = unary("detach");
/** Over the last axis. */
export const softmax = unary("softmax");
/** Over the last axis. */
export const logSoftmax = unary("logSoftmax");

export function addAll(first: Tensor, ...rest: Tensor[]): Tensor {
  return rest.reduce(add, first);
}

/** Zeroes each number with probability `rate`, and scales the others to keep the mean. */
export function dropout(x: Tensor, rate: number): Tensor {
  return rate === 0 ? x : mul(x, node("dropoutMask", [], x.shape, { rate }));
}

/** Over the last axis. */
export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number): Tensor {
  return node("layerNorm", [x, gain, bias], x.shape, { epsilon });
}

/** The summed axes stay, with length 1. By default all are summed. */
export function sum(x: Tensor, axes: readonly number[] = [...x.shape.keys()]): Tensor {
  if (axes.length === 0) return x;
  const summed = axes.map((axis) => fromStart(x, axis));
  const shape = x.shape.map((dim, axis) => (summed.includes(axis) ? 1 : dim));
  return node("sum", [x], shape, { axes: summed });
}

/** The axis stays, with length 1. */
export function max(x: Tensor, axis: number): Tensor {
  return node("max", [x], x.shape.with(axis, 1), { axis: fromStart(x, axis) });
}

/** `scale` times the product over the last two axes. The axes before those broadcast. */
export function matmul(a: Tensor, b: Tensor, { transposeA = false, transposeB = false, scale = 1 } = {}): Tensor {
  const [rows, inner] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const [other, columns] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
  if (inner !== other) throw new RangeError(`Cannot multiply [${a.shape}] by [${b.shape}]`);
  const batch = broadcast(a.shape.slice(0, -2), b.shape.slice(0, -2));
  return node("matmul", [a, b], [...batch, rows, columns], { transposeA, transposeB, scale });
}

/**
 * `x` times a frozen int8 matrix whose columns have the given scales, plus a bias. All of `x` is rounded to 8 bits on
 * one scale, so a row's result depends on the other rows: never put two documents in one call. With `byRow`, each row
 * is brought to one size first, so that a few great numbers do not round all the other rows away. The grid is still
 * fitted to all those rows together. With `fixedGrid` as well it spans -1 to 1: up to twice as coarse, but no row sways another.
 */
export function int8Matmul(
  x: Tensor,
  matrix: Value<Int8Array>,
  scales: Float32Array,
  bias?: Tensor,
  { byRow = false, fixedGrid = false } = {},
): Tensor {
  const [inner, columns] = matrix.shape;
  if (x.shape.at(-1) !== inner) throw new RangeError(`Cannot multiply [${x.shape}] by [${matrix.shape}]`);
  return node("int8Matmul", bias ? [x, bias] : [x], x.shape.with(-1, columns), { matrix, scales, byRow, fixedGrid });
}

export function reshape(x: Tensor, shape: Shape): Tensor {
  if (product(shape) !== product(x.shape)) throw new RangeError(`Cannot reshape [${x.shape}] to [${shape}]`);
  return sameShape(shape, x.shape) ? x : node("reshape", [x], shape, {});
}

/** Merges all axes but the last. */
export function rows(x: Tensor): Tensor {
  return reshape(x, [product(x.shape.slice(0, -1)), ...x.shape.slice(-1)]);
}

export function expand(x: Tensor, shape: Shape): Tensor {
  return sameShape(shape, x.shape) ? x : node("expand", [x], broadcast(x.shape, shape), {});
}

export function transpose(x: Tensor, order: readonly number[]): Tensor {
  const shape = order.map((axis) => x.shape[axis]);
  return node("transpose", [x], shape, { order });
}

/** To join along named dimensions, give their sum a `name`. Only a join of fixed lengths has a gradient. */
export function concat(parts: readonly Tensor[], axis: number, name?: string): Tensor {
  const length = name ?? parts.reduce((all, part) => all + fixedLength(part.shape, axis), 0);
  return node("concat", parts, parts[0].shape.with(axis, length), { axis: fromStart(parts[0], axis) });
}

export function slice(x: Tensor, axis: number, start: number, length: number): Tensor {
  return node("slice", [x], x.shape.with(axis, length), { axis: fromStart(x, axis), start });
}

/** Sets `x` at `start` among zeros, on an axis of the given length. */
export function pad(x: Tensor, axis: number, start: number, length: number): Tensor {
  return node("pad", [x], x.shape.with(axis, length), { axis: fromStart(x, axis), start });
}

/** The rows of `table` that `picks` names. Its gradient is a one-hot product, so keep a learned table short. */
export function gather(table: Tensor, picks: Tensor): Tensor {
  return node("gather", [table, picks], [...picks.shape, ...table.shape.slice(1)], {});
}

export function oneHot(picks: Tensor, classes: Dim): Tensor {
  return node("oneHot", [picks], [...picks.shape, classes], {});
}

function fromStart(x: Tensor, axis: number): number {
  return axis < 0 ? axis + x.shape.length : axis;
}
