import type { Document } from "../document/document.ts";
import type { Warn } from "../errors.ts";
import type { Settings } from "../methods/method.ts";
import type { FramingRule } from "../text/framing.ts";

export interface TrainModelOptions {
  train: readonly Document[];
  /** The documents that choose the best epoch. By default, a seeded tenth of `train`. */
  dev?: readonly Document[];
  /** The model folder to write. */
  out: string;
  /** A hub id or a folder, in place of the recipe's. */
  backbone?: string;
  /** In place of the recipe's, as `--set` gives them. */
  settings?: Settings;
  /** For SAE, in place of the rule that nouns are topic words. The model then needs the same rule to mine. */
  framing?: FramingRule;
  onWarning?: Warn;
}

/** What `argmine train` does, for a caller with a function to pass. It stops at a document that cannot be learned from. */
export async function trainModel(recipeName: string, options: TrainModelOptions): Promise<void> {
  const { settings = {}, backbone, onWarning = () => {}, ...run } = options;
  const [{ loadRecipe }, { train }] = await Promise.all([import("./recipe.ts"), import("./train.ts")]);
  const assignments = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
  const recipe = await loadRecipe(recipeName, assignments);
  await train({
    ...run,
    recipe: { ...recipe, backbone: backbone ?? recipe.backbone },
    onProgress: () => {},
    warn: onWarning,
    fail: (error) => {
      throw error;
    },
  });
}
