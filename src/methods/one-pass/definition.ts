import { BertConfig } from "../../nn/bert.ts";
import { parseConfig } from "../../nn/checkpoint.ts";
import { wordLookup } from "../../nn/int8.ts";
import { stored } from "../../nn/scope.ts";
import { Subwords } from "../../text/subwords.ts";
import type { Labels } from "../labels.ts";
import type { Model } from "../method.ts";
import { type Limits, MAX_COMPONENTS } from "../passages.ts";
import { Profile } from "./profile.ts";
import { OnePassSettings } from "./settings.ts";

/** The heads cost the square of what they see, so a longer text is cut into passages. Abstracts and essays fit in one. */
const PASSAGE_TOKENS = 2048;

export const ENCODER = "encoder";
export const WORDS = `${ENCODER}.words.table`;
export const ROLES = "roles";
export const RARITY = "rarity";

/** A stored model, checked and ready for use: all of it but the layers' weights. */
export interface Definition {
  settings: OnePassSettings;
  labels: Labels;
  profile: Profile;
  /** Whether a span's place includes its paragraph's, and its own within that. */
  byParagraph: boolean;
  config: BertConfig;
  subwords: Subwords;
  /** The limit on a sentence is also that on a window: the setting, or as much as the backbone can read. */
  limits: Limits;
  /** The frozen word embeddings of these ids, [ids, hidden]. */
  embed(ids: ArrayLike<number>): Float32Array;
  /** For each id, its inverse document frequency in the training corpus. */
  rarity: Float32Array;
}

/** The three groups of weights, each of which can learn or stay as it is. */
export function groupOf(name: string): "encoder" | "roles" | "graph" {
  if (name.startsWith(`${ENCODER}.`)) return "encoder";
  return name.startsWith(`${ROLES}.`) ? "roles" : "graph";
}

export function definitionOf(model: Model): Definition {
  const config = parseConfig(BertConfig, model.config, "BERT");
  const settings = OnePassSettings.parse(model.settings);
  const profile = Profile.parse(model.profile);
  return {
    settings,
    labels: model.labels,
    profile,
    byParagraph: profile.paragraphs && settings.places,
    config,
    subwords: Subwords.from(model.tokenizer),
    limits: {
      passage: PASSAGE_TOKENS,
      perSpan: PASSAGE_TOKENS / MAX_COMPONENTS,
      sentence: Math.min(settings.window, config.max_position_embeddings - 2),
    },
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.hidden_size]),
    rarity: stored(model.weights, RARITY, [config.vocab_size], Float32Array),
  };
}
