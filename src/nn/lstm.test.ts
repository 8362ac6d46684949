import { expect, it } from "vitest";
import { greatestDifference, readExpected } from "../../scripts/reference/outputs.ts";
import { gradients } from "../tensor/gradients.ts";
import * as t from "../tensor/operators.ts";
import { Program } from "../tensor/program.ts";
import { floats } from "../tensor/tensor.ts";
import { biLstm } from "./lstm.ts";
import { Scope } from "./scope.ts";

const { tensors } = await readExpected("test/fixtures/lstm.safetensors");
const data = (name) => tensors.get(name).data;
const [batch, length, width] = tensors.get("x").shape;
const options = { hidden: 3, layers: 2 };
const x = floats("batch", "length", width);

it("has PyTorch's outputs and gradients on a padded batch", async () => {
  const scope = new Scope(tensors, { changes: () => true });
  const inputs = { x, present: floats("batch", "length"), probe: floats("batch", "length", 6) };
  const output = biLstm(scope, x, { ...options, present: inputs.present });
  const leaves = new Map([["x", x], ...scope.used]);
  const derived = gradients(t.sum(t.mul(output, inputs.probe)), [...leaves.values()]);
  const named = Object.fromEntries([...leaves.keys()].map((name, index) => [`gradient.${name}`, derived[index]]));
  const program = await Program.compile(inputs, { ...named, output });
  const found = await program.run({ batch, length }, { x: data("x"), present: data("present"), probe: data("probe") });

  expect(Object.keys(found)).toHaveLength(14);
  for (const [name, values] of Object.entries(found)) {
    expect(greatestDifference(values, data(name)), name).toBeLessThan(1e-5);
  }
});

it("gives a sequence by itself what it gives it in a padded batch", async () => {
  const program = await Program.compile({ x }, { output: biLstm(new Scope(tensors), x, options) });
  const { output } = await program.run({ batch: 1, length: 4 }, { x: data("x").subarray(0, 4 * width) });
  expect(greatestDifference(output, data("output").subarray(0, 4 * 6))).toBeLessThan(1e-5);
});
