import { ArgmineError } from "../../errors.ts";
import { type BertConfig, longestInput, parseBertConfig } from "../../nn/bert.ts";
import { wordLookup } from "../../nn/int8.ts";
import { isAdapter } from "../../nn/layers.ts";
import { type Adapter, stored } from "../../nn/scope.ts";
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
export const STANDARD = `${ENCODER}.standard`;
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
  adapter?: Adapter;
  subwords: Subwords;
  /** The id under which the cues count a token. */
  termOf(id: number): number;
  /** The limit on a sentence is also that on a window: the setting, or as much as the backbone can read. */
  limits: Limits;
  /** The frozen word embeddings of these ids, [ids, hidden]. */
  embed(ids: ArrayLike<number>): Float32Array;
  /** For each term, its inverse document frequency in the training corpus. */
  rarity: Float32Array;
}

/** The three groups of weights, each of which can learn or stay as it is. */
export function groupOf(name: string): "encoder" | "roles" | "graph" {
  if (name.startsWith(`${ENCODER}.`)) return "encoder";
  return name.startsWith(`${ROLES}.`) ? "roles" : "graph";
}

/** Whether a weight is one of the checkpoint's, and not one that the method adds. */
export function isBackbone(name: string): boolean {
  return groupOf(name) === "encoder" && !isAdapter(name) && !name.startsWith(`${STANDARD}.`);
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

/** RoBERTa's vocabulary has "The", " The", "the" and " the", which are one term to the cues. */
export function vocabularyOf(tokenizer: string, { model_type }: BertConfig): Pick<Definition, "subwords" | "termOf"> {
  const subwords = Subwords.from(tokenizer);
  return { subwords, termOf: model_type === "roberta" ? (id) => subwords.plainForm(id) : (id) => id };
}

export function definitionOf(model: Model): Definition {
  const settings = OnePassSettings.parse(model.settings);
  const config = encoderConfig(model.config, settings);
  const profile = Profile.parse(model.profile);
  const rank = settings.loraRank;
  // An adapter that has never learned would add zeros, so there is none.
  const isAdapted = rank > 0 && (model.settings.learningRate !== 0 || [...model.weights.keys()].some(isAdapter));
  return {
    settings,
    labels: model.labels,
    profile,
    byParagraph: profile.paragraphs && settings.places,
    config,
    adapter: isAdapted ? { rank, alpha: 2 * rank } : undefined,
    ...vocabularyOf(model.tokenizer, config),
    limits: {
      passage: PASSAGE_TOKENS,
      perSpan: PASSAGE_TOKENS / MAX_COMPONENTS,
      sentence: Math.min(settings.window, longestInput(config) - 2),
    },
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.hidden_size]),
    // A copy, since a view would keep the whole file of weights in memory.
    rarity: stored(model.weights, RARITY, [config.vocab_size], Float32Array).slice(),
  };
}
