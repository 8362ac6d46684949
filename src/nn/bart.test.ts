import { describe, expect, it } from "vitest";
import { architectureOf, Batch, greatestDifference, readExpected } from "../../scripts/reference/outputs.ts";
import { Random } from "../random.ts";
import { loadBackbone } from "../store/backbone.ts";
import { gradients } from "../tensor/gradients.ts";
import * as t from "../tensor/operators.ts";
import { Program } from "../tensor/program.ts";
import { floats, indices } from "../tensor/tensor.ts";
import { rowOf } from "../tensor/value.ts";
import { BartConfig, bartDecoder } from "./bart.ts";
import { BartGenerator } from "./bart-generator.ts";
import { bartWeights } from "./bart-weights.ts";
import { beamSearch } from "./beam-search.ts";
import { parseConfig } from "./checkpoint.ts";
import { toInt8, wordLookup } from "./int8.ts";
import { causalMask, isAdapter } from "./layers.ts";
import { Scope } from "./scope.ts";

const backbone = await loadBackbone("test/fixtures/tiny-bart");
const { metadata } = await readExpected("test/fixtures/tiny-bart/expected.safetensors");
const searches = JSON.parse(metadata.searches);
const config = BartConfig.parse(backbone.config);
const architecture = architectureOf(backbone.config);
const weights = architecture.rename(backbone.tensors);
const lookUp = wordLookup(weights, "model.words.table", [config.vocab_size, config.d_model]);

const matrix = (rows) => ({ shape: [rows.length, rows[0].length], data: Float32Array.from(rows.flat()) });
const batchOf = (prompts, answers) =>
  new Batch(
    new Map([
      ["input_ids", matrix(prompts)],
      ["attention_mask", matrix(prompts.map((prompt) => prompt.map(() => 1)))],
      ["decoder_input_ids", matrix(answers)],
    ]),
  );

function logitsOf(state) {
  const words = weights.get("model.words.table").data;
  return weights
    .get("model.words.bias")
    .data.map((bias, id) => rowOf(words, id, state.length).reduce((sum, value, at) => sum + value * state[at], bias));
}

describe("a BART checkpoint", () => {
  const renamed = (rename) => new Map([...backbone.tensors].map(([name, value]) => [rename(name), value]));

  it.each([
    ["no prefix", (name) => name.replace(/^model\./, "")],
    ["its words in the encoder", (name) => name.replace("shared", "encoder.embed_tokens")],
    ["its words in the decoder", (name) => name.replace("shared", "decoder.embed_tokens")],
    ["its words in the head", (name) => name.replace("model.shared", "lm_head")],
  ])("loads with %s", (_, rename) => {
    const loaded = bartWeights(renamed(rename), config, "model");
    expect([...loaded.keys()]).toEqual([...weights.keys()]);
    expect(loaded.get("model.words.table")).toEqual(weights.get("model.words.table"));
  });

  it("adds nothing to the logits if it has no bias for them", () => {
    const headless = renamed((name) => name.replace("final_logits_bias", "unused"));
    expect(bartWeights(headless, config, "x").get("x.words.bias").data).toEqual(new Float32Array(config.vocab_size));
  });

  it("is refused if a weight is missing", () => {
    const broken = renamed((name) => name.replace("decoder.layers.1.fc2", "unused"));
    expect(() => bartWeights(broken, config, "model")).toThrow("has no decoder.layers.1.fc2.weight");
  });

  it.each([
    ["model_type", "mbart"],
    ["normalize_before", true],
    ["add_final_layer_norm", true],
    ["normalize_embedding", false],
    ["static_position_embeddings", true],
    ["tie_word_embeddings", false],
    ["activation_function", "relu"],
  ])("is refused if its %s is %s", (key, value) => {
    expect(() => parseConfig(BartConfig, { ...backbone.config, [key]: value }, "BART")).toThrow(`${key} is`);
  });
});

