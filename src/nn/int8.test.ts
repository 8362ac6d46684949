import { expect, it } from "vitest";
import { Random } from "../random.ts";
import { Program } from "../tensor/program.ts";
import { floats } from "../tensor/tensor.ts";
import { toFloat32, toInt8, wordLookup } from "./int8.ts";
import { linear } from "./layers.ts";
import { Scope } from "./scope.ts";

const random = new Random(1);
const normal = (...shape) => ({
  shape,
  data: new Float32Array(shape.reduce((a, b) => a * b)).map(() => random.normal()),
});
const error = (found, wanted) => Math.hypot(...found.map((value, i) => value - wanted[i])) / Math.hypot(...wanted);
const weights = new Map([
  ["wide.matrix", normal(64, 80)],
  ["wide.bias", normal(80)],
  ["narrow.matrix", normal(64, 3)],
  ["encoder.words.table", normal(5, 8)],
]);

it("keeps wide matrices within 7 bits, and leaves the rest", () => {
  const rounded = toInt8(weights);
  expect(Math.max(...rounded.get("wide.matrix").data.map(Math.abs))).toBe(63);
  expect(rounded.get("narrow.matrix")).toBe(weights.get("narrow.matrix"));
  const back = toFloat32(rounded);
  expect([...back.keys()]).toEqual([...weights.keys()]);
  expect(error(back.get("wide.matrix").data, weights.get("wide.matrix").data)).toBeLessThan(0.02);
});

it("gives nearly the same layer and the same words", async () => {
  const x = floats(4, 64);
  const layer = (held) => linear(new Scope(held).at("wide"), x, 80);
  const outputs = { exact: layer(weights), rounded: layer(toInt8(weights)) };
  expect(outputs.rounded.op).toBe("int8Matmul");
  const { exact, rounded } = await (await Program.compile({ x }, outputs)).run({}, { x: normal(4, 64).data });
  expect(error(rounded, exact)).toBeLessThan(0.03);

  const words = (held) => wordLookup(held, "encoder.words.table", [5, 8])([4, 0]);
  expect(words(weights).slice(8)).toEqual(weights.get("encoder.words.table").data.slice(0, 8));
  expect(error(words(toInt8(weights)), words(weights))).toBeLessThan(0.01);
});
