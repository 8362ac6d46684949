import type { BertConfig } from "../../../../nn/bert.ts";
import { stored } from "../../../../nn/scope.ts";
import type { Subwords } from "../../../../text/subwords.ts";
import type { Model } from "../../../method.ts";
import type { Definition } from "../../definition.ts";
import { Profile } from "./profile.ts";

export const RARITY = "rarity";

/** A model's definition, with what the graph's head has counted in its corpus. */
export interface GraphDefinition extends Definition {
  profile: Profile;
  /** Whether a span's place includes its paragraph's, and its own within that. */
  byParagraph: boolean;
  /** The id under which the cues count a token. */
  termOf(id: number): number;
  /** For each term, its inverse document frequency in the training corpus. */
  rarity: Float32Array;
}

export function graphDefinition(definition: Definition, model: Model): GraphDefinition {
  const { config, settings, subwords } = definition;
  const profile = Profile.parse(model.profile);
  return {
    ...definition,
    profile,
    byParagraph: profile.paragraphs && settings.places,
    termOf: termsOf(subwords, config),
    // A copy, since a view would keep the whole file of weights in memory.
    rarity: stored(model.weights, RARITY, [config.vocab_size], Float32Array).slice(),
  };
}

/** RoBERTa's vocabulary has "The", " The", "the" and " the", which are one term to the cues. */
export function termsOf(subwords: Subwords, { model_type }: BertConfig): GraphDefinition["termOf"] {
  return model_type === "roberta" ? (id) => subwords.plainForm(id) : (id) => id;
}
