import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { bertWeights, parseBertConfig } from "../../nn/bert.ts";
import { toFloat32 } from "../../nn/int8.ts";
import { labelsOf } from "../labels.ts";
import type { Method, Model, Pretrained, Settings } from "../method.ts";
import { ENCODER, WORDS } from "./definition.ts";
import { createLearner } from "./learner.ts";
import { OUTPUT } from "./network.ts";
import { createPredictor } from "./predictor.ts";
import { isTyped, SaeSettings } from "./settings.ts";

/**
 * The structure-aware argument encoder (Li et al., COLING 2022), and the paper's baselines. It gives each sentence a role.
 * The steps, a file each: sentences, masks, feeds, network.
 */
export const sae: Method = {
  settings: SaeSettings,
  shapes: ["variant", "position", "hidden", "lstmLayers"],
  async create(start, settings, documents) {
    refuseConflicts(SaeSettings.parse(settings));
    const roles = rolesOf(documents);
    return "method" in start ? goOnFrom(start, settings, roles) : startFrom(start, settings, roles);
  },
  usesFraming: (settings) => isTyped(SaeSettings.parse(settings)),
  learner: createLearner,
  predictor: createPredictor,
};

function startFrom({ config: given, tokenizer, tensors }: Pretrained, settings: Settings, roles: string[]): Model {
  const config = parseBertConfig(given);
  const labels = { types: [], relations: [], roles };
  const isNeeded = (name: string): boolean => settings.variant !== "bilstm" || name === WORDS;
  const weights = new Map([...bertWeights(tensors, config, ENCODER)].filter(([name]) => isNeeded(name)));
  return { method: "sae", settings, heads: ["roles"], labels, profile: {}, config, tokenizer, weights };
}

function goOnFrom(model: Model, settings: Settings, roles: string[]): Model {
  const weights = toFloat32(model.weights);
  if (roles.every((role) => model.labels.roles.includes(role))) return { ...model, settings, weights };
  for (const name of weights.keys()) if (name.startsWith(`${OUTPUT}.`)) weights.delete(name);
  return { ...model, settings, labels: { ...model.labels, roles }, weights };
}

function rolesOf(documents: readonly Document[]): string[] {
  const { roles } = labelsOf(documents);
  if (roles.length > 1) return roles;
  const found = roles.length === 0 ? "no labelled sentence" : `only the label ${roles[0]}`;
  throw new ArgmineError("usage", {
    problem: `sae learns the labels of sentences, and the training documents have ${found}`,
    fix: "Give sentences with two labels or more. For components and relations, use the recipe one-pass.",
  });
}

function refuseConflicts(settings: SaeSettings): void {
  const key = (["internal", "external"] as const).find((one) => !settings[one]);
  if (settings.variant === "sae" || key === undefined) return;
  const problem = `the variant ${settings.variant} has no ${key} attention to turn off`;
  throw new ArgmineError("usage", { problem, fix: `Leave ${key}=false out, or use variant=sae.`, value: key });
}
