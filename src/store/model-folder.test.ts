import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { fixture } from "../../test/training.ts";
import { modelFolder, readModel } from "./model-folder.ts";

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
