// How close BART in int8 stays to float32, in its vectors and its adapters' gradients: npx tsx bench/adapters.ts MODEL

import { Batch } from "../scripts/reference/outputs.ts";
import { BartConfig, bartDecoder, bartEncoder } from "../src/nn/bart.ts";
import { bartWeights } from "../src/nn/bart-weights.ts";
import { parseConfig } from "../src/nn/checkpoint.ts";
import { toInt8, wordLookup } from "../src/nn/int8.ts";
import { crossEntropy, isAdapter } from "../src/nn/layers.ts";
import { Scope, type Weights } from "../src/nn/scope.ts";
import { loadBackbone } from "../src/store/backbone.ts";
import { gradients } from "../src/tensor/gradients.ts";
import * as t from "../src/tensor/operators.ts";
import { floats } from "../src/tensor/tensor.ts";
import { Subwords } from "../src/text/subwords.ts";

const PROMPT = `Which component supports the second? We assigned 212 patients with chronic back pain to the drug or to
placebo for twelve weeks. Pain was lower with the drug than with placebo (p < 0.05), and sleep improved in both groups.
However, nausea was more common with the drug, and nine patients stopped taking it. Quality of life did not differ
between the arms. We conclude that the drug relieves pain, although its side effects may limit its use.`;
const ANSWER = " path 3 4 none answer 1 support 2 attack 5 none";

const [model] = process.argv.slice(2);
if (!model) throw new Error("Usage: npx tsx bench/adapters.ts MODEL");
const backbone = await loadBackbone(model);
const config = parseConfig(BartConfig, backbone.config, "BART");
const subwords = Subwords.from(backbone.tokenizer);
const [prompt, answer] = await Promise.all(
  [PROMPT.replaceAll("\n", " "), ANSWER].map(async (text) => {
    const pieces = await subwords.encode(text);
    return [subwords.opening, ...pieces.map(({ id }) => id), subwords.closing];
  }),
);

/** One training step of new adapters, without dropout. The loss is over the tokens that the answer uses. */
function step(weights: Weights): Promise<Record<string, Float32Array>> {
  const rows = { prompt, answer: [config.decoder_start_token_id, ...answer.slice(0, -1)] };
  const batch = new Batch(
    new Map(
      Object.entries(rows).map(([name, ids]) => [name, { shape: [1, ids.length], data: Float32Array.from(ids) }]),
    ),
  );
  const scope = new Scope(weights, { training: { seed: 1 }, changes: isAdapter }).adapted({ rank: 8, alpha: 8 });
  const encoder = bartEncoder(scope.at("model"), config, batch.tokens("prompt", weights), 0);
  const inputs = { ...batch.tokens("answer", weights), causal: batch.causal("answer"), memory: encoder };
  const decoder = bartDecoder(scope.at("model"), config, inputs, 0);

  const used = [...new Set(answer)];
  const words = wordLookup(weights, "model.words.table", [config.vocab_size, config.d_model])(used);
  const logits = t.matmul(decoder, batch.feed(floats(used.length, config.d_model), words), { transposeB: true });
  const targets = Float32Array.from(answer.flatMap((id) => used.map((other) => Number(other === id))));
  const loss = crossEntropy(logits, batch.feed(floats(...logits.shape), targets));
  // While B is zero, so is the gradient at A.
  const leaves = [...scope.used].filter(([name]) => name.endsWith(".loraUp")).map(([, leaf]) => leaf);
  return batch.run({ encoder, decoder, ...Object.fromEntries(gradients(loss, leaves).entries()) });
}

function cosine(a: Float32Array, b: Float32Array): number {
  const dot = (x: Float32Array, y: Float32Array): number => x.reduce((sum, value, at) => sum + value * y[at], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

const weights = bartWeights(backbone.tensors, config, "model");
const { encoder, decoder, ...rounded } = await step(toInt8(weights));
const exact = await step(weights);
const layers = Object.keys(rounded);
const joined = (from: typeof exact): Float32Array => Float32Array.from(layers.flatMap((layer) => [...from[layer]]));
const byLayer = layers.map((layer) => cosine(rounded[layer], exact[layer])).sort((a, b) => a - b);
const figures = {
  "Encoder's vectors": cosine(encoder, exact.encoder),
  "Decoder's vectors": cosine(decoder, exact.decoder),
  "Gradient of all adapters": cosine(joined(rounded), joined(exact)),
  "Gradient of the median adapter": byLayer[byLayer.length >> 1],
  "Gradient of the worst adapter": byLayer[0],
};
console.log(`| ${prompt.length} tokens in, ${answer.length} out | Cosine of int8 with float32 |\n|---|---|`);
for (const [name, value] of Object.entries(figures)) console.log(`| ${name} | ${value.toFixed(3)} |`);
