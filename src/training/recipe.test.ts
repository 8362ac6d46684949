import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { methodNamed } from "../methods/methods.ts";
import { modelFolder } from "../store/model-folder.ts";
import { loadRecipe, shippedRecipes } from "./recipe.ts";
import { schemasOf, TrainerSettings } from "./settings.ts";
import { loadStart } from "./start.ts";

it.each(shippedRecipes())("the recipe %s has a value for every setting", async (name) => {
  const { method, settings, backbone } = await loadRecipe(name);
  expect(TrainerSettings.extend(methodNamed(method).settings.shape).parse(settings)).toMatchObject(settings);
  const offered = Object.entries(schemasOf(methodNamed(method))).filter(([, schema]) => schema.description);
  expect(Object.keys(settings)).toEqual(expect.arrayContaining(offered.map(([key]) => key)));
  expect(backbone.includes("/")).toBe(!methodNamed(method).hasNoBackbone);
});

it("takes settings as people type them", async () => {
  const typed = ["Batch-Size=2", "path=off", "decoder=No", "cues=0", "learning_rate= 2e-5", "precision=FP32"];
  expect((await loadRecipe("one-pass", typed)).settings).toMatchObject({
    batchSize: 2,
    path: false,
    decoder: false,
    cues: false,
    learningRate: 2e-5,
    precision: "fp32",
  });
});

it("fills a recipe file in from its method's bare recipe", async () => {
  const folder = scratch({
    "mine.json": `\uFEFF${JSON.stringify({ method: "one-pass", seed: 7, settings: { epochs: 3, width: 8 } })}`,
  });
  expect(await loadRecipe(join(folder, "mine.json"), ["width=16"])).toMatchObject({
    recipe: "mine",
    seed: 7,
    backbone: "sentence-transformers/all-MiniLM-L6-v2",
    settings: { epochs: 3, width: 16, cues: true },
  });
});

it.each([
  ["one-pass", "epoch=5", /no setting named epoch\. The settings are epochs, /],
  ["one-pass", "epochs=0", /epochs cannot be "0"/],
  ["one-pass", "epochs=", /epochs cannot be ""/],
  ["one-pass", "path=maybe", /path cannot be "maybe"/],
  ["one-pass", "epochs", /KEY=VALUE/],
  ["two-pass", "epochs=1", /two-pass: no such recipe or file.*one-pass/],
])("refuses %s --set %s", async (name, assignment, message) => {
  await expect(loadRecipe(name, [assignment])).rejects.toMatchObject({
    code: "usage",
    message: expect.stringMatching(message),
  });
});

it("fills a recipe that adapts in from the model that it goes on from, and does not start without one", async () => {
  const info = JSON.parse(readFileSync(join(modelFolder("biomed"), "model.json"), "utf8"));
  const from = scratch({
    "model.json": JSON.stringify({ ...info, settings: { width: 64, markers: true, epochs: 99 } }),
  });
  const recipe = await loadRecipe("corrections", ["dropout=0"], from);
  expect(recipe.settings).toMatchObject({ width: 64, markers: true, epochs: 6, dropout: 0, cues: true });
  await expect(loadStart(recipe, undefined, () => {})).rejects.toThrow("--from biomed");
});

it("takes only its shapes from the model that another recipe goes on from, unless they are stated", async () => {
  const info = JSON.parse(readFileSync(join(modelFolder("biomed"), "model.json"), "utf8"));
  const from = scratch({
    "model.json": JSON.stringify({ ...info, settings: { width: 64, markers: false, epochs: 99 } }),
    "wide.json": JSON.stringify({ method: "one-pass", settings: { width: 512 } }),
    "stored.json": JSON.stringify({ method: "one-pass", settings: { rivals: false }, formerly: [{ epochs: 4 }] }),
  });
  const settingsOf = async (recipe, ...set) => (await loadRecipe(recipe, set, from)).settings;
  expect(await settingsOf("one-pass")).toMatchObject({ width: 64, epochs: 10 });
  expect(await settingsOf("one-pass-claims")).toMatchObject({ width: 64 });
  expect(await settingsOf("one-pass", "width=32")).toMatchObject({ width: 32 });
  expect(await settingsOf(join(from, "wide.json"))).toMatchObject({ width: 512 });
  expect(await settingsOf(join(from, "stored.json"))).toMatchObject({ markers: false, rivals: false, epochs: 10 });
  expect(await settingsOf("biomed")).toMatchObject({ markers: false, chain: false, epochs: 8 });
});
