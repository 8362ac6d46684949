import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { bertWeights } from "../../nn/bert.ts";
import { toFloat32, toInt8 } from "../../nn/int8.ts";
import type { Weights } from "../../nn/scope.ts";
import { covers, type Labels, labelsOf } from "../labels.ts";
import { type Method, type Model, type Pretrained, requireSame, type Settings } from "../method.ts";
import { rarityOf } from "./cues.ts";
import { ENCODER, encoderConfig, groupOf, isBackbone, RARITY, ROLES, vocabularyOf } from "./definition.ts";
import { createLearner, learningGroups, learningWeights } from "./learner.ts";
import { forEdges, teachesGraph, teachesRoles } from "./lessons.ts";
import { createPredictor } from "./predictor.ts";
import { Profile, profileOf } from "./profile.ts";
import { OnePassSettings } from "./settings.ts";
import { standardOf } from "./standard.ts";

/** The settings that fix the shapes of a model's weights, and those that say which parts its graph's heads have. */
const SHAPES = ["encoderLayers", "loraRank", "standardise", "width", "markers", "chain"];
const HEADS = ["cues", "rivals", "decoder", "path", "lstm", "trees", "places", "stanceWeight"];

/**
 * Mines raw text from one encoding of it. It keeps MRC-GEN's idea (ask about each component; write the path, then the
 * answer) and moves the question from the encoder to a small decoder. The steps, a file each: encoder, spans,
 * segmenter, linker with its cues, decoder, relations; and beside them, roles.
 */
export const onePass: Method = {
  settings: OnePassSettings,
  inherited: SHAPES,
  create: (start, settings, documents) =>
    "method" in start ? goOnFrom(start, settings, documents) : startFrom(start, settings, documents),
  adapter: { isUsed: (settings) => OnePassSettings.parse(settings).loraRank > 0, frozen: backboneWeights, isBackbone },
  learner: createLearner,
  predictor: createPredictor,
};

/** The layers with a row or a column for each label. */
const LABELLED = {
  graph: ["types.", "pairs.", "edges.cues.", "decoder.kinds.", "decoder.pointers."],
  roles: [`${ROLES}.scores.`],
};

function backboneWeights({ config, tensors }: Pretrained, settings: Settings): Weights {
  const own = OnePassSettings.parse(settings);
  const weights = bertWeights(tensors, encoderConfig(config, own), ENCODER);
  return own.loraRank > 0 ? toInt8(weights) : weights;
}

async function startFrom(backbone: Pretrained, settings: Settings, documents: readonly Document[]): Promise<Model> {
  const { tokenizer } = backbone;
  const own = OnePassSettings.parse(settings);
  const config = encoderConfig(backbone.config, own);
  const weights = backboneWeights(backbone, settings);
  const { subwords, termOf } = vocabularyOf(tokenizer, config);
  const ids: number[][] = [];
  for (const { text } of documents.filter(teachesGraph))
    ids.push((await subwords.encode(text)).map(({ id }) => termOf(id)));
  weights.set(RARITY, { shape: [config.vocab_size], data: rarityOf(ids, config.vocab_size) });
  const labels = labelsTaught(documents);
  const profile = profileFor(settings, documents, labels);
  const model = { method: "one-pass", settings, labels, profile, config, tokenizer, weights };
  return own.standardise
    ? { ...model, weights: new Map([...weights, ...(await standardOf(model, documents))]) }
    : model;
}

/**
 * A head that the documents do not teach is kept if the encoder stays as it is. Otherwise it would read vectors that it
 * no longer knows, and it is dropped.
 */
async function goOnFrom(model: Model, settings: Settings, documents: readonly Document[]): Promise<Model> {
  const learns = learningGroups(settings, documents);
  const keepsGraph = !learns.graph && !learns.encoder && model.labels.types.length > 0;
  requireSame(keepsGraph ? [...SHAPES, ...HEADS] : SHAPES, OnePassSettings.parse(model.settings), settings);

  const own = labelsTaught(documents);
  const fits = {
    graph: learns.graph ? covers(model.labels, own) : keepsGraph,
    roles: learns.roles ? own.roles.every((role) => model.labels.roles.includes(role)) : !learns.encoder,
  };
  const labels = { ...(fits.graph ? model.labels : own), roles: (fits.roles ? model.labels : own).roles };
  const isStale = (name: string): boolean => {
    const group = groupOf(name);
    if (group === "encoder" || fits[group] || name === RARITY) return false;
    return !learns[group] || LABELLED[group].some((layer) => name.startsWith(layer));
  };
  // What does not learn stays in the precision that it was stored in, and so gives just the results that it gave.
  const usable = [...model.weights].filter(([name]) => !isStale(name));
  const changes = learningWeights(settings, documents);
  const learning = toFloat32(new Map(usable.filter(([name]) => changes(name))));
  const weights = new Map([...usable.filter(([name]) => !changes(name)), ...learning]);
  const earlier = fits.graph ? Profile.parse(model.profile) : undefined;
  const profile = keepsGraph ? earlier : profileFor(settings, documents, labels, earlier);
  return { ...model, settings, labels, profile, weights };
}

function labelsTaught(documents: readonly Document[]): Labels {
  const labels = labelsOf(documents);
  if (teachesRoles(documents)) return labels;
  if (labels.types.length > 0) return { ...labels, roles: [] };
  const fix = "Give a corpus with components, or with sentences of at least two roles.";
  throw new ArgmineError("bad-input", { problem: "every labelled sentence has the role other", fix });
}

function profileFor(settings: Settings, documents: readonly Document[], { types }: Labels, earlier?: Profile): Profile {
  const own = OnePassSettings.parse(settings);
  const graphs = documents.filter(teachesGraph).map((document) => forEdges(own, document));
  return profileOf(graphs, types, earlier);
}
