import type { Shape } from "./shape.ts";

/** Numbers in memory, in row-major order. */
export interface Value<Data = Float32Array | Int8Array> {
  shape: number[];
  data: Data;
}

type None = Record<never, never>;

/** Every operator, with what it needs besides its inputs. Gradients and ONNX lowering are tables over these keys. */
export interface Attributes {
  input: None;
  constant: { value: Value };
  variable: { value: Value<Float32Array> };
  dropoutMask: { rate: number };
  add: None;
  sub: None;
  mul: None;
  div: None;
  equal: None;
  exp: None;
  sqrt: None;
  erf: None;
  gelu: None;
  relu: None;
  sigmoid: None;
  tanh: None;
  detach: None;
  softmax: None;
  logSoftmax: None;
  layerNorm: { epsilon: number };
  sum: { axes: readonly number[] };
  max: { axis: number };
  matmul: { transposeA: boolean; transposeB: boolean; scale: number };
  int8Matmul: { matrix: Value<Int8Array>; scales: Float32Array; byRow: boolean; fixedGrid: boolean };
  reshape: None;
  expand: None;
  transpose: { order: readonly number[] };
  concat: { axis: number };
  slice: { axis: number; start: number };
  pad: { axis: number; start: number };
  gather: None;
  oneHot: None;
  scan: Record<"states" | "rows" | "shared" | "results", readonly Tensor[]> & { reverse: boolean };
  withGradient: { rule: (g: Tensor) => Tensor[] };
}

export type Operator = keyof Attributes;

/** A node of a computation. It holds no numbers: a Program computes them. */
export interface Tensor<Op extends Operator = Operator> {
  readonly op: Op;
  readonly inputs: readonly Tensor[];
  readonly attributes: Attributes[Op];
  readonly shape: Shape;
  readonly type: "float32" | "int32";
}

export function node<Op extends Operator>(
  op: Op,
  inputs: readonly Tensor[],
  shape: Shape,
  attributes: Attributes[Op],
): Tensor<Op> {
  return { op, inputs, attributes, shape, type: "float32" };
}

export function is<Op extends Operator>(tensor: Tensor, op: Op): tensor is Tensor<Op> {
  return tensor.op === op;
}

/** Numbers that are fed at each run. */
export function floats(...shape: Shape): Tensor {
  return node("input", [], shape, {});
}

/** Row numbers that are fed at each run. */
export function indices(...shape: Shape): Tensor {
  return { ...floats(...shape), type: "int32" };
}

/** Numbers that are copied into the program, where the runtime can pack them for speed. */
export function constant(value: Value<Float32Array> | number): Tensor {
  const held = typeof value === "number" ? { shape: [], data: Float32Array.of(value) } : value;
  return node("constant", [], held.shape, { value: held });
}

/** Numbers that are read in place at each run, so that an optimiser can change them between runs. */
export function variable(value: Value<Float32Array>): Tensor {
  return node("variable", [], value.shape, { value });
}

/** All that the outputs depend on, each tensor after its inputs. */
export function inOrder(outputs: readonly Tensor[]): Tensor[] {
  const done = new Set<Tensor>();
  const stack = outputs.toReversed();
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const waiting = top.inputs.find((input) => !done.has(input));
    if (waiting) stack.push(waiting);
    else {
      done.add(top);
      stack.pop();
    }
  }
  return [...done];
}
