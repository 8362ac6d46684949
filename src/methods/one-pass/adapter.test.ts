import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { TRIALS } from "../../../test/corpus.ts";
import { scratch } from "../../../test/scratch.ts";
import { labelled } from "../../../test/sentences.ts";
import { fixture, trainTiny } from "../../../test/training.ts";
import { loadMiner } from "../../miner/miner.ts";
import { isAdapter } from "../../nn/layers.ts";
import { loadBackbone } from "../../store/backbone.ts";
import { readModel } from "../../store/model-folder.ts";
import { loadRecipe } from "../../training/recipe.ts";
import { readPassages } from "../passages.ts";
import { definitionOf } from "./definition.ts";
import { cueFeeds } from "./heads/graph/cues.ts";
import { graphDefinition } from "./heads/graph/definition.ts";
import { onePass } from "./one-pass.ts";
import { isBackbone } from "./weights.ts";

const ROBERTA = fixture("tiny-roberta");
const LORA = ["loraRank=2", "standardise=true"];
const PERFECT = { ACC: 100, ARIC: 100, "C-F1": 100, "R-F1": 100 };

const train = (out, settings, options = {}, backbone = ROBERTA) =>
  trainTiny("one-pass", out, [...LORA, ...settings], options, backbone);
const namesIn = async (model) => [...(await readModel(model)).weights.keys()];
const graphOf = async (model, text) => {
  const { components, relations } = await (await loadMiner({ model })).mine(text);
  return { components, relations };
};

/** The id of the tiny RoBERTa on a hub that lasts as long as the test. */
async function onHub() {
  const hub = createServer(({ url }, response) => {
    const file = join(ROBERTA, basename(url));
    if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    hub.close();
  });
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${hub.address().port}`).stubEnv("ARGMINE_CACHE", scratch());
  return "owner/tiny-roberta";
}

it("learns by heart with an adapter, is stored without its backbone, and keeps its graphs when it gains roles", async () => {
  const [first, second] = [scratch(), scratch()];
  expect((await train(first, ["epochs=30", "devEvery=30"], {}, await onHub())).dev).toMatchObject(PERFECT);
  const { weights } = await readModel(first);
  expect([...weights.keys()].filter(isBackbone)).toEqual([]);
  expect(weights.get("encoder.layers.0.attention.query.loraUp").data.some((value) => value !== 0)).toBe(true);
  const { text, components } = TRIALS[1];
  const graph = await graphOf(first, text);
  expect(graph.components.map((one) => one.text)).toEqual(components.map((one) => one.text));

  const roles = [labelled("tea", "method: We tested tea.", "result: Pain fell.")];
  const { dev } = await train(second, ["epochs=10", "devEvery=10", "learningRate=0"], { train: roles, from: first });
  expect(dev).toEqual({ roles: 100 });
  expect(await graphOf(second, text)).toEqual(graph);
});

it("is written again in less room as compact, with nearly the same weights and the same graphs", async () => {
  const out = scratch();
  const settings = ["epochs=2", "loraRank=32", "lstm=true", "precision=int8"];
  const written = async () => ({
    bytes: readFileSync(join(out, "weights.safetensors")).length,
    adapter: (await readModel(out)).weights.get("encoder.layers.0.attention.query.loraUp").data,
    spans: (await graphOf(out, TRIALS[1].text)).components.map(({ text, type }) => [text, type]),
  });
  await train(out, settings, {}, await onHub());
  const before = await written();
  await train(out, [...settings, "precision=compact"], { resume: true }, "owner/tiny-roberta");
  const after = await written();
  expect(after.bytes).toBeLessThan(before.bytes - 2 * after.adapter.length);
  const errors = after.adapter.map((value, at) => Math.abs(value / before.adapter[at] - 1));
  expect(Math.max(...errors)).toBeLessThanOrEqual(2 ** -7);
  expect(after.spans).toEqual(before.spans);
  expect(after.spans).not.toEqual([]);
});

it("has no adapter while the rate is 0, and can go on to learn one on the same backbone", async () => {
  const [frozen, adapted] = [scratch(), scratch()];
  await train(frozen, ["epochs=1", "encoderLayers=1", "learningRate=0"]);
  await train(adapted, ["epochs=1"], { from: frozen });
  expect((await namesIn(frozen)).filter(isAdapter)).toEqual([]);
  const names = await namesIn(adapted);
  expect(names.filter(isAdapter)).toHaveLength(12);
  expect(names.filter((name) => name.startsWith("encoder.layers.1."))).toEqual([]);
  const [before, after] = [frozen, adapted].map((folder) => readFileSync(join(folder, "frozen.safetensors")));
  expect(after.equals(before)).toBe(true);

  await expect(train(scratch(), ["encoderLayers=1", "loraRank=0"], { from: frozen })).rejects.toThrow("loraRank=2");
  await expect(train(scratch(), ["encoderLayers=3"])).rejects.toThrow("the backbone has 2");
});

it("resumes an adapter's run to the weights of an unbroken one", async () => {
  const [unbroken, resumed] = [scratch(), scratch()];
  const settings = ["epochs=1", "dropout=0.1", "checkpointSeconds=0"];
  await train(unbroken, settings);
  const onProgress = ({ step }) => {
    if (step === 3) throw new Error("cut");
  };
  await expect(train(resumed, settings, { onProgress })).rejects.toThrow("cut");
  const { progress } = await train(resumed, settings, { resume: true });
  expect(progress.find(({ kind }) => kind === "start").step).toBe(2);
  const [one, other] = [unbroken, resumed].map((folder) => readFileSync(join(folder, "weights.safetensors")));
  expect(other.equals(one)).toBe(true);
});

it("keeps windows within RoBERTa's positions, and counts a word as one term however it is written", async () => {
  const { settings } = await loadRecipe("one-pass");
  const model = await onePass.create(await loadBackbone(ROBERTA), settings, TRIALS, 1);
  const definition = graphDefinition(definitionOf(model), model);
  expect(definition.limits.sentence).toBe(62);
  const document = { ...TRIALS[0], text: "A. (a) a" };
  const [passage] = (await readPassages(document, [], definition.subwords, definition.limits)).passages;
  const spans = passage.tokens.flatMap(({ start }, first) =>
    /a/i.test(document.text[start]) ? { first, end: first + 1 } : [],
  );
  expect(new Set(spans.map(({ first }) => passage.tokens[first].id)).size).toBe(3);
  expect(cueFeeds(definition, passage, spans).sizes.terms).toBe(1);
});
