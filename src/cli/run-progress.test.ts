import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { sourcesOf } from "../sources/sources.ts";
import { estimatedTotal, progressLine } from "./run-progress.ts";

test("the line gives the rate, and the time left where the total is known", () => {
  expect(progressLine(1000, 30_000, 50)).toBe("1000 of about 30000, 50.0 a second, 10 min left");
  expect(progressLine(7, undefined, 0.25)).toBe("7 done, 0.25 a second");
});

test("files are counted ahead, and a pipe is left for the run", async () => {
  const folder = scratch({ "a.csv": "Title,Abstract\nA,Tea.\nB,Ice.\n", "b.txt": "Milk." });
  const files = ["a.csv", "b.txt"].map((name) => join(folder, name));
  const total = async (paths) =>
    estimatedTotal(await sourcesOf(paths), { annotations: "none" }, new AbortController().signal);
  expect([await total(files), await total([...files, "-"])]).toEqual([3, undefined]);
});
