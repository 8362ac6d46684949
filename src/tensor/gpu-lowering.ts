import type { Lowerings } from "./lowering.ts";
import { ELEMENT_TYPES } from "./onnx-file.ts";
import type { Shape } from "./shape.ts";
import type { Tensor } from "./tensor.ts";

/** A product with a side this short has too few cells to keep a GPU at work. */
const THIN = 32;

/** In place of the operators that the runtime's WebGPU provider lacks, and would hand back to the processor. */
export const GPU_LOWERINGS: Partial<Lowerings> = {
  matmul: (onnx, inputs, y) => {
    const { transposeA, transposeB, scale } = y.attributes;
    const batched = batchedShapes(y);
    const turned = [transposeA, transposeB].map((turn, side) => {
      const operand = batched ? onnx.node("Reshape", [inputs[side], onnx.list(batched[side])]) : inputs[side];
      const axes = [...(batched?.[side] ?? y.inputs[side].shape).keys()];
      const perm = [...axes.slice(0, -2), ...axes.slice(-2).reverse()];
      return turn ? onnx.node("Transpose", [operand], { perm }) : operand;
    });
    const parts = onnx.node("MatMul", turned);
    const whole = batched ? onnx.node("ReduceSum", [parts, onnx.list([0])], { keepdims: 0 }) : parts;
    return scale === 1 ? whole : onnx.node("Mul", [whole, onnx.value({ shape: [], data: Float32Array.of(scale) })]);
  },
  // The matrix keeps its rounding, so an adapter learns beside the very weights that it will run with. `x` is not rounded.
  int8Matmul: (onnx, [x, bias], { attributes: { matrix, scales } }) => {
    const whole = onnx.node("Cast", [onnx.value(matrix)], { to: ELEMENT_TYPES.float32 });
    const y = onnx.node("MatMul", [x, onnx.node("Mul", [whole, onnx.value({ shape: [scales.length], data: scales })])]);
    return bias ? onnx.node("Add", [y, bias]) : y;
  },
};

/** An adapter's gradient is a thin product over all the tokens of a batch. It is taken for each text, then summed. */
function batchedShapes({
  inputs,
  shape,
  attributes: { transposeA, transposeB },
}: Tensor<"matmul">): Shape[] | undefined {
  const isThin = shape.length === 2 && shape.some((dim) => typeof dim === "number" && dim <= THIN);
  if (!isThin || !transposeA || transposeB || inputs.some(({ op }) => op !== "reshape")) return undefined;
  const [a, b] = inputs.map((operand) => operand.inputs[0].shape);
  const isRowsOf = (before: Shape, side: number): boolean => before.length === 3 && before[2] === shape[side];
  return [a, b].every(isRowsOf) && a[0] === b[0] ? [a, b] : undefined;
}
