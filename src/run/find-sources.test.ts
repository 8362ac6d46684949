import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { ArgmineError } from "../errors.ts";
import { Notices } from "../io/notices.ts";
import { readSources } from "../sources/read-sources.ts";
import { findSources } from "./find-sources.ts";

async function read(inputs: string[], annotations: "spans" | "none") {
  const notices = new Notices();
  const outcomes: unknown[] = [];
  const sources = await findSources(inputs, { notices, fail: (error) => outcomes.push(error.message) });
  for await (const outcome of readSources(sources, { annotations, notices })) {
    outcomes.push(outcome instanceof ArgmineError ? outcome.message : [outcome.text, outcome.components.length]);
  }
  return outcomes;
}

test("where only the text is wanted, a broken .ann does not matter, and offsets still count the BOM", async () => {
  const folder = scratch({ "a.txt": "\uFEFFTea.", "a.ann": "\0 broken" });
  expect(await read([`${folder}/*`], "none")).toEqual([["\uFEFFTea.", 0]]);
});

test("where spans are wanted, plain text is a failure and an empty .ann is not", async () => {
  const folder = scratch({
    "a.txt": "Tea.",
    "a.ann": "T1\tClaim 0 4\tTea.\nR1\tbroken",
    "b.txt": "Ice.",
    "c.txt": "Gin.",
    "c.ann": "",
    "README.txt": "About.",
  });
  expect(await read([folder], "spans")).toEqual([
    ["Tea.", 1],
    expect.stringMatching(/b\.txt: plain text has no component spans/),
    ["Gin.", 0],
  ]);
});

test("an export beside a brat pair is read, and the corpus's own tables are not", async () => {
  const folder = scratch({
    "a.txt": "Tea.",
    "a.ann": "",
    "export.csv": '"Title";"Abstract"\nIce;Ice helps.\n',
    "prompts.csv": '"ESSAY";"PROMPT"\na.txt;Is tea good?\n',
    "train-test-split.csv": '"ID";"SET"\na;TRAIN\n',
  });
  expect(await read([folder], "none")).toEqual([
    ["Tea.", 0],
    ["Ice helps.", 0],
  ]);
});

test("a reader's own fault fails that file alone", async () => {
  const notices = new Notices();
  const [good] = await findSources([scratch({ "a.txt": "Tea." })], { notices, fail: () => {} });
  const faulty = { path: "b.ris", files: [], read: () => good.read(undefined) };
  const outcomes = [];
  for await (const outcome of readSources([faulty, good], { annotations: "none", notices })) outcomes.push(outcome);
  expect(outcomes).toMatchObject([{ message: expect.stringMatching(/^b.ris: could not be read/) }, { text: "Tea." }]);
});
