import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { annotated, TRIALS } from "../../../test/corpus.ts";
import { scratch } from "../../../test/scratch.ts";
import { fixture, trainTiny } from "../../../test/training.ts";
import { sentenceDocument } from "../../formats/sentences/labelled.ts";
import { loadMiner } from "../../miner/miner.ts";
import { readModel } from "../../store/model-folder.ts";

const FIRST_RELEASE = fixture("first-release");
const STORED = JSON.parse(readFileSync(join(FIRST_RELEASE, "expected.json"), "utf8"));

const ABSTRACTS = [
  ["Pain is common.", "We tested tea.", "Pain fell."],
  ["We ran a trial.", "Scores did not differ.", "Two left."],
].map((texts, index) => {
  const labels = [
    ["aim", "step", "finding"],
    ["step", "finding", "finding"],
  ][index];
  return sentenceDocument({
    id: `${index}`,
    meta: {},
    sentences: texts.map((text, at) => ({ text, label: labels[at] })),
  });
});

const mine = async (model, text) => (await loadMiner({ model })).mine(text);
const graphOf = ({ components, relations }) => ({ components, relations });

it("mines with a model folder of the first release just as that release did", async () => {
  const { sentences, components, relations } = await mine(FIRST_RELEASE, STORED.text);
  const nearly = (item) => ({ ...item, confidence: expect.closeTo(item.confidence, 2) });
  expect(sentences).toEqual(STORED.sentences);
  expect(components).toEqual(STORED.components.map(nearly));
  expect(relations).toEqual(STORED.relations.map(nearly));
});

it("adds roles to a graph model whose encoder is fixed, and leaves its graphs as they were", async () => {
  const out = scratch();
  const settings = ["width=16", "epochs=30", "devEvery=30", "learningRate=0", "headLearningRate=1e-2"];
  const options = { train: ABSTRACTS, dev: [...TRIALS, ...ABSTRACTS], from: FIRST_RELEASE };
  const { dev, messages } = await trainTiny("one-pass", out, settings, options);
  expect(dev).toMatchObject({ roles: 100, ACC: 100 });
  expect(messages.join()).not.toMatch(/cannot be learned/);
  expect(graphOf(await mine(out, STORED.text))).toEqual(graphOf(await mine(FIRST_RELEASE, STORED.text)));
  const { sentences } = await mine(out, `${ABSTRACTS[0].text} Copyright 2020 The Authors.`);
  expect(sentences.map(({ role }) => role)).toEqual(["aim", "step", "finding", "other"]);

  const [before, after] = await Promise.all([FIRST_RELEASE, out].map(async (one) => (await readModel(one)).info));
  expect(after.files["frozen.safetensors"]).toBe(before.files["frozen.safetensors"]);
  expect(after.dev.protocol).toBe(before.dev.protocol);
});

it("keeps the graph right by rehearsal while the encoder learns roles, and drops it only when told to", async () => {
  const texts = TRIALS.map(({ id, text }) => {
    const sentences = text.split(/(?<=\.) /).map((one, at) => ({ text: one, label: at === 0 ? "aim" : "finding" }));
    return sentenceDocument({ id, meta: {}, sentences });
  });
  const [kept, dropped] = [scratch(), scratch()];
  const options = { train: texts, dev: [...TRIALS, ...texts], from: FIRST_RELEASE };
  const { dev } = await trainTiny("one-pass", kept, ["width=16", "epochs=12", "devEvery=12"], options);
  expect(dev).toMatchObject({ roles: 100, ACC: 100, "C-F1": 100, "R-F1": 100 });

  const { messages } = await trainTiny("one-pass", dropped, ["width=16", "epochs=1", "rehearsal=0"], options);
  expect(messages.join()).toMatch(/does not keep these heads of .*: graph\./);
  expect(await mine(dropped, STORED.text)).toMatchObject({ components: [], model: { only: "roles" } });
});

it("learns essays and roles from joined corpora, and starts every path at the thesis", async () => {
  const essay = annotated(
    "parks",
    "Parks\n\nI say [major-claim keep parks].\n[claim They cost], as [premise men mow].\nYet [claim trees cool].",
    ["3 support 2", "2 attack 1", "4 support 1"],
  );
  const heads = ["markers=true", "lstm=true", "chain=true", "stanceWeight=1", "variation=0.2", "decoder=false"];
  const settings = [...heads, "width=32", "epochs=50", "devEvery=50", "roleDraws=1", "headLearningRate=5e-3"];
  const out = scratch();
  const { dev, progress } = await trainTiny("one-pass", out, settings, { train: [essay, ...ABSTRACTS] });
  expect(progress.find(({ kind }) => kind === "start").steps).toBe(50 * 2);
  expect(dev).toMatchObject({ "C-F1": 100, "R-F1": 100, roles: 100 });

  const { components, relations } = await mine(out, essay.text.replace("Parks\n\n", ""));
  expect(components.map(({ path }) => path.join(" "))).toEqual(["C1", "C1 C2", "C1 C2 C3", "C1 C4"]);
  expect(relations.map(({ from, type }) => `${from} ${type}`).sort()).toEqual([
    "C2 attack",
    "C3 support",
    "C4 support",
  ]);
});
