import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDocuments, writeDocuments } from "../src/index.ts";
import { argmine } from "./command.ts";
import { scratch } from "./scratch.ts";

const FILES = {
  "in/a.ris":
    "TY  - JOUR\nTI  - Tea\nDO  - 10.1000/tea\nAB  - Tea helps.\nER  - \nTY  - JOUR\nTI  - Ice\nER  - \nTY  - JO",
  "in/b.csv": "Title;DOI;Abstract\nTea again;10.1000/TEA;Tea helps.\n",
  "in/c.txt": "Schools should start later.",
};

test("every record of a run is accounted for", () => {
  const { status, stdout, stderr } = argmine(["convert", "in", "--format", "jsonl"], { cwd: scratch(FILES) });
  const documents = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(documents.map(({ id, flags, meta }) => [id, flags, meta.duplicateOf])).toEqual([
    ["a-1", undefined, undefined],
    ["a-2", ["no-abstract"], undefined],
    ["b-1", ["duplicate"], "a-1"],
    ["c", undefined, undefined],
  ]);
  expect(stderr).toMatch(/^error: in.a.ris:9: .*cut short.*\n4 read, 1 without abstract, 1 duplicate, 1 failed\n$/);
  expect(status).toBe(1);
});

test("a table on standard input, with its text column named", () => {
  const { stdout, stderr } = argmine(["convert", "-", "--text-column", "Answer", "-f", "json"], {
    input: "Pupil,Answer\nA,Tea.\n",
  });
  expect([JSON.parse(stdout).text, stderr]).toEqual(["Tea.", ""]);
});

test("the library reads the same, and throws a failure that nobody takes once the rest is read", async () => {
  const folder = join(scratch(FILES), "in");
  const ids = [];
  const readAll = async (options) => {
    for await (const { id } of readDocuments(folder, options)) ids.push(id);
  };
  await expect(readAll()).rejects.toThrow(/cut short/);
  expect(ids).toEqual(["a-1", "a-2", "b-1", "c"]);
  const errors = [];
  await readAll({ onError: (error) => errors.push(error.code) });
  expect(errors).toEqual(["bad-input"]);
});

test("the library writes what it reads", async () => {
  const folder = scratch(FILES);
  await writeDocuments(readDocuments(join(folder, "in/b.csv")), join(folder, "out.json"));
  expect(JSON.parse(readFileSync(join(folder, "out.json"), "utf8"))).toMatchObject({ id: "b-1", text: "Tea helps." });
});
