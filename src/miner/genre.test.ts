import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { modelFolder } from "../store/model-folder.ts";
import { genreOfModels } from "./genre.ts";
import { loadMiner } from "./miner.ts";

/** The default model's weights, said to have been scored by this protocol. */
function modelScoredBy(protocol) {
  const source = modelFolder("biomed");
  const info = JSON.parse(readFileSync(join(source, "model.json"), "utf8"));
  const folder = scratch({ "model.json": JSON.stringify({ ...info, dev: { protocol } }) });
  for (const name of readdirSync(source))
    if (name !== "model.json") symlinkSync(join(source, name), join(folder, name));
  return folder;
}

test("shipped models and essay models have a genre, and a user's other models none", async () => {
  expect(await genreOfModels()).toBe("abstract");
  expect(await genreOfModels(["biomed", modelScoredBy("essays")])).toBe("essay");
  expect(await genreOfModels([modelScoredBy("abstrct")])).toBeUndefined();
});

test("only an essay model gives feedback, and keeps none from its input", async () => {
  const essay = await (await loadMiner({ model: modelScoredBy("essays") })).mine("Tea helps.");
  expect(essay.feedback).toEqual([]);
  expect(await (await loadMiner()).mine(essay)).not.toHaveProperty("feedback");
});
