import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { infosOf, shippedModels } from "../src/store/model-folder.ts";
import { MODEL_SETS, membersOf } from "../src/store/model-sets.ts";
import { argmine } from "./command.ts";
import { scratch } from "./scratch.ts";

const EXAMPLE = fileURLToPath(new URL("../examples/green-tea.txt", import.meta.url));
const example = readFileSync(EXAMPLE, "utf8");

it("prints the example as the README shows it", () => {
  const { status, stdout, stderr } = argmine(["mine", EXAMPLE], { env: { ...process.env, COLUMNS: "100" } });
  expect([status, stderr]).toEqual([0, ""]);
  // The last digit of a confidence can differ between processors.
  const shape = (text) => text.replace(/\(\d\.\d\d\)/g, "()");
  expect(shape(readFileSync(new URL("../README.md", import.meta.url), "utf8"))).toContain(shape(stdout));
});

it("mines folders and stdin, and goes on past a missing and a binary file", () => {
  const cwd = scratch({
    "in/a.txt": example,
    "in/empty.txt": "",
    "in/picture.txt": Uint8Array.of(0x89, 0x50, 0, 0, 1, 2),
  });
  const { status, stdout, stderr } = argmine(["mine", "in", "lost.txt", "-", "--format", "jsonl"], {
    cwd,
    input: example,
  });
  const [a, empty, piped] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([status, a.id, empty.components, piped.components]).toEqual([1, "a", [], a.components]);
  expect(stderr.match(/^error: .*/gm)).toEqual([
    expect.stringContaining("lost.txt"),
    expect.stringContaining("picture.txt"),
  ]);
});

it("writes brat that it can take its spans from again", () => {
  const cwd = scratch({ "a.txt": `😀 ${example}` });
  expect(argmine(["mine", "a.txt", "--format", "brat", "--out", "out"], { cwd }).status).toBe(0);
  const quotes = readFileSync(join(cwd, "out/a.ann"), "utf8")
    .match(/^T.*/gm)
    .map((line) => line.split("\t")[2]);
  const { components } = JSON.parse(argmine(["mine", "out", "--given-spans", "--format", "json"], { cwd }).stdout);
  expect(components.map(({ text }) => text)).toEqual(quotes);
});

it("lists every shipped model with its version, labels and terms, and every set with its members", async () => {
  const entries = argmine(["models"]).stdout.split("\n\n");
  const entryOf = (name) => entries.find((entry) => entry.startsWith(`${name} (`));
  for (const name of shippedModels()) {
    const [{ version, method, labels, about }] = await infosOf([name]);
    const terms = about.corpora.map((corpus) => `${corpus.name}: ${corpus.terms}`);
    expect(terms, name).not.toEqual([]);
    for (const words of [`(version ${version}, ${method})`, ...labels.types, ...labels.roles, ...terms])
      expect(entryOf(name)).toContain(words);
  }
  for (const name of MODEL_SETS.keys()) expect(entryOf(name)).toContain(membersOf([name]).join(" + "));
});
