import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { labelled } from "../../../test/sentences.ts";
import { fixture, TINY, trainTiny } from "../../../test/training.ts";
import { loadMiner } from "../../miner/miner.ts";
import { readModel } from "../../store/model-folder.ts";
import { trainModel } from "../../training/train-model.ts";
import { standardised } from "./sentences.ts";

const train = [
  labelled(
    "tea",
    "method: Patients received the drug.",
    "result: Pain was lower.",
    "conclusion: We conclude it can help.",
  ),
  // No full stop parts these, so only the corpus's own bounds can.
  labelled("ice", "result: nausea was more common", "method: groups were randomized", "conclusion: so it may be safe"),
];
const QUICK = ["epochs=25", "devEvery=25", "batchSize=6"];
const learn = (out, settings, options = {}) => trainTiny("sae", out, [...QUICK, ...settings], { train, ...options });
const rolesOf = ({ sentences }) => sentences.map(({ role }) => role);

it.each([
  ["variant=p-sae"],
  ["variant=se"],
  ["variant=bert"],
  ["variant=bilstm"],
  ["internal=false", "frozenLayers=1"],
])("learns a tiny corpus by heart with %s", async (...settings) => {
  expect((await learn(scratch(), settings)).dev).toEqual({ roles: 100 });
});

it("learns it on RoBERTa too", async () => {
  expect((await trainTiny("sae", scratch(), QUICK, { train }, fixture("tiny-roberta"))).dev).toEqual({ roles: 100 });
});

describe("a trained model", () => {
  const model = mkdtempSync(join(tmpdir(), "argmine-"));
  beforeAll(() => learn(model, []));
  afterAll(() => rmSync(model, { recursive: true }));

  it("labels the sentences of raw text, or a corpus's own, and looks for no graph", async () => {
    const miner = await loadMiner({ model });
    const mined = await miner.mine(train[0].text);
    expect(mined.sentences).toEqual(train[0].sentences.map((one) => ({ ...one, confidence: expect.closeTo(1, 0) })));
    expect(mined).toMatchObject({ components: [], relations: [], model: { only: "roles" } });
    expect((await miner.mine(train[1], { givenSpans: true })).sentences).toMatchObject(train[1].sentences);
    expect((await miner.mine(" ")).sentences).toEqual([]);
  });

  it("gives its roles to another model's graph", async () => {
    const mine = async (models) => (await loadMiner({ model: models })).mine(train[0].text);
    const [both, shipped] = [await mine(["biomed", model]), await mine("biomed")];
    expect(rolesOf(both)).toEqual(rolesOf(train[0]));
    expect(both.components).toEqual(shipped.components);
  });

  it("goes on to other labels, and leaves its frozen layers as they were", async () => {
    const out = scratch();
    const claims = [labelled("a", "non-claim: Pain was lower.", "claim: It can help.")];
    const { dev } = await learn(out, ["frozenLayers=1"], { train: claims, from: model });
    expect(dev).toEqual({ "claim-class": 100, "claim-mean": 100 });
    const [before, after] = [await readModel(model), await readModel(out)];
    const gain = ({ weights }, layer) => weights.get(`encoder.layers.${layer}.attention.norm.gain`).data;
    expect(gain(after, 0)).toEqual(gain(before, 0));
    expect(gain(after, 1)).not.toEqual(gain(before, 1));
  });
});

it("tells equal sentences apart by their place, which the baselines have only if asked", async () => {
  const twins = { train: [labelled("a", "aim: Pain was lower.", "end: Pain was lower.")] };
  const scoreOf = async (...settings) => (await learn(scratch(), ["variant=bert", ...settings], twins)).dev.roles;
  expect([await scoreOf(), await scoreOf("position=true")]).toEqual([33.33, 100]);
});

it("standardises a sentence's index within its text", () => {
  expect([0, 1, 2].map((index) => standardised(index, 3))).toEqual(
    [-1, 0, 1].map((z) => expect.closeTo(z * 1.5 ** 0.5)),
  );
  expect(standardised(0, 1)).toBe(0);
});

it("learns and mines with a caller's rule for framing words, and does not load without it", async () => {
  // The tokenizer sees no capitals, so only the rule can tell these two apart.
  const shouted = [labelled("a", "loud: PAIN was lower."), labelled("b", "soft: pain was lower.")];
  const framing = (text, { start }) => [{ start, end: start + 4, framing: text[start] === "p" }];
  const out = scratch();
  const settings = { variant: "p-sae", epochs: 30, devEvery: 30, hidden: 16, dropout: 0, headLearningRate: 0.01 };
  await trainModel("sae", { train: shouted, dev: shouted, out, backbone: TINY.sae.backbone, settings, framing });
  const miner = await loadMiner({ model: out, framing });
  for (const document of shouted) expect(rolesOf(await miner.mine(document.text))).toEqual(rolesOf(document));
  await expect(loadMiner({ model: out })).rejects.toThrow("a rule of its own");
  const untyped = { train: shouted, out: scratch(), settings: { variant: "se" }, framing };
  await expect(trainModel("sae", untyped)).rejects.toThrow("does not tell framing words");
});

it("refuses a corpus without two labels, and an attention that the variant lacks", async () => {
  await expect(trainTiny("sae", scratch(), [])).rejects.toThrow("no labelled sentence");
  await expect(learn(scratch(), [], { train: [labelled("a", "aim: One.")] })).rejects.toThrow("only the label aim");
  await expect(learn(scratch(), ["variant=se", "external=false"])).rejects.toThrow("no external attention");
});
