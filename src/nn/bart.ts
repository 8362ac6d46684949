import { z } from "zod";
import * as t from "../tensor/operators.ts";
import { product } from "../tensor/shape.ts";
import type { Tensor } from "../tensor/tensor.ts";
import { attend, type KeysAndValues, keysAndValues } from "./attention.ts";
import { feedForward, layerNorm, table } from "./layers.ts";
import type { Scope } from "./scope.ts";

const count = z.int().positive();
const rate = z.number().min(0).lt(1).default(0);
const fixed = <const Setting extends string | boolean>(value: Setting) => z.literal(value).default(value);

/** The part of a checkpoint's `config.json` that defines BART (Lewis et al. 2020). */
export const BartConfig = z.object({
  model_type: z.literal("bart"),
  vocab_size: count,
  d_model: count,
  encoder_layers: count,
  encoder_attention_heads: count,
  encoder_ffn_dim: count,
  decoder_layers: count,
  decoder_attention_heads: count,
  decoder_ffn_dim: count,
  max_position_embeddings: count,
  decoder_start_token_id: z.int().nonnegative().default(2),
  eos_token_id: z.int().nonnegative().default(2),
  scale_embedding: z.boolean().default(false),
  attention_dropout: rate,
  activation_dropout: rate,
  activation_function: fixed("gelu"),
  tie_word_embeddings: fixed(true),
  // Old checkpoints of mBART, Marian and Pegasus call themselves BART, and differ in these.
  normalize_before: fixed(false),
  add_final_layer_norm: fixed(false),
  normalize_embedding: fixed(true),
  static_position_embeddings: fixed(false),
});
export type BartConfig = z.infer<typeof BartConfig>;

/** The first rows of a position table are not used. */
const POSITION_OFFSET = 2;

type Side = "encoder" | "decoder";

export interface BartTokens {
  /** [batch, length, hidden]: the rows of `words.table`, looked up outside the graph and not scaled. */
  words: Tensor;
  /** [length]: 0, 1, 2 and so on; or [batch, length], where rows differ. */
  positions: Tensor;
}

export interface BartEncoderInputs extends BartTokens {
  /** Added to every layer's attention scores [batch, heads, length, length]. */
  mask?: Tensor;
}

export interface BartDecoderInputs extends BartTokens {
  /** [steps, steps] or [batch, 1, steps, steps]: BLOCKED where a step may not look, as above the diagonal; else 0. */
  causal: Tensor;
  /** The encoder's vectors, [batch, length, hidden], or [1, length, hidden] for the whole batch to share. */
  memory: Tensor;
  /** [batch or 1, 1, 1, length], as `memory` is: added to the scores of attention to it. */
  memoryMask?: Tensor;
}

/** What a layer's attention sees: keys and values, and a mask over them. */
export interface View extends KeysAndValues {
  mask?: Tensor;
}

/** Gives each layer's views. They are what the encoder, the decoder and a cached step of the decoder differ in. */
export interface Views {
  own(scope: Scope, state: Tensor, layer: number): View;
  memory?(scope: Scope, layer: number): View;
}

/** The last layer's vectors, [batch, length, hidden]. */
export function bartEncoder(scope: Scope, config: BartConfig, inputs: BartEncoderInputs, dropout: number): Tensor {
  const heads = config.encoder_attention_heads;
  const views: Views = { own: (at, state) => ({ ...keysAndValues(at, state, heads), mask: inputs.mask }) };
  return bartStack(scope, config, "encoder", inputs, views, dropout);
}

/** The last layer's vectors, [batch, steps, hidden]. A token's logit is their product with its word, plus its bias. */
export function bartDecoder(scope: Scope, config: BartConfig, inputs: BartDecoderInputs, dropout: number): Tensor {
  const heads = config.decoder_attention_heads;
  const views: Views = {
    own: (at, state) => ({ ...keysAndValues(at, state, heads), mask: inputs.causal }),
    memory: (at) => ({ ...keysAndValues(at, inputs.memory, heads), mask: inputs.memoryMask }),
  };
  return bartStack(scope, config, "decoder", inputs, views, dropout);
}

/**
 * A few of BART's activations are over a hundred times the usual size. Rounded on one scale with them, most others
 * would be 0, so in int8 each token has its own scale. bench/adapters.ts measures what is still lost.
 *
 * The decoder rounds on a fixed grid. One fitted to the rows at hand would round a step one way beside the later steps,
 * in training, and another way alone. An adapter learns the first way's errors, and its answers would shift.
 */
export function sideOf(root: Scope, side: Side): Scope {
  return root.at(side).with({ byRow: true, fixedGrid: side === "decoder" });
}

/**
 * The encoder or the decoder. `dropout` falls on the embeddings and on each block's result. Unless it is 0, attention
 * and the feed-forward layers also drop at the checkpoint's own rates.
 */
export function bartStack(
  root: Scope,
  config: BartConfig,
  side: Side,
  { words, positions }: BartTokens,
  views: Views,
  dropout: number,
): Tensor {
  const scope = sideOf(root, side);
  const { d_model: hidden, max_position_embeddings: longest } = config;
  const places = t.slice(table(scope.at("positions"), POSITION_OFFSET + longest, hidden), 0, POSITION_OFFSET, longest);
  const scaled = config.scale_embedding ? t.mul(words, Math.sqrt(hidden)) : words;
  let state = scope.dropout(layerNorm(scope.at("norm"), t.add(scaled, t.gather(places, positions))), dropout);

  const block = (own: Scope, apply: (scope: Scope) => Tensor): void => {
    state = layerNorm(own.at("norm"), t.add(state, scope.dropout(apply(own), dropout)));
  };
  const options = { heads: config[`${side}_attention_heads`], dropout: dropout && config.attention_dropout };
  const look = (own: Scope, view: View): Tensor => {
    // Rows that share their keys become one row of queries, so that the keys are not repeated.
    const queries = view.keys.shape[0] === 1 ? [1, product(state.shape.slice(0, 2)), hidden] : state.shape;
    return t.reshape(attend(own, t.reshape(state, queries), view, { ...options, mask: view.mask }), state.shape);
  };
  const { memory } = views;
  const inner = config[`${side}_ffn_dim`];
  for (let index = 0; index < config[`${side}_layers`]; index++) {
    const layer = scope.at("layers").at(index);
    block(layer.at("attention"), (own) => look(own, views.own(own, state, index)));
    if (memory) block(layer.at("memory"), (own) => look(own, memory(own, index)));
    block(layer.at("feedForward"), (own) => feedForward(own, state, inner, dropout && config.activation_dropout));
  }
  return state;
}
