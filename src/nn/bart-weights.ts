import type { BartConfig } from "./bart.ts";
import { type LayerName, renameWeights } from "./checkpoint.ts";
import type { Weights } from "./scope.ts";

const PREFIX = "model.";

/** One table serves all of these, and a checkpoint may keep it under any of them. */
const WORDS = ["shared", "encoder.embed_tokens", "decoder.embed_tokens", "lm_head"];

const EMBEDDINGS: LayerName[] = [
  ["positions", "embed_positions", "table"],
  ["norm", "layernorm_embedding", "norm"],
];

const attentionNames = (ours: string, theirs: string): LayerName[] => [
  [`${ours}.query`, `${theirs}.q_proj`, "linear"],
  [`${ours}.key`, `${theirs}.k_proj`, "linear"],
  [`${ours}.value`, `${theirs}.v_proj`, "linear"],
  [`${ours}.output`, `${theirs}.out_proj`, "linear"],
  [`${ours}.norm`, `${theirs}_layer_norm`, "norm"],
];

const ENCODER_LAYER: LayerName[] = [
  ...attentionNames("attention", "self_attn"),
  ["feedForward.up", "fc1", "linear"],
  ["feedForward.down", "fc2", "linear"],
  ["feedForward.norm", "final_layer_norm", "norm"],
];

const DECODER_LAYER = [...ENCODER_LAYER, ...attentionNames("memory", "encoder_attn")];

/**
 * A checkpoint's weights, named as BART asks for them in the scope `under`. Two are for `wordLookup`: `words.table`
 * [vocabulary, hidden], and `words.bias` [vocabulary, 1], which is added to the logits.
 */
export function bartWeights(checkpoint: Weights, config: BartConfig, under: string): Weights {
  const stack = (side: string, layer: LayerName[], count: number): LayerName[] => {
    const layers = Array.from({ length: count }, (_, index) => within(`layers.${index}`, layer));
    return within(side, [EMBEDDINGS, ...layers].flat());
  };
  const words = WORDS.find((name) => checkpoint.has(`${name}.weight`) || checkpoint.has(`${PREFIX}${name}.weight`));
  const names: LayerName[] = [
    ["words", words ?? WORDS[0], "table"],
    ...stack("encoder", ENCODER_LAYER, config.encoder_layers),
    ...stack("decoder", DECODER_LAYER, config.decoder_layers),
  ];
  const bias = checkpoint.get("final_logits_bias")?.data ?? new Float32Array(config.vocab_size);
  const renamed = renameWeights(checkpoint, names, PREFIX).set("words.bias", { shape: [bias.length, 1], data: bias });

  const weights: Weights = new Map();
  for (const [name, { shape, data }] of renamed) {
    // A view of the checkpoint's file would hold all of that file in memory.
    weights.set(`${under}.${name}`, { shape, data: data.byteLength < data.buffer.byteLength ? data.slice() : data });
  }
  return weights;
}

function within(place: string, names: LayerName[]): LayerName[] {
  return names.map(([ours, theirs, kind]) => [`${place}.${ours}`, `${place}.${theirs}`, kind]);
}
