import * as t from "../tensor/operators.ts";
import { Program } from "../tensor/program.ts";
import { floats, indices, type Tensor } from "../tensor/tensor.ts";
import { rowOf } from "../tensor/value.ts";
import { keysAndValues } from "./attention.ts";
import { type BartConfig, bartEncoder, bartStack, sideOf, type Views } from "./bart.ts";
import { BLOCKED } from "./layers.ts";
import type { Scope } from "./scope.ts";

export interface Decoding {
  /**
   * The decoder's vectors for one more token on each beam, [inputs * beams, hidden] as `words` is. `parents` gives the
   * row of the step before that each row continues, which is a row of the same input. The first step does not read it.
   */
  step(words: Float32Array, parents: ArrayLike<number>): Promise<Float32Array>;
}

/**
 * BART, a token at a time, with a key-value cache. The beams of an input are its queries. They share the keys of the
 * input, and also one cache that takes every beam's token at every step: a mask shows each beam its own ancestors there,
 * so the cache is never reordered.
 */
export class BartGenerator {
  readonly #config: BartConfig;
  readonly #encode: Program<string, string>;
  readonly #decode: Program<string, string>;

  /** It never drops out, even in a scope that trains, and adds no weights. */
  static async compile(given: Scope, config: BartConfig): Promise<BartGenerator> {
    const scope = given.with({ training: undefined });
    return new BartGenerator(config, await compileEncoder(scope, config), await compileStep(scope, config));
  }

  private constructor(config: BartConfig, encode: Program<string, string>, decode: Program<string, string>) {
    this.#config = config;
    this.#encode = encode;
    this.#decode = decode;
  }

  /** Encodes the word vectors of each input, [length, hidden]. */
  async start(inputs: Float32Array[], beams: number): Promise<Decoding> {
    const { d_model: hidden, decoder_layers: layers } = this.#config;
    const length = inputs.reduce((most, input) => Math.max(most, input.length / hidden), 0);
    const padded = new Float32Array(inputs.length * length * hidden);
    const padding = new Float32Array(inputs.length * length);
    inputs.forEach((input, row) => {
      padded.set(input, row * length * hidden);
      rowOf(padding, row, length).fill(BLOCKED, input.length / hidden);
    });
    const sizes = { inputs: inputs.length, length, beams };
    const positions = Int32Array.from({ length }, (_, position) => position);
    const memory = await this.#encode.run(sizes, { words: padded, positions, padding });

    let cache: Record<string, Float32Array> = {};
    for (let layer = 0; layer < layers; layer++) {
      cache[`keys${layer}`] = cache[`values${layer}`] = new Float32Array(0);
    }
    let ancestors: Float32Array = new Float32Array(0);
    let position = 0;
    return {
      step: async (words, parents) => {
        const [past, seen] = [position * beams, (position + 1) * beams];
        const before = ancestors;
        ancestors = new Float32Array(inputs.length * beams * seen).fill(BLOCKED);
        for (let row = 0; row < inputs.length * beams; row++) {
          if (past > 0) ancestors.set(rowOf(before, parents[row], past), row * seen);
          ancestors[row * seen + past + (row % beams)] = 0;
        }
        const feeds = { ...memory, ...cache, words, positions: Int32Array.of(position++), padding, ancestors };
        const { state, ...grown } = await this.#decode.run({ ...sizes, past, seen }, feeds);
        cache = grown;
        return state;
      },
    };
  }
}

/** From the inputs to the keys and values that each layer of the decoder finds in them. */
function compileEncoder(scope: Scope, config: BartConfig): Promise<Program<string, string>> {
  const words = floats("inputs", "length", config.d_model);
  const positions = indices("length");
  const padding = floats("inputs", 1, 1, "length");
  const memory = bartEncoder(scope, config, { words, positions, mask: padding }, 0);
  const outputs: Record<string, Tensor> = {};
  for (let layer = 0; layer < config.decoder_layers; layer++) {
    const at = sideOf(scope, "decoder").at("layers").at(layer).at("memory");
    const { keys, values } = keysAndValues(at, memory, config.decoder_attention_heads);
    outputs[`memoryKeys${layer}`] = keys;
    outputs[`memoryValues${layer}`] = values;
  }
  return Program.compile({ words, positions, padding }, outputs);
}

function compileStep(scope: Scope, config: BartConfig): Promise<Program<string, string>> {
  const { d_model: hidden, decoder_attention_heads: heads } = config;
  const tokens = { words: floats("inputs", "beams", hidden), positions: indices(1) };
  const padding = floats("inputs", 1, 1, "length");
  const ancestors = floats("inputs", 1, "beams", "seen");
  const inputs: Record<string, Tensor> = { ...tokens, padding, ancestors };
  const outputs: Record<string, Tensor> = {};

  const kept = (name: string, length: string): Tensor => {
    inputs[name] = floats("inputs", heads, length, hidden / heads);
    return inputs[name];
  };
  const grown = (name: string, added: Tensor): Tensor => {
    outputs[name] = t.concat([kept(name, "past"), added], 2, "seen");
    return outputs[name];
  };
  const views: Views = {
    own: (at, state, layer) => {
      const { keys, values } = keysAndValues(at, state, heads);
      return { keys: grown(`keys${layer}`, keys), values: grown(`values${layer}`, values), mask: ancestors };
    },
    memory: (_, layer) => ({
      keys: kept(`memoryKeys${layer}`, "length"),
      values: kept(`memoryValues${layer}`, "length"),
      mask: padding,
    }),
  };
  outputs.state = bartStack(scope, config, "decoder", tokens, views, 0);
  return Program.compile(inputs, outputs);
}
