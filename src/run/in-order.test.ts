import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { inOrder } from "./in-order.ts";

const never = new Promise(() => {});

test("results keep the items' order, and the source is read only a window ahead", async () => {
  let read = 0;
  async function* numbers() {
    while (read < 30) yield read++;
  }
  const slowly = async (n) => {
    for (let wait = (n * 7) % 5; wait > 0; wait--) await turn();
    return n;
  };
  const results = [];
  for await (const n of inOrder(numbers(), slowly, () => 4)) {
    results.push(n);
    expect(read - results.length).toBeLessThanOrEqual(4);
  }
  expect(results).toEqual([...Array(30).keys()]);
});

test("the window may widen while the work goes on", async () => {
  let [window, busy, most] = [1, 0, 0];
  async function* numbers() {
    yield* Array(20).keys();
  }
  const work = async () => {
    most = Math.max(most, ++busy);
    await turn();
    busy--;
  };
  for await (const _ of inOrder(numbers(), work, () => window)) window = 5;
  expect(most).toBe(5);
});

test("a source that fails loses none of the results before the failure", async () => {
  async function* failing() {
    yield* [1, 2];
    throw new Error("cut");
  }
  const results = inOrder(failing(), turn, () => 4);
  expect([(await results.next()).value, (await results.next()).value]).toEqual([1, 2]);
  await expect(results.next()).rejects.toThrow("cut");
});

test("a source that stalls holds up neither a result nor an abort", async () => {
  async function* stalling() {
    yield 1;
    await never;
  }
  const stop = new AbortController();
  const results = inOrder(stalling(), turn, () => 4, stop.signal);
  expect((await results.next()).value).toBe(1);
  const waiting = results.next();
  stop.abort(new Error("enough"));
  await expect(waiting).rejects.toThrow("enough");
});
