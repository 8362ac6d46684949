import { ArgmineError } from "../errors.ts";
import type { Model, Pretrained } from "../methods/method.ts";
import { loadBackbone } from "../store/backbone.ts";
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

/** The trained model `from`, if one is named, else the recipe's backbone. */
export async function loadStart(
  recipe: Recipe,
  from: string | undefined,
  report: (progress: Progress) => void,
): Promise<Start> {
  if (from === undefined) {
    const backbone = await loadBackbone(recipe.backbone, {
      onProgress: (loaded) => report({ kind: "download", ...loaded }),
    });
    const { name, source, sha256, config } = backbone;
    return { weights: backbone, hash: sha256, backbone: { name, source, sha256, config }, corpora: [] };
  }
  const { info, tokenizer, weights } = await readModel(from);
  if (info.method !== recipe.method) {
    const problem = `${from} is a ${info.method} model, and the recipe ${recipe.recipe} trains ${recipe.method}`;
    throw new ArgmineError("usage", { problem, fix: `Use the recipe ${info.method}.`, value: from });
  }
  return {
    weights: { ...info, config: info.backbone.config, tokenizer, weights },
    hash: hashOf(Object.values(info.files)),
    backbone: info.backbone,
    from: `${info.name} ${info.version}`,
    corpora: info.about.corpora,
  };
}
