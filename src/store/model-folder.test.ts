import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { fixture } from "../../test/training.ts";
import { infosOf, modelFolder, readModel } from "./model-folder.ts";

function copyWithout(model, file) {
  const copy = scratch();
  cpSync(modelFolder(model), copy, { recursive: true });
  rmSync(join(copy, file));
  return copy;
}

it("finds a file that a folder leaves out, if a shipped model has the same one", async () => {
  const { tokenizer } = await readModel(copyWithout("biomed", "tokenizer.json"));
  expect(tokenizer === readFileSync(join(modelFolder("biomed"), "tokenizer.json"), "utf8")).toBe(true);
});

it("takes no other file of that name for it", async () => {
  const copy = copyWithout(fixture("first-release"), "tokenizer.json");
  await expect(readModel(copy)).rejects.toThrow(`${join(copy, "tokenizer.json")}: the model is damaged`);
});

it("takes a shipped name for the shipped model, and a path for a folder of that name", async () => {
  const [before, folder] = [process.cwd(), scratch()];
  cpSync(fixture("first-release"), join(folder, "essay"), { recursive: true });
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  const [own, shipped] = await infosOf(["./essay", "essay"]);
  expect([own.settings.width, shipped.name]).toEqual([16, "essay"]);
});
