import { expect, it } from "vitest";
import { Random } from "../random.ts";
import { GPU_LOWERINGS } from "./gpu-lowering.ts";
import { gradients } from "./gradients.ts";
import { lower } from "./lowering.ts";
import { encodeModel } from "./onnx-file.ts";
import * as t from "./operators.ts";
import { parcelsOf } from "./parcels.ts";
import { Program } from "./program.ts";
import { runtime } from "./runtime.ts";
import { constant, variable } from "./tensor.ts";

const random = new Random(1);
const value = (...shape) => ({
  shape,
  data: Float32Array.from({ length: shape.reduce((all, dim) => all * dim) }, () => random.normal() / 2),
});

/** The graph that a GPU would get, run on the processor. */
async function asForGpu(outputs) {
  const parcels = parcelsOf(outputs);
  const { graph, fed } = lower([parcels.output], { ...GPU_LOWERINGS, variable: parcels.variable });
  const ort = await runtime();
  const session = await ort.open(encodeModel(graph));
  expect([session.inputNames.length, session.outputNames.length]).toEqual([1, 1]);
  const [[name, { attributes }]] = fed;
  parcels.pack();
  const results = await session.run({ [name]: new ort.Tensor(attributes.value.data, attributes.value.shape) });
  return parcels.unpack(results[session.outputNames[0]].data, {});
}

it("gives a GPU a graph with the processor's loss and gradients", async () => {
  const matrix = { shape: [6, 6], data: Int8Array.from({ length: 36 }, () => random.below(127) - 63) };
  const scales = value(6).data.map((scale) => scale / 30);
  const unrounded = constant({
    shape: [6, 6],
    data: Float32Array.from(matrix.data, (one, at) => one * scales[at % 6]),
  });
  const x = constant(value(3, 5, 6));
  const adapters = [1, 2, 3, 4].map(() => [variable(value(6, 2)), variable(value(2, 6))]);
  const outputsWith = (frozen) => {
    const y = adapters.reduce((h, [down, up]) => t.add(frozen(h), t.matmul(t.matmul(h, down, { scale: 0.5 }), up)), x);
    const loss = t.sum(t.matmul(y, x, { transposeB: true, scale: 0.1 }));
    return [loss, ...gradients(loss, adapters.flat())];
  };

  const program = await Program.compile({}, { ...outputsWith((h) => t.matmul(h, unrounded)) });
  const expected = Object.values(await program.run({}, {}));
  const found = await asForGpu(outputsWith((h) => t.int8Matmul(h, matrix, scales)));
  expect(found.map((part) => [...part])).toEqual(
    expected.map((part) => [...part].map((one) => expect.closeTo(one, 3))),
  );
});
