import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { loadMiner } from "../miner/miner.ts";
import { modelFingerprint } from "../run/fingerprint.ts";
import { modelFolder } from "../store/model-folder.ts";
import { genreOfModels, MODEL_OF_GENRE } from "./models.ts";

/** The weights of biomed, said to have been scored by this protocol and to be for this genre. */
function ownModel(protocol, genre) {
  const source = modelFolder("biomed");
  const info = JSON.parse(readFileSync(join(source, "model.json"), "utf8"));
  const about = { ...info.about, genre };
  const folder = scratch({ "model.json": JSON.stringify({ ...info, dev: { protocol }, about }) });
  for (const name of readdirSync(source))
    if (name !== "model.json") symlinkSync(join(source, name), join(folder, name));
  return folder;
}

test("each genre's model states that genre", async () => {
  for (const [genre, model] of Object.entries(MODEL_OF_GENRE))
    if (model) expect(await genreOfModels([model])).toBe(genre);
  expect(await genreOfModels()).toBeUndefined();
});

test.each([
  ["plain", "essay", "essay"],
  ["essays", "research", "research"],
  ["essays", undefined, "essay"],
  ["abstrct", undefined, undefined],
])("a model scored by %s that states %s is for %s", async (protocol, stated, genre) => {
  const model = ownModel(protocol, stated);
  expect(await genreOfModels([model])).toBe(genre);
  const mined = await (await loadMiner({ model })).mine({ id: "a", text: "Tea helps.", genre: "other", feedback: [] });
  expect([mined.genre, mined.feedback]).toEqual([genre, genre === "essay" ? [] : undefined]);
});

test("a run by genre is not taken for one by biomed", async () => {
  expect(await modelFingerprint()).not.toBe(await modelFingerprint(["biomed"]));
});
