import { join } from "node:path";
import { expect, it } from "vitest";
import { annotated, bratFiles } from "../../../../test/corpus.ts";
import { run } from "../../../../test/in-process.ts";
import { scratch } from "../../../../test/scratch.ts";
import { TINY, trainTiny } from "../../../../test/training.ts";
import { asLayer } from "../../../corpus/layers.ts";
import { createDocument } from "../../../document/document.ts";
import { loadMiner } from "../../../miner/miner.ts";
import { asCorpus } from "./heads.ts";

const TRIALS = [
  annotated("tea", "We gave [Drug tea] for [Outcome pain] but not [Outcome sleep].", ["1 treats 2"]),
  annotated("ice", "[Outcome Swelling] fell with [Drug ice] [Drug oil].", ["2 treats 1"]),
];
const quotes = ({ text, layers }) =>
  layers.trial.spans.map(({ start, end, type }) => `${type} ${text.slice(start, end)}`);
const QUICK = ["width=32", "epochs=40", "devEvery=40", "headLearningRate=5e-3"];

it("learns a brat corpus's spans, links and attributes as a layer, beside JSON's labels of texts, and scores them", async () => {
  const brat = bratFiles(TRIALS);
  brat["corpus/tea.ann"] += "A1\tDenied T3\n";
  const texts = [
    { id: "a", text: "We ran a trial.", labels: { design: "trial" } },
    { id: "b", text: "One man was seen.", labels: { design: "case" } },
  ];
  const cwd = scratch({ ...brat, "texts.jsonl": texts.map((one) => JSON.stringify(one)).join("\n") });
  const corpora = ["--train", "--dev"].flatMap((flag) => [flag, "trial=corpus", flag, "texts.jsonl"]);
  const settings = [...TINY["one-pass"].settings, ...QUICK].flatMap((one) => ["--set", one]);
  const trained = await run(
    ["train", "one-pass", ...corpora, ...settings, "--backbone", TINY["one-pass"].backbone, "--out", "m"],
    { cwd },
  );
  expect(trained.stderr).toContain("label:design 100.0");

  const { scores } = JSON.parse((await run(["evaluate", "trial=corpus", "--model", "m", "--json"], { cwd })).stdout);
  expect(Object.entries(scores).map(([name, { f1 }]) => `${name} ${f1}`)).toEqual([
    "spans:trial 100",
    "links:trial 100",
    "label:Denied@trial 100",
  ]);
});

it("takes a type that a corpus does not have for unknown there, not for absent", async () => {
  // Both corpora have the same texts, so each would contradict the other.
  const only = (type) => {
    const documents = TRIALS.map((one) => ({
      ...one,
      components: one.components.filter((span) => span.type === type),
      relations: [],
    }));
    return asCorpus(asLayer(documents, "trial"));
  };
  const out = join(scratch(), "model");
  const { dev } = await trainTiny("one-pass", out, QUICK, { train: [...only("Drug"), ...only("Outcome")] });
  expect(dev).toEqual({ "spans:trial": 100 });
  const mined = await (await loadMiner({ model: out })).mine(TRIALS[0].text);
  expect(quotes(mined)).toEqual(["Drug tea", "Outcome pain", "Outcome sleep"]);
});

it("learns an essay's elements, and makes its graph from them", async () => {
  const { text, components } = annotated(
    "parks",
    [
      "[lead Look at a park on a hot day.] [position Keep our parks.]",
      "[counterclaim They cost money.] [rebuttal It is little.]",
      "[claim Trees cool.] [evidence I sat under one and it was cool.]",
    ].join("\n"),
  );
  const essay = {
    ...createDocument("parks", text),
    discourse: components.map(({ start, end, type }) => ({ start, end, type })),
  };
  const out = scratch();
  const { dev } = await trainTiny("one-pass", out, [...QUICK, "epochs=80", "devEvery=80", "frozenLayers=1"], {
    train: [essay],
  });
  expect(dev).toMatchObject({ elements: 100, thesis: 100, attacks: 100 });
  const { main, relations, paragraphs } = await (await loadMiner({ model: out })).mine(text);
  expect([main, paragraphs.length]).toEqual(["C1", 3]);
  expect(relations.map(({ from, type, to }) => `${from} ${type} ${to}`)).toEqual([
    "C2 attack C1",
    "C3 attack C2",
    "C4 support C1",
    "C5 support C4",
  ]);
});
