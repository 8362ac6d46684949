import { BertConfig } from "../../nn/bert.ts";
import { parseConfig } from "../../nn/checkpoint.ts";
import { wordLookup } from "../../nn/int8.ts";
import { stored } from "../../nn/scope.ts";
import { Subwords } from "../../text/subwords.ts";
import type { Labels } from "../labels.ts";
import type { Model } from "../method.ts";
import { Profile } from "./profile.ts";
import { OnePassSettings } from "./settings.ts";

export const ENCODER = "encoder";
export const WORDS = `${ENCODER}.words.table`;
export const RARITY = "rarity";

/** A stored model, checked and ready for use: all of it but the layers' weights. */
export interface Definition {
  settings: OnePassSettings;
  labels: Labels;
  profile: Profile;
  config: BertConfig;
  subwords: Subwords;
  /** The setting, or less if the backbone cannot read that many tokens. */
  window: number;
  /** The frozen word embeddings of these ids, [ids, hidden]. */
  embed(ids: ArrayLike<number>): Float32Array;
  /** For each id, its inverse document frequency in the training corpus. */
  rarity: Float32Array;
}

export function definitionOf(model: Model): Definition {
  const config = parseConfig(BertConfig, model.config, "BERT");
  const settings = OnePassSettings.parse(model.settings);
  return {
    settings,
    labels: model.labels,
    profile: Profile.parse(model.profile),
    config,
    subwords: Subwords.from(model.tokenizer),
    window: Math.min(settings.window, config.max_position_embeddings - 2),
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.hidden_size]),
    rarity: stored(model.weights, RARITY, [config.vocab_size], Float32Array),
  };
}
