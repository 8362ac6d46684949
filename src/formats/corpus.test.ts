import { describe, expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { readCorpus } from "./corpus.ts";

function pairs(...stems: string[]) {
  return Object.fromEntries(
    stems.flatMap((stem) => [
      [`${stem}.txt`, "Tea helps."],
      [`${stem}.ann`, "T1\tClaim 0 10\tTea helps.\n"],
    ]),
  );
}

async function read(path: string, purpose: "train" | "score" = "score") {
  const lines: string[] = [];
  const documents = await readCorpus(path, {
    warn: (message) => lines.push(message),
    fail: (error) => lines.push(error.message),
    purpose,
  });
  return { ids: documents.map(({ id }) => id), lines };
}

test("a folder is read in order at any depth, and a bad document costs only itself", async () => {
  const folder = scratch({
    ...pairs("b", "a/z", "c", "d", "e/B"),
    "c.ann": "T1\tClaim 2 9\tTea helps.",
    "d.ann": "",
    "orphan.ann": "",
    "README.txt": "About.",
    "lost1.txt": "Tea.",
    "lost2.txt": "Tea.",
    "._b.ann": "\0",
  });
  const { ids, lines } = await read(folder);
  expect(ids).toEqual(["z", "b", "d", "B-2"]);
  expect(lines).toEqual([
    expect.stringMatching(/c\.ann:1: T1 quotes/),
    expect.stringMatching(/orphan\.ann: its text is missing/),
    expect.stringMatching(/lost1\.txt and 1 more: no \.ann/),
    expect.stringMatching(/B\.txt: the id is taken/),
  ]);
});

test("either half of a pair, or JSON lines, is a corpus", async () => {
  const folder = scratch({ ...pairs("a", "no#test/b"), "run.jsonl": '{"id":"x","text":""}\n{"id":"y","text":""}\n' });
  expect((await read(`${folder}/a.ann`)).ids).toEqual(["a"]);
  expect((await read(`${folder}/a.txt`)).ids).toEqual(["a"]);
  expect((await read(`${folder}/no#test`)).ids).toEqual(["b"]);
  expect((await read(`${folder}/run.jsonl`)).ids).toEqual(["x", "y"]);
  await expect(read(`${folder}/run.jsonl`, "train")).rejects.toThrow(/no annotated document/);
});

test("a missing path, or one without annotations, is refused", async () => {
  const folder = scratch({ "a.txt": "Tea." });
  await expect(read(`${folder}/none`)).rejects.toMatchObject({ code: "not-found" });
  await expect(read(folder)).rejects.toThrow(/no annotated document/);
});

describe("splits", () => {
  const ESSAYS = pairs(...[1, 2, 3].map((number) => `brat-project-final/essay${number}`));
  const TABLE = '"ID";"SET"\r"essay1";"TRAIN"\r"essay2";"TEST"\r"essay3";"TRAIN"\r';

  test.each([
    ["as published", TABLE],
    ["with its columns swapped", 'SET\tID\n" TRAIN "\tessay1\nTEST\tessay2\nTRAIN\tessay3\n'],
    ["saved again", "\uFEFFThe split\r\n\r\nID,SET,\r\nessay1, train,\r\n,,\r\nessay2,Test,\r\nEssay3.ann,train,"],
  ])("by a table %s", async (_, table) => {
    const folder = scratch({ ...ESSAYS, "train-test-split.csv": table });
    expect(await read(`${folder}#train`, "train")).toEqual({ ids: ["essay1", "essay3"], lines: [] });
    expect((await read(`${folder}/brat-project-final#test`)).ids).toEqual(["essay2"]);
    await expect(read(`${folder}#dev`)).rejects.toThrow(/without a dev split.*dev-essays\.txt/);
  });

  test("a dev list takes its essays out of training", async () => {
    const folder = scratch({ ...ESSAYS, "train-test-split.csv": TABLE, "dev-essays.txt": "essay3\r\n" });
    expect((await read(`${folder}#train`)).ids).toEqual(["essay1"]);
    expect((await read(`${folder}#dev`)).ids).toEqual(["essay3"]);
  });

  test("by subfolders", async () => {
    const folder = scratch(pairs("train/x/a", "Dev/b", "test/c"));
    expect((await read(`${folder}#train`, "train")).ids).toEqual(["a"]);
    expect((await read(`${folder}/train`, "train")).ids).toEqual(["a"]);
    expect((await read(`${folder}#dev`)).ids).toEqual(["b"]);
    await expect(read(`${folder}#tst`)).rejects.toMatchObject({ code: "usage" });
    await expect(read(`${folder}/train#test`)).rejects.toMatchObject({ code: "usage" });
  });

  test("a whole corpus may be scored, but not trained on", async () => {
    const essays = scratch({ ...ESSAYS, "train-test-split.csv": TABLE });
    for (const path of [essays, `${essays}/brat-project-final/`, scratch(pairs("train/a", "train/b", "test/c"))]) {
      expect((await read(path)).ids).toHaveLength(3);
      await expect(read(path, "train")).rejects.toMatchObject({ code: "usage" });
    }
  });
});
