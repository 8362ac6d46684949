import { z } from "zod";
import * as t from "../tensor/operators.ts";
import type { Tensor } from "../tensor/tensor.ts";
import { attention } from "./attention.ts";
import { type LayerName, parseConfig, renameWeights } from "./checkpoint.ts";
import { feedForward, layerNorm, table } from "./layers.ts";
import type { Scope, Weights } from "./scope.ts";

const count = z.int().positive();

/**
 * The part of a checkpoint's `config.json` that defines BERT (Devlin et al. 2019) or RoBERTa (Liu et al. 2019). The two
 * are one network, but for the row at which their positions start.
 */
export const BertConfig = z.object({
  // The oldest checkpoints, all of them BERT, do not name their type.
  model_type: z.enum(["bert", "roberta"]).default("bert"),
  vocab_size: count,
  hidden_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  intermediate_size: count,
  max_position_embeddings: count,
  type_vocab_size: count.default(2),
  pad_token_id: z.int().nullish(),
  layer_norm_eps: z.number().default(1e-12),
  hidden_act: z.literal("gelu").default("gelu"),
  position_embedding_type: z.literal("absolute").default("absolute"),
});
export type BertConfig = z.infer<typeof BertConfig>;

export function parseBertConfig(json: unknown): BertConfig {
  return parseConfig(BertConfig, json, "BERT or RoBERTa");
}

/** The most tokens in one input, with the opening and the closing one. */
export function longestInput(config: BertConfig): number {
  return config.max_position_embeddings - firstPosition(config);
}

/** RoBERTa counts on from its padding token's id. */
function firstPosition({ model_type, pad_token_id }: BertConfig): number {
  return model_type === "roberta" ? (pad_token_id ?? 1) + 1 : 0;
}

export interface BertInputs {
  /** [batch, length, hidden]: the rows of `words.table`, looked up outside the graph. */
  words: Tensor;
  /** [length]: 0, 1, 2 and so on. */
  positions: Tensor;
  /** Added to every layer's attention scores [batch, heads, length, length]. */
  mask: Tensor;
}

/** The last layer's vectors, [batch, length, hidden]. */
export function bert(
  scope: Scope,
  config: BertConfig,
  { words, positions, mask }: BertInputs,
  dropout: number,
): Tensor {
  const { hidden_size: hidden, num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  const places = table(scope.at("positions"), config.max_position_embeddings, hidden);
  const place = t.gather(t.slice(places, 0, firstPosition(config), longestInput(config)), positions);
  const firstSegment = t.slice(table(scope.at("segments"), config.type_vocab_size, hidden), 0, 0, 1);
  let state = scope.dropout(layerNorm(scope.at("norm"), t.add(words, t.add(place, firstSegment)), epsilon), dropout);

  const block = (own: Scope, apply: (scope: Scope) => Tensor): void => {
    state = layerNorm(own.at("norm"), t.add(state, scope.dropout(apply(own), dropout)), epsilon);
  };
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = scope.at("layers").at(index);
    block(layer.at("attention"), (own) => attention(own, state, state, { heads, dropout, mask }));
    block(layer.at("feedForward"), (own) => feedForward(own, state, config.intermediate_size));
  }
  return state;
}

const EMBEDDINGS: LayerName[] = [
  ["words", "embeddings.word_embeddings", "table"],
  ["positions", "embeddings.position_embeddings", "table"],
  ["segments", "embeddings.token_type_embeddings", "table"],
  ["norm", "embeddings.LayerNorm", "norm"],
];

const LAYER: LayerName[] = [
  ["attention.query", "attention.self.query", "linear"],
  ["attention.key", "attention.self.key", "linear"],
  ["attention.value", "attention.self.value", "linear"],
  ["attention.output", "attention.output.dense", "linear"],
  ["attention.norm", "attention.output.LayerNorm", "norm"],
  ["feedForward.up", "intermediate.dense", "linear"],
  ["feedForward.down", "output.dense", "linear"],
  ["feedForward.norm", "output.LayerNorm", "norm"],
];

/** A checkpoint's weights, named as `bert` asks for them in the scope `under`. */
export function bertWeights(checkpoint: Weights, config: BertConfig, under: string): Weights {
  const layers = Array.from({ length: config.num_hidden_layers }, (_, index) =>
    LAYER.map(
      ([ours, theirs, kind]): LayerName => [`layers.${index}.${ours}`, `encoder.layer.${index}.${theirs}`, kind],
    ),
  );
  const names = [EMBEDDINGS, ...layers].flat().map(([ours, ...rest]): LayerName => [`${under}.${ours}`, ...rest]);
  return renameWeights(checkpoint, names, `${config.model_type}.`);
}
