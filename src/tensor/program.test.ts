import { describe, expect, it } from "vitest";
import { Random } from "../random.ts";
import * as t from "./operators.ts";
import { Program } from "./program.ts";
import { runtime } from "./runtime.ts";
import { floats, variable } from "./tensor.ts";

describe("Program", () => {
  it("runs natively, with the runtime's telemetry off", async () => {
    expect((await runtime()).nativeFailure).toBeUndefined();
    expect(process.env.ORT_DISABLE_TELEMETRY).toBe("1");
  });

  it("serves every size, and sees a variable change between runs", async () => {
    const x = floats("n");
    const factor = { shape: [1], data: Float32Array.of(2) };
    const program = await Program.compile({ x }, { y: t.mul(x, variable(factor)) });
    expect([...(await program.run({ n: 2 }, { x: Float32Array.of(1, 2) })).y]).toEqual([2, 4]);
    factor.data[0] = 10;
    expect([...(await program.run({ n: 3 }, { x: Float32Array.of(1, 2, 3) })).y]).toEqual([10, 20, 30]);
  });

  it("drops out at the given rate, by the random stream alone", async () => {
    const x = floats("n");
    const program = await Program.compile({ x }, { y: t.dropout(x, 0.2) });
    const run = async (n, seed) => (await program.run({ n }, { x: new Float32Array(n).fill(1) }, new Random(seed))).y;
    const first = await run(5000, 1);
    expect(new Set(first)).toEqual(new Set([0, 1.25]));
    expect(first.filter((value) => value === 0).length / 5000).toBeCloseTo(0.2, 1);
    expect(await run(5000, 2)).not.toEqual(first);
    await run(100_000, 3);
    expect(await run(5000, 1)).toEqual(first);
  });

  it("refuses shapes that do not fit, when the graph is built", () => {
    expect(() => t.add(floats("n", 2), floats("m", 2))).toThrow("Cannot broadcast [n,2] with [m,2]");
    expect(() => t.matmul(floats("n", 2), floats(3, 2))).toThrow("Cannot multiply");
    expect(() => t.reshape(floats("n", 2), ["n", 3])).toThrow("Cannot reshape");
  });
});
