import { describe, expect, it } from "vitest";
import { TRIALS } from "../../../test/corpus.ts";
import { scratch } from "../../../test/scratch.ts";
import { BY_HEART, fixture, trainTiny } from "../../../test/training.ts";
import { Random } from "../../random.ts";
import { loadBackbone } from "../../store/backbone.ts";
import { readModel } from "../../store/model-folder.ts";
import { rowOf } from "../../tensor/value.ts";
import { loadRecipe } from "../../training/recipe.ts";
import { ADDED, definitionOf } from "./definition.ts";
import { mrcGen } from "./mrc-gen.ts";

const train = TRIALS.slice(0, 2);

describe("a tiny model learns a tiny corpus by heart", () => {
  it.each([
    ["subtask=acc", { ACC: 100 }],
    ["subtask=ari", { ARI: 100 }],
    ["subtask=arc", { ARC: 100 }],
    ["subtask=aric", { ARIC: 100 }],
    ["subtask=all", { ACC: 100, ARIC: 100 }],
    ["subtask=all unit=paragraph", { ACC: 100, ARI: 100, ARC: 100 }],
    ["path=false", { ARIC: 100 }],
    ["twoDirections=false lambda=0.5 beams=1", { ARIC: 100 }],
    ["warmStart=false", { ARIC: 100 }],
    ["graph=adjacency", { ARIC: 100 }],
    ["graph=topological", { ARIC: 100 }],
    ["constrained=false", { ARIC: 100 }],
    ["loraRank=8 learningRate=1e-2", { ARIC: 100 }],
  ])("with %s", async (settings, scores) => {
    const { dev } = await trainTiny("mrc-gen", scratch(), [...BY_HEART, ...settings.split(" ")], { train });
    expect(dev).toEqual(scores);
  });
});

describe("mrc-gen", () => {
  it("starts <AC_i> from the number i, unless the start is cold", async () => {
    const backbone = await loadBackbone(fixture("tiny-bart"));
    const distance = async (setting) => {
      const { settings } = await loadRecipe("mrc-gen", [setting, "loraRank=0"]);
      const definition = definitionOf(await mrcGen.create(backbone, settings, train, 1));
      const words = (await definition.subwords.encode(" 3")).map(({ id }) => definition.embed([id]));
      const token = rowOf(definition.addedVectors, definition.rowOf("<AC_3>"), words[0].length);
      return Math.hypot(
        ...token.map((value, at) => value - words.reduce((all, word) => all + word[at], 0) / words.length),
      );
    };
    expect(await distance("warmStart=true")).toBeLessThan(1e-6);
    expect(await distance("warmStart=false")).toBeGreaterThan(0.1);
  });

  it("gives queries in one padded run the loss and gradient that they have apart", async () => {
    const { settings } = await loadRecipe("mrc-gen", ["loraRank=0", "dropout=0"]);
    const model = await mrcGen.create(await loadBackbone(fixture("tiny-bart")), settings, train, 1);
    const learner = await mrcGen.learner(model, 1);
    const sums = async (examples) => {
      const results = await Promise.all(examples.map((example) => example.learn(new Random(1))));
      const total = (of) => results.reduce((all, result) => all + of(result), 0);
      const added = [...results[0].gradients[ADDED].keys()].map((at) => total(({ gradients }) => gradients[ADDED][at]));
      return [total(({ loss }) => loss), ...added];
    };
    const apart = await learner.examples(train, () => {});
    const joined = learner.join(apart);
    expect(joined.length).toBeLessThan(apart.length / 2);
    expect(await sums(joined)).toEqual((await sums(apart)).map((sum) => expect.closeTo(sum, 3)));
  });

  it("scores dev every devEvery epochs, and at the end", async () => {
    const { progress } = await trainTiny("mrc-gen", scratch(), ["epochs=3", "devEvery=2"], { train });
    expect(progress.filter(({ kind }) => kind === "epoch").map(({ epoch }) => epoch)).toEqual([2, 3]);
  });

  it("changes only the adapter and the added tokens with LoRA, and can go on from them", async () => {
    const [first, second] = [scratch(), scratch()];
    await trainTiny("mrc-gen", first, ["epochs=1", "loraRank=2"], { train });
    await trainTiny("mrc-gen", second, ["epochs=1", "loraRank=2"], { train, from: first });
    const [before, after] = [(await readModel(first)).weights, (await readModel(second)).weights];
    const changed = [...after].filter(([name, { data }]) =>
      data.some((value, at) => value !== before.get(name).data[at]),
    );
    expect(new Set(changed.map(([name]) => name.split(".").at(-1)))).toEqual(new Set(["loraDown", "loraUp", "table"]));
    await expect(trainTiny("mrc-gen", scratch(), [], { train, from: first })).rejects.toThrow("Add --set loraRank=2");
  });

  it.each([
    [["path=false", "graph=adjacency"], train, /Set only one of them/],
    [["subtask=ari"], train.map((document) => ({ ...document, relations: [] })), /no relation.*subtask=acc/],
  ])("refuses %s where it cannot be meant", async (settings, documents, message) => {
    await expect(trainTiny("mrc-gen", scratch(), settings, { train: documents })).rejects.toThrow(message);
  });
});
