import type { Document } from "../../document/document.ts";
import { BertConfig, bertWeights } from "../../nn/bert.ts";
import { parseConfig } from "../../nn/checkpoint.ts";
import { toFloat32 } from "../../nn/int8.ts";
import { Subwords } from "../../text/subwords.ts";
import { covers, labelsOf } from "../labels.ts";
import { type Method, type Model, type Pretrained, requireSame, type Settings } from "../method.ts";
import { rarityOf } from "./cues.ts";
import { ENCODER, RARITY } from "./definition.ts";
import { createLearner } from "./learner.ts";
import { createPredictor } from "./predictor.ts";
import { profileOf } from "./profile.ts";
import { OnePassSettings } from "./settings.ts";

/**
 * Mines raw text from one encoding of it. It keeps MRC-GEN's idea (ask about each component; write the path, then the
 * answer) and moves the question from the encoder to a small decoder. The steps, a file each: encoder, spans,
 * segmenter, linker with its cues, decoder, relations.
 */
export const onePass: Method = {
  settings: OnePassSettings,
  create: (start, settings, documents) =>
    "method" in start ? goOnFrom(start, settings, documents) : startFrom(start, settings, documents),
  learner: createLearner,
  predictor: createPredictor,
};

/** The layers with a row or a column for each label. */
const LABELLED = ["types.", "pairs.", "edges.cues.", "decoder.kinds.", "decoder.pointers."];

async function startFrom(backbone: Pretrained, settings: Settings, documents: readonly Document[]): Promise<Model> {
  const { tokenizer } = backbone;
  const config = parseConfig(BertConfig, backbone.config, "BERT");
  const weights = bertWeights(backbone.tensors, config, ENCODER);
  const subwords = Subwords.from(tokenizer);
  const ids: number[][] = [];
  for (const { text } of documents) ids.push((await subwords.encode(text)).map(({ id }) => id));
  weights.set(RARITY, { shape: [config.vocab_size], data: rarityOf(ids, config.vocab_size) });
  const labels = labelsOf(documents);
  return {
    method: "one-pass",
    settings,
    labels,
    profile: profileOf(documents, labels.types),
    config,
    tokenizer,
    weights,
  };
}

async function goOnFrom(model: Model, settings: Settings, documents: readonly Document[]): Promise<Model> {
  requireSame(["width"], model.settings, settings);
  const weights = toFloat32(model.weights);
  const own = labelsOf(documents);
  const labels = covers(model.labels, own) ? model.labels : own;
  if (labels === own) {
    for (const name of weights.keys()) if (LABELLED.some((layer) => name.startsWith(layer))) weights.delete(name);
  }
  return { ...model, settings, labels, profile: profileOf(documents, labels.types), weights };
}
