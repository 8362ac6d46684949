import { expect, it } from "vitest";
import { TRIALS } from "../../../../test/corpus.ts";
import { fixture } from "../../../../test/training.ts";
import { Scope } from "../../../nn/scope.ts";
import { loadBackbone } from "../../../store/backbone.ts";
import { Program } from "../../../tensor/program.ts";
import { loadRecipe } from "../../../training/recipe.ts";
import { readPassages } from "../../passages.ts";
import { definitionOf } from "../definition.ts";
import { onePass } from "../one-pass.ts";
import { cachedVectors, learningVectors } from "./token-vectors.ts";

const { settings } = await loadRecipe("one-pass", ["window=16"]);
const model = await onePass.create(await loadBackbone(fixture("tiny-bert")), settings, TRIALS, 1);
const definition = definitionOf(model);
const passageOf = async (text) =>
  (await readPassages({ ...TRIALS[0], text }, [], definition.subwords, definition.limits)).passages[0];
const vectorsOf = async (vectors, text) => (await vectors.feed(await passageOf(text))).feeds.tokens;

it("gives the encoder's own vectors, also for the same tokens in other windows", async () => {
  const [fixed, live] = [await cachedVectors(definition, model.weights), learningVectors(definition)];
  const encoder = await Program.compile(live.inputs, { tokens: live.tokens(new Scope(model.weights)) });
  const letters = (count) => "a ".repeat(count);
  const found = [];
  for (const text of [`${letters(12)}\n\n${letters(8)}`, `${letters(8)}\n\n${letters(12)}`]) {
    const { sizes, feeds } = await live.feed(await passageOf(text));
    found.push(await vectorsOf(fixed, text));
    expect(found.at(-1)).toEqual((await encoder.run(sizes, feeds)).tokens);
  }
  expect(found[1]).toHaveLength(found[0].length);
  expect(found[1]).not.toEqual(found[0]);
});

it("encodes a text once while there is room, and each time after that", async () => {
  const [first, second] = TRIALS.map(({ text }) => text);
  const room = 4 * definition.config.hidden_size * (await passageOf(first)).tokens.length;
  const vectors = await cachedVectors(definition, model.weights, room);
  const [kept, dropped] = [await vectorsOf(vectors, first), await vectorsOf(vectors, second)];
  expect(await vectorsOf(vectors, first)).toBe(kept);
  expect(await vectorsOf(vectors, second)).not.toBe(dropped);
  expect(await vectorsOf(vectors, second)).toEqual(dropped);
});
