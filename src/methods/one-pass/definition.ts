import { ArgmineError } from "../../errors.ts";
import { type BertConfig, longestInput, parseBertConfig } from "../../nn/bert.ts";
import { wordLookup } from "../../nn/int8.ts";
import { isAdapter } from "../../nn/layers.ts";
import type { Adapter } from "../../nn/scope.ts";
import { Subwords } from "../../text/subwords.ts";
import type { Labels } from "../labels.ts";
import type { Model } from "../method.ts";
import { type Limits, MAX_COMPONENTS } from "../passages.ts";
import { OnePassSettings } from "./settings.ts";

/** The heads cost the square of what they see, so a longer text is cut into passages. Abstracts and essays fit in one. */
const PASSAGE_TOKENS = 2048;

export const ENCODER = "encoder";
export const WORDS = `${ENCODER}.words.table`;
export const STANDARD = `${ENCODER}.standard`;

/** A stored model, checked and ready for use: all of it but the layers' weights. */
export interface Definition {
  settings: OnePassSettings;
  labels: Labels;
  config: BertConfig;
  adapter?: Adapter;
  subwords: Subwords;
  /** The limit on a sentence is also that on a window: the setting, or as much as the backbone can read. */
  limits: Limits;
  /** The frozen word embeddings of these ids, [ids, hidden]. */
  embed(ids: ArrayLike<number>): Float32Array;
}

/** The backbone's config, with just the layers that are used. */
export function encoderConfig(json: unknown, { encoderLayers }: OnePassSettings): BertConfig {
  const config = parseBertConfig(json);
  const all = config.num_hidden_layers;
  if (encoderLayers <= all) return { ...config, num_hidden_layers: encoderLayers || all };
  throw new ArgmineError("usage", {
    problem: `encoderLayers is ${encoderLayers}, and the backbone has ${all}`,
    fix: "Add --set encoderLayers=0 to use them all.",
    value: encoderLayers,
  });
}

export function definitionOf(model: Model): Definition {
  const settings = OnePassSettings.parse(model.settings);
  const config = encoderConfig(model.config, settings);
  const rank = settings.loraRank;
  // An adapter that has never learned would add zeros, so there is none.
  const isAdapted = rank > 0 && (model.settings.learningRate !== 0 || [...model.weights.keys()].some(isAdapter));
  return {
    settings,
    labels: model.labels,
    config,
    adapter: isAdapted ? { rank, alpha: 2 * rank } : undefined,
    subwords: Subwords.from(model.tokenizer),
    limits: {
      passage: PASSAGE_TOKENS,
      perSpan: PASSAGE_TOKENS / MAX_COMPONENTS,
      sentence: Math.min(settings.window, longestInput(config) - 2),
    },
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.hidden_size]),
  };
}
