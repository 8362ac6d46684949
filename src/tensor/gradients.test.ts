import { describe, expect, it } from "vitest";
import { Random } from "../random.ts";
import { gradients } from "./gradients.ts";
import * as t from "./operators.ts";
import { Program } from "./program.ts";
import { lengthOf, product } from "./shape.ts";
import { floats, indices, inOrder } from "./tensor.ts";

const sizes = { n: 3, m: 4 };
const picks = indices("m");
const picked = Int32Array.of(2, 0, 2, 2);
const positive = (x) => t.add(t.mul(x, x), 0.5);

/** The gradient of a random mix of the outputs of `apply`, and the same from central differences. */
async function bothGradients(shapes, apply, step = 0.01) {
  const random = new Random(7);
  // Numbers well apart and away from zero, so that a step does not cross a corner of max or relu.
  const draw = (shape) => {
    const grid = Array.from({ length: lengthOf(product(shape), sizes) }, (_, i) => (0.1 + 0.04 * i) * (-1) ** i);
    return Float32Array.from(random.shuffled(grid));
  };
  const operands = shapes.map((shape) => floats(...shape));
  const y = apply(...operands);
  const probe = floats(...y.shape);
  const loss = t.sum(t.mul(y, probe));
  const found = gradients(loss, operands);
  expect(found.map(({ shape }) => shape)).toEqual(shapes);

  const program = await Program.compile({ ...operands, probe, picks }, { ...found, loss });
  const feeds = { ...shapes.map(draw), probe: draw(y.shape), picks: picked };
  const run = () => program.run(sizes, feeds, new Random(1));
  const result = await run();
  const measured = [];
  for (const index of shapes.keys()) {
    for (const [at, value] of feeds[index].entries()) {
      feeds[index][at] = value + step;
      const above = (await run()).loss[0];
      feeds[index][at] = value - step;
      measured.push((above - (await run()).loss[0]) / (2 * step));
      feeds[index][at] = value;
    }
  }
  return { derived: shapes.flatMap((_, index) => [...result[index]]), measured };
}

function relativeError({ derived, measured }) {
  return Math.hypot(...derived.map((value, i) => value - measured[i])) / Math.hypot(...measured);
}

// biome-ignore format: a table
const cases = [
  ["add, broadcast both ways", [["n", 1, 2], ["m", 1]], t.add],
  ["sub", [["n", 2], [2]], t.sub],
  ["mul", [["n", "m"], ["n", 1]], t.mul],
  ["div", [["n", "m"], ["m"]], (a, b) => t.div(a, positive(b))],
  ["a tensor used twice", [["n"]], (x) => t.add(t.mul(x, x), x)],
  ["exp", [["n", 2]], t.exp],
  ["sqrt", [["n", 2]], (x) => t.sqrt(positive(x))],
  ["erf", [["n", "m"]], (x) => t.erf(t.mul(x, 3))],
  ["gelu", [["n", "m"]], (x) => t.gelu(t.mul(x, 4))],
  ["relu", [["n", "m"]], t.relu],
  ["sigmoid", [["n", "m"]], (x) => t.sigmoid(t.mul(x, 3))],
  ["tanh", [["n", "m"]], (x) => t.tanh(t.mul(x, 3))],
  ["dropout", [["n", "m"]], (x) => t.dropout(x, 0.4)],
  ["softmax", [["n", "m"]], (x) => t.softmax(t.mul(x, 3))],
  ["logSoftmax", [["n", "m"]], t.logSoftmax],
  ["layerNorm", [[2, "n", 5], [5], [5]], (x, gain, bias) => t.layerNorm(x, gain, bias, 1e-3)],
  ["sum", [["n", "m", 2]], (x) => t.sum(x, [0, -1])],
  ["max", [["n", "m", 2]], (x) => t.max(x, 1)],
  ["max with ties", [["n", 1]], (x) => t.max(t.expand(x, ["n", "m"]), 1)],
  ["matmul", [[2, "n", 2], [2, 2, "m"]], (a, b) => t.matmul(a, b, { scale: 0.5 })],
  ["matmul by a shared matrix", [[2, "n", 2], [2, "m"]], t.matmul],
  ["matmul by a shared, transposed matrix", [[2, "n", 2], ["m", 2]], (a, b) => t.matmul(a, b, { transposeB: true })],
  ["matmul of a shared matrix", [["n", 2], [2, 2, "m"]], t.matmul],
  ["matmul, first transposed", [[2, 2, "n"], [2, "m"]], (a, b) => t.matmul(a, b, { transposeA: true })],
  ["matmul, both transposed", [[2, "n"], ["m", 2]], (a, b) => t.matmul(a, b, { transposeA: true, transposeB: true })],
  ["reshape", [["n", "m", 2]], (x) => t.reshape(x, ["2*n", "m"])],
  ["expand", [[1, "m"]], (x) => t.expand(x, [2, "n", "m"])],
  ["transpose", [["n", "m", 2]], (x) => t.transpose(x, [1, 2, 0])],
  ["concat", [["n", 2], ["n", 3]], (a, b) => t.concat([a, b, a], -1)],
  ["slice", [["n", 5]], (x) => t.slice(x, 1, 1, 3)],
  ["pad", [[2, "n"]], (x) => t.pad(x, 0, 1, 5)],
  ["gather, with repeated rows", [["n", 2, 2]], (table) => t.gather(table, picks)],
];

describe("gradients", () => {
  it.each(cases)("match finite differences for %s", async (_, shapes, apply) => {
    expect(relativeError(await bothGradients(shapes, apply))).toBeLessThan(2e-3);
  });

  it.each([false, true])(
    "match finite differences for int8Matmul (byRow: %s), to within its rounding",
    async (byRow) => {
      const matrix = { shape: [3, 2], data: Int8Array.of(63, -20, 5, 63, -41, 17) };
      const apply = (x, bias) => t.int8Matmul(x, matrix, Float32Array.of(0.01, 0.03), bias, { byRow });
      expect(relativeError(await bothGradients([["m", 3], [2]], apply, 0.5))).toBeLessThan(0.03);
    },
  );

  it("do not flow through detach, equal or oneHot", async () => {
    const x = floats("m");
    const loss = t.addAll(t.mul(x, t.detach(x)), t.equal(x, 2), t.reshape(t.sum(t.oneHot(picks, 3), [1]), ["m"]));
    const program = await Program.compile({ x, picks }, { dx: gradients(loss, [x])[0] });
    const { dx } = await program.run(sizes, { x: Float32Array.of(1, 2, 3, 4), picks: picked });
    expect([...dx]).toEqual([1, 2, 3, 4]);
  });

  it("are zero at a leaf that the loss does not use", async () => {
    const [x, unused] = [floats(2), floats("n")];
    const program = await Program.compile({ x }, { found: gradients(x, [unused])[0] });
    expect([...(await program.run(sizes, { x: new Float32Array(2) })).found]).toEqual([0, 0, 0]);
  });

  it("lose no update when 20,000 rows of a gather are the same row", async () => {
    const [table, many] = [floats(2, 1), indices("many")];
    const [found] = gradients(t.gather(table, many), [table]);
    const program = await Program.compile({ many }, { found });
    expect([...(await program.run({ many: 20_000 }, { many: new Int32Array(20_000) })).found]).toEqual([20_000, 0]);
  });

  it("are built for a chain too deep for the call stack", () => {
    const x = floats(1);
    const deep = Array.from({ length: 20_000 }).reduce(t.exp, x);
    expect(inOrder(gradients(deep, [x])).filter(({ op }) => op === "mul")).toHaveLength(20_000);
  });
});
