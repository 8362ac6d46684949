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

it("keeps a user's folder for a name that was once a path, and a shipped model for the others", async () => {
  const [before, folder] = [process.cwd(), scratch()];
  for (const name of ["essay", "essay-large"])
    cpSync(fixture("first-release"), join(folder, name), { recursive: true });
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  const [own, ...named] = await infosOf(["./essay", "essay-large", "essay", "biomed-large"]);
  expect(named.map(({ name }) => name)).toEqual([own.name, "essay", "biomed-large"]);
});
