import type { Lowerings } from "./lowering.ts";
import { concat, reshape } from "./operators.ts";
import { lengthOf, product, type Sizes } from "./shape.ts";
import { inOrder, is, type Tensor, variable } from "./tensor.ts";

/** A GPU's kernel can read few buffers. */
const JOINED_AT_ONCE = 6;

/**
 * A program's variables as one array, and its outputs as another. Each array that goes to or from a GPU costs the driver
 * a millisecond, and an adapter has hundreds.
 */
export interface Parcels {
  output: Tensor;
  /** Reads a variable from its place in the array. */
  variable: Lowerings["variable"];
  /** Copies the variables into the array, as they now are. */
  pack(): void;
  unpack(output: Float32Array, sizes: Sizes): Float32Array[];
}

export function parcelsOf(outputs: readonly Tensor[]): Parcels {
  const starts = new Map<Tensor<"variable">, number>();
  let length = 0;
  for (const tensor of inOrder(outputs)) {
    if (!is(tensor, "variable")) continue;
    starts.set(tensor, length);
    length += tensor.attributes.value.data.length;
  }
  const data = new Float32Array(length);
  let whole: string | undefined;
  return {
    output: joined(outputs.map((tensor) => reshape(tensor, [product(tensor.shape)]))),
    variable(onnx, _, y) {
      whole ??= onnx.input(variable({ shape: [length], data }));
      const start = starts.get(y) ?? 0;
      const part = onnx.node("Slice", [whole, onnx.list([start]), onnx.list([start + y.attributes.value.data.length])]);
      return onnx.node("Reshape", [part, onnx.list(y.shape)]);
    },
    pack() {
      for (const [{ attributes }, start] of starts) data.set(attributes.value.data, start);
    },
    unpack(output, sizes) {
      let end = 0;
      return outputs.map(({ shape }) => {
        const start = end;
        end += lengthOf(product(shape), sizes);
        return output.subarray(start, end);
      });
    },
  };
}

function joined(parts: readonly Tensor[], name = "outputs"): Tensor {
  if (parts.length <= JOINED_AT_ONCE) return concat(parts, 0, name);
  const half = parts.length >> 1;
  return concat([joined(parts.slice(0, half), `${name}0`), joined(parts.slice(half), `${name}1`)], 0, name);
}
