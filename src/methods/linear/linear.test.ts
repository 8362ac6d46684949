import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { createDocument } from "../../document/document.ts";
import { loadMiner } from "../../miner/miner.ts";
import { trainModel } from "../../training/train-model.ts";

const TEXTS = {
  advice: ["You should rest.", "We should all walk more."],
  report: ["Pain fell by 12%.", "Sleep rose by 3%."],
};
const train = Object.entries(TEXTS).flatMap(([kind, texts]) =>
  texts.map((text) => ({ ...createDocument(text, text), labels: { kind } })),
);

it("learns the labels of texts with no backbone, and gives them to new ones", async () => {
  const out = scratch();
  await trainModel("linear", { train, dev: train, out, settings: { buckets: 512 } });
  expect(readdirSync(out)).not.toContain("tokenizer.json");
  const miner = await loadMiner({ model: out });
  expect((await miner.mine("They should stop.")).labels).toEqual({ kind: "advice" });
  expect((await miner.mine("Weight fell by 40%.")).labels).toEqual({ kind: "report" });
  await expect(trainModel("linear", { train, dev: train, out: scratch(), backbone: "a/b" })).rejects.toThrow(
    "no backbone",
  );
});
