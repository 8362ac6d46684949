import { z } from "zod";
import { type BertConfig, parseBertConfig } from "../../nn/bert.ts";
import { wordLookup } from "../../nn/int8.ts";
import { type FramingRule, framingWords } from "../../text/framing.ts";
import { Subwords } from "../../text/subwords.ts";
import type { Model } from "../method.ts";
import { type Attention, attentionsOf } from "./masks.ts";
import { SaeSettings } from "./settings.ts";

export const ENCODER = "encoder";
export const WORDS = `${ENCODER}.words.table`;

/** A stored model, checked and ready for use: all of it but the layers' weights. */
export interface Definition {
  settings: SaeSettings;
  roles: string[];
  config: BertConfig;
  attentions: Attention[];
  subwords: Subwords;
  framing: FramingRule;
  /** The frozen word embeddings of these ids, [ids, hidden]. */
  embed(ids: ArrayLike<number>): Float32Array;
}

export function definitionOf(model: Model): Definition {
  const config = parseBertConfig(model.config);
  const settings = SaeSettings.parse(model.settings);
  return {
    settings,
    roles: z.array(z.string()).min(2).parse(model.labels.roles),
    config,
    attentions: attentionsOf(settings),
    subwords: Subwords.from(model.tokenizer),
    framing: model.framing ?? framingWords,
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.hidden_size]),
  };
}