describe("bartDecoder", () => {
  it("gives the same logits and gradients with one shared memory as with a copy for each row", async () => {
    const [prompt] = searches.prompts;
    const answers = [searches.prompts[1].slice(0, 5), searches.prompts[2].slice(0, 5)];
    const run = (prompts) => {
      const scope = new Scope(weights, { changes: () => true });
      const batch = batchOf(prompts, answers);
      const logits = architecture.output(scope, weights, batch);
      const [gradient] = gradients(t.max(logits, -1), [scope.used.get("model.encoder.norm.gain")]);
      return batch.run({ logits, gradient });
    };
    const [shared, copied] = [await run([prompt]), await run([prompt, prompt])];
    expect(greatestDifference(shared.logits, copied.logits)).toBeLessThan(1e-4);
    expect(greatestDifference(shared.gradient, copied.gradient)).toBeLessThan(1e-4);
  });

  it("gives a step in int8 the same vector alone as before later steps", async () => {
    const wide = { ...config, d_model: 64, decoder_ffn_dim: 64 };
    const inputs = {
      words: floats(1, "steps", 64),
      positions: indices("steps"),
      causal: floats("steps", "steps"),
      memory: floats(1, 3, 64),
    };
    const drawn = new Map();
    bartDecoder(new Scope(drawn, { training: { seed: 1 } }), wide, inputs, 0);
    const program = await Program.compile(inputs, { states: bartDecoder(new Scope(toInt8(drawn)), wide, inputs, 0) });
    const random = new Random(1);
    const [words, memory] = [6, 3].map((rows) => Float32Array.from({ length: rows * 64 }, () => random.normal()));
    const firstOf = async (steps) => {
      const positions = Int32Array.from({ length: steps }, (_, step) => step);
      const feeds = { words: words.slice(0, steps * 64), positions, causal: causalMask(steps), memory };
      return rowOf((await program.run({ steps }, feeds)).states, 0, 64);
    };
    expect(greatestDifference(await firstOf(1), await firstOf(6))).toBeLessThan(1e-5);
  });
});

describe("BartGenerator", () => {
  it.each([
    ["early", true],
    ["late", false],
  ])("finds what the transformers library's beam search does, stopping %s", async (name, earlyStopping) => {
    const generator = await BartGenerator.compile(new Scope(weights).at("model"), config);
    const decoding = await generator.start(searches.prompts.map(lookUp), 4);
    const found = await beamSearch({
      count: searches.prompts.length,
      width: 4,
      end: config.eos_token_id,
      longest: () => searches.longest,
      earlyStopping,
      logProbabilities: async (beams) => {
        const last = beams.map(({ tokens }) => tokens.at(-1) ?? config.decoder_start_token_id);
        const parents = beams.map(({ parent }) => parent);
        const states = await decoding.step(lookUp(last), parents);
        return beams.map((_, row) => {
          const logits = logitsOf(rowOf(states, row, config.d_model));
          const total = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
          return logits.map((logit) => logit - total);
        });
      },
    });
    expect(found.map(({ tokens }) => tokens)).toEqual(searches[name].map(({ tokens }) => tokens));
    const scores = found.map(({ logProbabilities: all }) => all.reduce((sum, one) => sum + one) / all.length);
    expect(scores).toEqual(searches[name].map(({ score }) => expect.closeTo(score, 4)));
  });

  it("follows adapters that change after it is compiled, without their dropout", async () => {
    const own = new Map(weights);
    const scope = new Scope(own, { training: { seed: 1 }, changes: isAdapter }).adapted({ rank: 2, alpha: 4 });
    const [prompt, answer] = [searches.prompts[0], [2, 0, 70, 300]];
    const batch = batchOf([prompt], [answer]);
    const whole = architecture.output(scope, own, batch);
    const dropping = scope.adapted({ ...scope.mode.adapter, dropout: 0.5 });
    const generator = await BartGenerator.compile(dropping.at("model"), config);
    const random = new Random(1);
    for (const [name, { data }] of own) if (isAdapter(name)) data.set(data.map(() => 0.1 * random.normal()));

    const decoding = await generator.start([lookUp(prompt)], 1);
    const stepwise = [];
    for (const token of answer) stepwise.push(...logitsOf(await decoding.step(lookUp([token]), [0])));
    const { adapted, plain } = await batch.run({
      adapted: whole,
      plain: architecture.output(new Scope(weights), weights, batch),
    });
    expect(greatestDifference(stepwise, adapted)).toBeLessThan(1e-4);
    expect(greatestDifference(stepwise, plain)).toBeGreaterThan(0.1);
  });
});
