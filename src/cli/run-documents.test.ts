import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { runDocuments } from "./run-documents.ts";

test("a record on which the work fails keeps its row, and each kind of record is counted", async () => {
  const folder = scratch({ "a.csv": "Title,Abstract\nTea,Tea helps.\nIce,Ice breaks it.\nTee,Tee hilft.\nMilk,\n" });
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    stderr.mockRestore();
    process.exitCode = 0;
  });
  const work = async (document) => {
    if (document.meta.title === "Ice") throw new RangeError("out of memory");
    return document.meta.title === "Tee" ? { ...document, flags: ["not-english"] } : document;
  };
  const out = join(folder, "out.json");
  await runDocuments(
    [join(folder, "a.csv")],
    { out },
    { annotations: "none", mining: { start: async () => ({ window: () => 2, mine: work }) } },
  );

  const flags = JSON.parse(readFileSync(out, "utf8")).map((document) => document.flags);
  expect(flags).toEqual([undefined, ["failed"], ["not-english"], ["no-abstract"]]);
  expect(stderr.mock.calls.flat()).toEqual([
    expect.stringMatching(/^error: .*a.csv, a-2: could not be mined \(out of memory\)/),
    expect.stringMatching(/^warning: .*a.csv, a-3: not in English/),
    "4 read, 1 mined, 1 without abstract, 1 not in English, 0 duplicates, 1 failed\n",
  ]);
  expect(process.exitCode).toBe(1);
});
