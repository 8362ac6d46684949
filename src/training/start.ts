import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import type { Calibration, Curves } from "../methods/calibration.ts";
import { labelsOf } from "../methods/labels.ts";
import { type Model, type Pretrained, requireSame, type Settings } from "../methods/method.ts";
import { methodNamed, modelOf } from "../methods/methods.ts";
import { PROTOCOLS, type Protocol } from "../scoring/protocol.ts";
import { loadBackbone } from "../store/backbone.ts";
import type { DownloadProgress } from "../store/hub.ts";
import { hashOf, readModel } from "../store/model-folder.ts";
import type { About, ModelInfo } from "../store/model-info.ts";
import type { Progress } from "./progress.ts";
import type { Recipe } from "./recipe.ts";

/** The weights that a run starts from, and what its model inherits with them. */
export interface Start {
  weights: Pretrained | Model;
  /** Tells one starting point from another. */
  hash: string;
  backbone?: ModelInfo["backbone"];
  from?: string;
  /** Of the model that the run goes on from. */
  earlier?: Pick<ModelInfo, "about" | "labels" | "dev" | "calibration">;
  /** The names of that model's weights that are int8. */
  wereInt8?: string[];
  corpora: About["corpora"];
}

/** A model that is ready to learn the documents. The starting weights are let go, since a checkpoint's file is large. */
export async function startModel(
  recipe: Recipe,
  documents: readonly Document[],
  { from, onProgress, warn }: { from?: string; onProgress(progress: Progress): void; warn: Warn },
): Promise<{ model: Model; start: Omit<Start, "weights"> }> {
  const { weights, ...start } = await loadStart(recipe, from, onProgress);
  const method = methodNamed(recipe.method);
  const earlier = "method" in weights ? weights : undefined;
  if (earlier) requireSame(method.shapes, method.settings.parse(earlier.settings) as Settings, recipe.settings);
  const model = await method.create(weights, recipe.settings, documents, recipe.seed);
  const dropped = earlier?.heads.filter((head) => !model.heads.includes(head)) ?? [];
  if (dropped.length > 0) warn(`The new model does not keep these heads of ${from}: ${dropped.join(", ")}.`);
  return { model, start };
}

/** The trained model `from`, if one is named, else the recipe's backbone. */
export async function loadStart(
  recipe: Recipe,
  from: string | undefined,
  report: (progress: Progress) => void,
): Promise<Start> {
  const onProgress = (loaded: DownloadProgress): void => report({ kind: "download", ...loaded });
  if (from === undefined && recipe.adapts) {
    const problem = `the recipe ${recipe.recipe} goes on from a trained model`;
    throw new ArgmineError("usage", { problem, fix: "Name the one that was corrected, as in --from biomed." });
  }
  if (from === undefined && methodNamed(recipe.method).hasNoBackbone) {
    if (recipe.backbone === "")
      return { weights: { config: undefined, tokenizer: "", tensors: new Map() }, hash: "", corpora: [] };
    throw new ArgmineError("usage", { problem: `${recipe.method} takes no backbone`, fix: "Leave it out." });
  }
  if (from === undefined) {
    const backbone = await loadBackbone(recipe.backbone, { onProgress });
    const { name, source, commit, sha256, config } = backbone;
    return { weights: backbone, hash: sha256, backbone: { name, source, commit, sha256, config }, corpora: [] };
  }
  const stored = await readModel(from, onProgress);
  const { info } = stored;
  if (info.method !== recipe.method) {
    const problem = `${from} is a ${info.method} model, and the recipe ${recipe.recipe} trains ${recipe.method}`;
    throw new ArgmineError("usage", { problem, fix: `Use the recipe ${info.method}.`, value: from });
  }
  return {
    weights: modelOf(stored),
    hash: hashOf(Object.values(info.files)),
    backbone: info.backbone,
    from: `${info.name} ${info.version}`,
    earlier: info,
    wereInt8: [...stored.weights].flatMap(([name, { data }]) => (data instanceof Int8Array ? name : [])),
    corpora: info.about.corpora,
  };
}

/** What still holds of the earlier model, for the parts of it that the documents do not teach. */
export function keptBy(
  { earlier }: Pick<Start, "earlier">,
  { labels }: Model,
  documents: readonly Document[],
): Calibration & { protocol?: Protocol } {
  const { types, roles } = labelsOf(documents);
  const untaught = ({ sentences, ...graph }: Curves = {}): Curves => ({
    ...(types.length === 0 && labels.types.length > 0 && graph),
    ...(roles.length === 0 && labels.roles.length > 0 && sentences && { sentences }),
  });
  return {
    protocol: types.length === 0 ? PROTOCOLS.find((one) => one === earlier?.dev.protocol) : undefined,
    text: untaught(earlier?.calibration.text),
    spans: untaught(earlier?.calibration.spans),
  };
}
