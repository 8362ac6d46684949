import type { Lowerings } from "./lowering.ts";
import { ELEMENT_TYPES } from "./onnx-file.ts";

/** In place of the operators that the runtime's WebGPU provider lacks, and would hand back to the processor. */
export const GPU_LOWERINGS: Partial<Lowerings> = {
  matmul: (onnx, inputs, { inputs: operands, attributes: { transposeA, transposeB, scale } }) => {
    const turned = [transposeA, transposeB].map((turn, side) => {
      const axes = [...operands[side].shape.keys()];
      const perm = [...axes.slice(0, -2), ...axes.slice(-2).reverse()];
      return turn ? onnx.node("Transpose", [inputs[side]], { perm }) : inputs[side];
    });
    if (scale !== 1) turned[0] = onnx.node("Mul", [turned[0], onnx.value({ shape: [], data: Float32Array.of(scale) })]);
    return onnx.node("MatMul", turned);
  },
  // The matrix keeps its rounding, so an adapter learns beside the very weights that it will run with. `x` is not rounded.
  int8Matmul: (onnx, [x, bias], { attributes: { matrix, scales } }) => {
    const whole = onnx.node("Cast", [onnx.value(matrix)], { to: ELEMENT_TYPES.float32 });
    const y = onnx.node("MatMul", [x, onnx.node("Mul", [whole, onnx.value({ shape: [scales.length], data: scales })])]);
    return bias ? onnx.node("Add", [y, bias]) : y;
  },
};
