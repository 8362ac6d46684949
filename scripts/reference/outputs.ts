// Our side of each comparison with the transformers library, for the parity tests and for scripts/parity.ts.
import { readFile } from "node:fs/promises";
import { BartConfig, bartDecoder, bartEncoder } from "../../src/nn/bart.ts";
import { bartWeights } from "../../src/nn/bart-weights.ts";
import { BertConfig, bert, bertWeights } from "../../src/nn/bert.ts";
import { parseConfig } from "../../src/nn/checkpoint.ts";
import { wordLookup } from "../../src/nn/int8.ts";
import { BLOCKED } from "../../src/nn/layers.ts";
import { type Scope, stored, type Weights } from "../../src/nn/scope.ts";
import { parseSafetensors, type Safetensors } from "../../src/store/safetensors.ts";
import * as t from "../../src/tensor/operators.ts";
import { Program } from "../../src/tensor/program.ts";
import { constant, floats, indices, type Tensor, type Value } from "../../src/tensor/tensor.ts";

/** An architecture with its config. Its weights go under the name `model`. */
export interface Architecture {
  rename(checkpoint: Weights): Weights;
  /** What the reference library's model returns for `batch`: an encoder's last vectors, or BART's logits. */
  output(scope: Scope, weights: Weights, batch: Batch): Tensor;
}

export function architectureOf(json: unknown): Architecture {
  if (BertConfig.safeParse(json).success) {
    const config = BertConfig.parse(json);
    return {
      rename: (checkpoint) => bertWeights(checkpoint, config, "model"),
      output: (scope, weights, batch) => {
        const inputs = { ...batch.tokens("input_ids", weights), mask: batch.padding() };
        const vectors = bert(scope.at("model"), config, inputs, 0);
        // The library gives RoBERTa's padding a position of its own. Nothing reads those vectors, so both sides zero them.
        return config.model_type === "roberta" ? t.mul(vectors, batch.present()) : vectors;
      },
    };
  }
  const config = parseConfig(BartConfig, json, "BERT, RoBERTa or BART");
  return {
    rename: (checkpoint) => bartWeights(checkpoint, config, "model"),
    output: (scope, weights, batch) => {
      const mask = batch.padding();
      const memory = bartEncoder(scope.at("model"), config, { ...batch.tokens("input_ids", weights), mask }, 0);
      const answer = { ...batch.tokens("decoder_input_ids", weights), causal: batch.causal("decoder_input_ids") };
      const state = bartDecoder(scope.at("model"), config, { ...answer, memory, memoryMask: mask }, 0);
      const frozen = (name: string, shape: number[]): Tensor =>
        constant({ shape, data: stored(weights, `model.words.${name}`, shape, Float32Array) });
      const logits = t.matmul(state, frozen("table", [config.vocab_size, config.d_model]), { transposeB: true });
      return t.add(logits, t.reshape(frozen("bias", [config.vocab_size, 1]), [config.vocab_size]));
    },
  };
}

/** Makes the inputs of one run from tensors such as `input_ids`. Their dimensions are named, as they are in use. */
export class Batch {
  readonly #tensors: Weights;
  readonly #inputs: Tensor[] = [];
  readonly #feeds: (Float32Array | Int32Array)[] = [];
  readonly #sizes: Record<string, number> = {};

  constructor(tensors: Weights) {
    this.#tensors = tensors;
  }

  tokens(name: string, weights: Weights): { words: Tensor; positions: Tensor } {
    const { shape, data } = named(this.#tensors, name);
    const table = named(weights, "model.words.table").shape;
    Object.assign(this.#sizes, { batch: shape[0], [name]: shape[1] });
    const positions = Int32Array.from({ length: shape[1] }, (_, position) => position);
    const words = wordLookup(weights, "model.words.table", table)(data);
    return {
      words: this.feed(floats(this.#rows(name), name, table[1]), words),
      positions: this.feed(indices(name), positions),
    };
  }

  padding(): Tensor {
    const mask = Float32Array.from(named(this.#tensors, "attention_mask").data, (seen) => (seen ? 0 : BLOCKED));
    return this.feed(floats(this.#rows("attention_mask"), 1, 1, "input_ids"), mask);
  }

  present(): Tensor {
    const seen = Float32Array.from(named(this.#tensors, "attention_mask").data);
    return this.feed(floats(this.#rows("attention_mask"), "input_ids", 1), seen);
  }

  causal(name: string): Tensor {
    const [, steps] = named(this.#tensors, name).shape;
    const mask = Float32Array.from({ length: steps ** 2 }, (_, at) => (at % steps > at / steps ? BLOCKED : 0));
    return this.feed(floats(name, name), mask);
  }

  feed(input: Tensor, data: Float32Array | Int32Array): Tensor {
    this.#inputs.push(input);
    this.#feeds.push(data);
    return input;
  }

  async run(outputs: Record<string, Tensor>): Promise<Record<string, Float32Array>> {
    const program = await Program.compile(Object.fromEntries(this.#inputs.entries()), outputs);
    return program.run(this.#sizes, Object.fromEntries(this.#feeds.entries()));
  }

  #rows(name: string): number | string {
    return named(this.#tensors, name).shape[0] === 1 ? 1 : "batch";
  }
}

export function named(tensors: Weights, name: string): Value {
  const value = tensors.get(name);
  if (!value) throw new Error(`There is no tensor named ${name}`);
  return value;
}

export async function readExpected(path: string): Promise<Safetensors> {
  return parseSafetensors(await readFile(path), path);
}

export function greatestDifference(found: ArrayLike<number>, expected: ArrayLike<number>): number {
  if (found.length !== expected.length) throw new Error(`Found ${found.length} numbers, not ${expected.length}`);
  let greatest = 0;
  for (let at = 0; at < found.length; at++) greatest = Math.max(greatest, Math.abs(found[at] - expected[at]));
  return greatest;
}
