import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { Model, Pretrained } from "../methods/method.ts";
import { methodNamed, modelOf } from "../methods/methods.ts";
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
  backbone: ModelInfo["backbone"];
  from?: string;
  corpora: About["corpora"];
}

/** A model that is ready to learn the documents. The starting weights are let go, since a checkpoint's file is large. */
export async function startModel(
  recipe: Recipe,
  from: string | undefined,
  documents: readonly Document[],
  report: (progress: Progress) => void,
): Promise<{ model: Model; start: Omit<Start, "weights"> }> {
  const { weights, ...start } = await loadStart(recipe, from, report);
  return { model: await methodNamed(recipe.method).create(weights, recipe.settings, documents, recipe.seed), start };
}

/** The trained model `from`, if one is named, else the recipe's backbone. */
export async function loadStart(
  recipe: Recipe,
  from: string | undefined,
  report: (progress: Progress) => void,
): Promise<Start> {
  const onProgress = (loaded: DownloadProgress): void => report({ kind: "download", ...loaded });
  if (from === undefined) {
    const backbone = await loadBackbone(recipe.backbone, { onProgress });
    const { name, source, sha256, config } = backbone;
    return { weights: backbone, hash: sha256, backbone: { name, source, sha256, config }, corpora: [] };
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
    corpora: info.about.corpora,
  };
}
