import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { BartConfig } from "../../nn/bart.ts";
import { bartWeights } from "../../nn/bart-weights.ts";
import { parseConfig } from "../../nn/checkpoint.ts";
import { toFloat32, toInt8, wordLookup } from "../../nn/int8.ts";
import type { Weights } from "../../nn/scope.ts";
import { Random } from "../../random.ts";
import { rowOf } from "../../tensor/value.ts";
import { Subwords } from "../../text/subwords.ts";
import { countsOf } from "../corpus-counts.ts";
import { covers, type Labels, labelsOf } from "../labels.ts";
import type { Method, Model, Pretrained, Settings } from "../method.ts";
import { addedTokensOf } from "./added-tokens.ts";
import { ADDED, BART, definitionOf, WORDS } from "./definition.ts";
import { createLearner } from "./learner.ts";
import { createPredictor } from "./predictor.ts";
import { MrcGenSettings, type Profile, type Subtask } from "./settings.ts";
import { firstEmbedding } from "./warm-start.ts";

/**
 * Liu, Schlegel, Batista-Navarro and Ananiadou, "Argument mining as a multi-hop generative machine reading comprehension
 * task", Findings of EMNLP 2023. Beside the paper, read: input (3.1), output (3.2, 3.3, Appendix B), warm-start and
 * learner (3.4, training), decoding and parsing (3.4, inference), predictor (Figure 1).
 */
export const mrcGen: Method = {
  settings: MrcGenSettings,
  shapes: ["loraRank", "int8Backbone"],
  create,
  adapter: { isUsed: (settings) => MrcGenSettings.parse(settings).loraRank > 0, frozen: backboneWeights },
  learner: createLearner,
  predictor: createPredictor,
};

/** Rounding a backbone takes seconds, and the adapters of several subtasks are loaded on one. */
const ROUNDED = new WeakMap<Pretrained, Weights>();

function backboneWeights(backbone: Pretrained, settings: Settings): Weights {
  const { loraRank, int8Backbone } = MrcGenSettings.parse(settings);
  const floats = (): Weights => bartWeights(backbone.tensors, parseConfig(BartConfig, backbone.config, "BART"), BART);
  if (loraRank === 0 || !int8Backbone) return floats();
  const rounded = ROUNDED.get(backbone) ?? toInt8(floats());
  ROUNDED.set(backbone, rounded);
  return rounded;
}

async function create(
  start: Pretrained | Model,
  given: Settings,
  documents: readonly Document[],
  seed: number,
): Promise<Model> {
  const settings = MrcGenSettings.parse(given);
  const earlier = "method" in start ? definitionOf(start) : undefined;
  const own = { ...labelsOf(documents), roles: [] };
  if (settings.mergeClaims)
    own.types = [...new Set(own.types.map((type) => (type === "major-claim" ? "claim" : type)))];
  const labels = earlier && covers(earlier.labels, own) ? earlier.labels : own;
  const profile = profileOf(settings, documents, labels);
  refuseConflicts(settings, profile, own);

  const config = parseConfig(BartConfig, start.config, "BART");
  const held = "method" in start ? start.weights : backboneWeights(start, given);
  const weights = settings.loraRank > 0 && settings.int8Backbone ? new Map(held) : toFloat32(held);
  const words = {
    subwords: Subwords.from(start.tokenizer),
    embed: wordLookup(weights, WORDS, [config.vocab_size, config.d_model]),
  };
  const added = addedTokensOf(labels);
  const data = new Float32Array(added.length * config.d_model);
  for (const [row, token] of added.entries()) {
    const learned = earlier?.added.includes(token) && rowOf(earlier.addedVectors, earlier.rowOf(token), config.d_model);
    data.set(
      learned || (await firstEmbedding(token, words, settings.warmStart ? undefined : new Random(seed, token))),
      row * config.d_model,
    );
  }
  weights.set(ADDED, { shape: [added.length, config.d_model], data });
  return {
    method: "mrc-gen",
    settings: given,
    heads: ["graph"],
    labels,
    profile,
    config,
    tokenizer: start.tokenizer,
    weights,
  };
}

/** Section 3: essays are read by paragraph, with ACC, ARI and ARC; abstracts whole, with ACC and ARIC. */
function profileOf({ unit, subtask }: MrcGenSettings, documents: readonly Document[], labels: Labels): Profile {
  const { paragraphs, components } = countsOf(documents);
  const byParagraph = unit === "auto" ? paragraphs && !components.some(({ leaves }) => leaves) : unit === "paragraph";
  const forLinks: Subtask[] = byParagraph ? ["ari", "arc"] : ["aric"];
  return {
    unit: byParagraph ? "paragraph" : "document",
    subtasks: subtask === "all" ? ["acc", ...(labels.relations.length > 0 ? forLinks : [])] : [subtask],
  };
}

function refuseConflicts(settings: MrcGenSettings, { subtasks }: Profile, labels: Labels): void {
  const refuse = (problem: string, fix: string): never => {
    throw new ArgmineError("usage", { problem, fix });
  };
  if (!settings.path && settings.graph !== "none") {
    refuse(
      `graph=${settings.graph} is written in the place of the path, which path=false removes`,
      "Set only one of them.",
    );
  }
  if (labels.relations.length === 0 && subtasks.some((subtask) => subtask !== "acc")) {
    refuse(
      `the training documents have no relation, so ${settings.subtask} has nothing to learn`,
      "Use --set subtask=acc.",
    );
  }
}
