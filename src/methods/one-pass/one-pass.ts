import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { bertWeights } from "../../nn/bert.ts";
import { toInt8 } from "../../nn/int8.ts";
import type { Weights } from "../../nn/scope.ts";
import { covers, NO_LABELS } from "../labels.ts";
import { type Method, type Model, type Pretrained, requireSame, type Settings } from "../method.ts";
import { ENCODER, encoderConfig } from "./definition.ts";
import { standardOf } from "./encoder/standardise.ts";
import { type Head, partsOf } from "./heads/head.ts";
import { headsNamed, headsTaughtBy } from "./heads/heads.ts";
import { createLearner } from "./learner.ts";
import { createPredictor } from "./predictor.ts";
import { GRAPH_SWITCHES, OnePassSettings } from "./settings.ts";
import { encoderLearns, inTrainingPrecision, isBackbone, keptWeights, learningHeads } from "./weights.ts";

/** Mines raw text from one encoding of it: an encoder, and a list of heads that each read its vectors. */
export const onePass: Method = {
  settings: OnePassSettings,
  shapes: ["encoderLayers", "loraRank", "standardise", "width", "markers", "chain"],
  inherited: GRAPH_SWITCHES,
  create,
  adapter: { isUsed: (settings) => OnePassSettings.parse(settings).loraRank > 0, frozen: backboneWeights, isBackbone },
  learner: createLearner,
  predictor: createPredictor,
};

function backboneWeights({ config, tensors }: Pretrained, settings: Settings): Weights {
  const own = OnePassSettings.parse(settings);
  const weights = bertWeights(tensors, encoderConfig(config, own), ENCODER);
  return own.loraRank > 0 ? toInt8(weights) : weights;
}

/** The model has the heads that the documents teach, and those that it had. */
async function create(start: Pretrained | Model, settings: Settings, documents: readonly Document[]): Promise<Model> {
  const earlier = "method" in start ? start : await withoutHeads(start, settings, documents);
  const taught = headsTaughtBy(documents);
  refuseUnfit(taught);
  const untaught = headsNamed(earlier.heads).filter((head) => !taught.some((other) => overlap(head, other)));
  const kept = encoderLearns(settings) && OnePassSettings.parse(settings).rehearsal === 0 ? [] : untaught;
  for (const { switches = [] } of kept) requireSame(switches, OnePassSettings.parse(earlier.settings), settings);
  const heads = headsNamed([...kept, ...taught].map(({ name }) => name));
  const relabelled = taught.filter((head) => !covers(earlier.labels, head.labelsOf(documents)));

  const labels = { ...NO_LABELS };
  for (const head of heads) {
    const isNew = relabelled.some(({ name }) => name === head.name);
    for (const [set, own] of Object.entries(head.labelsOf(documents))) labels[set] = isNew ? own : earlier.labels[set];
  }
  const weights = keptWeights(earlier.weights, heads, relabelled);
  let model: Model = {
    ...earlier,
    settings,
    heads: heads.map(({ name }) => name),
    labels,
    weights: inTrainingPrecision(weights, settings, learningHeads(settings, heads, taught)),
  };
  for (const head of taught)
    model = (await head.count?.(model, documents, relabelled.includes(head) ? undefined : earlier)) ?? model;
  return model;
}

async function withoutHeads(backbone: Pretrained, settings: Settings, documents: readonly Document[]): Promise<Model> {
  const own = OnePassSettings.parse(settings);
  const model: Model = {
    method: "one-pass",
    settings,
    heads: [],
    labels: NO_LABELS,
    profile: {},
    config: encoderConfig(backbone.config, own),
    tokenizer: backbone.tokenizer,
    weights: backboneWeights(backbone, settings),
  };
  const standard = own.standardise ? await standardOf(model, documents) : [];
  return { ...model, weights: new Map([...model.weights, ...standard]) };
}

/** Two heads that find the same part cannot be in one model, so a head that is taught takes the other's place. */
function overlap(one: Head, other: Head): boolean {
  return partsOf(one).some((part) => partsOf(other).includes(part));
}

function refuseUnfit(taught: readonly Head[]): void {
  if (taught.length === 0) {
    const fix = "Give a corpus with components, or with sentences of at least two roles.";
    throw new ArgmineError("bad-input", { problem: "every labelled sentence has the role other", fix });
  }
  for (const [index, head] of taught.entries()) {
    const rival = taught.slice(index + 1).find((other) => overlap(head, other));
    if (!rival) continue;
    const problem = `the corpora teach the heads ${head.name} and ${rival.name}, which would give the same answers`;
    throw new ArgmineError("usage", { problem, fix: "Train a model on each." });
  }
}
