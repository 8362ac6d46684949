import { expect, it } from "vitest";
import { labelled } from "../../../test/sentences.ts";
import { fixture } from "../../../test/training.ts";
import { Scope } from "../../nn/scope.ts";
import { loadBackbone } from "../../store/backbone.ts";
import { Program } from "../../tensor/program.ts";
import { loadRecipe } from "../../training/recipe.ts";
import { definitionOf } from "./definition.ts";
import { feedsOf, inputsOf } from "./feeds.ts";
import { maskOf } from "./masks.ts";
import { roleScores, tokenEmbeddings } from "./network.ts";
import { sae } from "./sae.ts";

/** `s` is special, `f` framing and `t` topic. */
const typesOf = (letters) => [...letters].map((letter) => ({ s: "special", f: "framing", t: "topic" })[letter]);

/** A row for each query, with `x` at each key that it sees. */
function drawn(attention, letters, length = letters.length) {
  const marks = Array.from(maskOf(attention, typesOf(letters), length), (value) => (value === 0 ? "x" : "."));
  return marks.join("").match(new RegExp(`.{${length}}`, "g"));
}

it.each([
  ["self", ["xxxxx.", "xxxxx.", "xxxxx.", "xxxxx.", "xxxxx.", ".....x"]],
  ["internal", ["xxxxx.", ".x.x..", "..x...", ".x.x..", "xxxxx.", ".....x"]],
  ["external", ["xxxxx.", "..x...", ".x.x..", "..x...", "xxxxx.", ".....x"]],
])("%s attention blocks exactly what it should, and padding", (attention, rows) => {
  expect(drawn(attention, "sftfs", 6)).toEqual(rows);
});

it("lets a word see itself alone when the sentence has no word of the other type", () => {
  expect(drawn("external", "sffs")).toEqual(["xxxx", ".x..", "..x.", "xxxx"]);
});

const { settings } = await loadRecipe("sae", ["hidden=8", "dropout=0"]);
const documents = [labelled("a", "aim: One.", "end: Two.")];
const model = await sae.create(await loadBackbone(fixture("tiny-bert")), settings, documents, 1);
const definition = definitionOf(model);
const [scope, inputs] = [new Scope(model.weights, { training: { seed: 1 } }), inputsOf(definition)];
const program = await Program.compile(inputs, {
  tokens: tokenEmbeddings(scope, definition, inputs),
  scores: roleScores(scope, definition, inputs),
});
const sentence = (letters, ...ids) => ({ ids: [2, ...ids, 3], types: typesOf(letters), position: 0 });
const run = (...sentences) => {
  const { sizes, feeds } = feedsOf(definition, sentences);
  return program.run(sizes, feeds);
};

/** Under self, internal and external attention: `x` at each token whose vector differs between the two sentences. */
async function reached(first, second) {
  const [a, b] = [(await run(first)).tokens, (await run(second)).tokens];
  const width = definition.config.hidden_size;
  const differs = (token) =>
    a.subarray(token * width, (token + 1) * width).some((x, at) => x !== b[token * width + at]);
  const { length } = first.ids;
  return [0, 1, 2].map((row) => first.ids.map((_, at) => (differs(row * length + at) ? "x" : ".")).join(""));
}

it("keeps a topic word from the framing words under internal attention, through all layers", async () => {
  const changed = await reached(sentence("sftfts", 10, 11, 12, 13), sentence("sftfts", 10, 40, 12, 13));
  expect(changed.slice(0, 2)).toEqual(["xxxxxx", "x.x.xx"]);
});

it("gives an empty external row finite numbers, which no other word reaches", async () => {
  const alone = sentence("sfffs", 10, 11, 12);
  expect((await run(alone)).tokens.every(Number.isFinite)).toBe(true);
  expect((await reached(alone, sentence("sfffs", 10, 40, 12)))[2]).toBe("x.x.x");
});

it("scores a sentence alike alone and padded beside a longer one", async () => {
  const short = sentence("sffs", 10, 11);
  const [alone, padded] = [await run(short), await run(sentence("sftftfs", 20, 21, 22, 23, 24), short)];
  expect([...padded.scores.subarray(2)]).toEqual([...alone.scores].map((score) => expect.closeTo(score, 5)));
});
