import { describe, expect, it } from "vitest";
import { greatestDifference } from "../../scripts/reference/outputs.ts";
import { Random } from "../random.ts";
import { gradients } from "../tensor/gradients.ts";
import * as t from "../tensor/operators.ts";
import { Program } from "../tensor/program.ts";
import { constant } from "../tensor/tensor.ts";
import { toFloat32, toInt8 } from "./int8.ts";
import { isAdapter, linear } from "./layers.ts";
import { Scope } from "./scope.ts";

const [ROWS, WIDTH] = [3, 64];
const adapter = { rank: 2, alpha: 6 };
const draw = (name, ...shape) => {
  const random = new Random(name);
  return { shape, data: new Float32Array(shape.reduce((all, dim) => all * dim)).map(() => 0.3 * random.normal()) };
};
const [x, probe] = [draw("x", ROWS, WIDTH), draw("probe", ROWS, WIDTH)];
const int8 = toInt8(new Map(Object.entries({ "a.matrix": draw("W", WIDTH, WIDTH), "a.bias": draw("b", WIDTH) })));
const layer = (scope, input = x) => linear(scope.at("a"), constant(input), WIDTH);
const learning = (weights) => new Scope(weights, { training: { seed: 1 }, changes: isAdapter });
const run = async (outputs) => (await Program.compile({}, outputs)).run({}, {}, new Random(1));

describe.each([
  ["int8", int8],
  ["float32", toFloat32(int8)],
])("an adapter on a matrix in %s", (_, frozen) => {
  const [down, up] = [draw("A", WIDTH, 2), draw("B", 2, WIDTH)];
  const trained = new Map([...frozen, ["a.loraDown", down], ["a.loraUp", up]]);

  it("changes nothing at first", async () => {
    const weights = new Map(frozen);
    const found = await run({ adapted: layer(learning(weights).adapted(adapter)), plain: layer(new Scope(frozen)) });
    expect(found.adapted).toEqual(found.plain);
    expect([...weights.keys()].filter(isAdapter)).toEqual(["a.loraDown", "a.loraUp"]);
    expect(weights.get("a.loraDown").data).not.toContain(0);
  });

  it("adds (alpha / rank) x A B, and drops from its own input only in training", async () => {
    const dropping = { ...adapter, dropout: 0.5 };
    const added = t.mul(t.matmul(constant(x), t.matmul(constant(down), constant(up))), 3);
    const { expected, used, inTraining } = await run({
      expected: t.add(layer(new Scope(frozen)), added),
      used: layer(new Scope(trained).adapted(dropping)),
      inTraining: layer(learning(trained).adapted(dropping)),
    });
    expect(greatestDifference(used, expected)).toBeLessThan(1e-5);
    expect(greatestDifference(inTraining, expected)).toBeGreaterThan(0.1);
  });

  it("has gradients that match finite differences", async () => {
    const scope = learning(trained).adapted(adapter);
    const loss = t.sum(t.mul(layer(scope), constant(probe)));
    const [dDown, dUp] = gradients(loss, [scope.used.get("a.loraDown"), scope.used.get("a.loraUp")]);
    const program = await Program.compile({}, { loss, dDown, dUp });
    const found = await program.run({}, {});
    for (const [name, { data }] of Object.entries({ dDown: down, dUp: up })) {
      // The loss is linear in each factor, so a whole step measures the slope exactly.
      for (const at of [0, 37, 127]) {
        const before = data[at];
        data[at] += 1;
        expect((await program.run({}, {})).loss[0] - found.loss[0]).toBeCloseTo(found[name][at], 3);
        data[at] = before;
      }
    }
  });
});

describe("a linear layer in int8", () => {
  it("keeps small rows and a row of zeros beside a great number, if each has its own scale", async () => {
    const uneven = {
      ...x,
      data: x.data
        .slice()
        .fill(0, WIDTH, 2 * WIDTH)
        .with(0, 300),
    };
    const found = await run({
      exact: layer(new Scope(toFloat32(int8)), uneven),
      together: layer(new Scope(int8), uneven),
      byRow: layer(new Scope(int8, { byRow: true }), uneven),
    });
    const error = (y) => greatestDifference(y.subarray(WIDTH), found.exact.subarray(WIDTH));
    expect(error(found.byRow)).toBeLessThan(0.03);
    expect(error(found.together)).toBeGreaterThan(0.5);
  });
});
