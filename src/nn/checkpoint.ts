import { z } from "zod";
import { ArgmineError } from "../errors.ts";
import { transposed } from "../tensor/value.ts";
import type { Weights } from "./scope.ts";

/** Our name for a layer, the reference library's name for it, and the kind of layer. */
export type LayerName = readonly [ours: string, theirs: string, kind: "linear" | "norm" | "table"];

/** For each kind of layer, our name for each of its weights and the names that checkpoints use. */
const PARTS = {
  linear: { matrix: ["weight"], bias: ["bias"] },
  norm: { gain: ["weight", "gamma"], bias: ["bias", "beta"] },
  table: { table: ["weight"] },
};

/**
 * A Hugging Face checkpoint's weights under our names. One that was saved with a task head puts `prefix` before every
 * name. A linear layer's matrix is [outputs, inputs] there, and [inputs, outputs] here.
 */
export function renameWeights(checkpoint: Weights, layers: readonly LayerName[], prefix: string): Weights {
  const weights: Weights = new Map();
  for (const [ours, theirs, kind] of layers) {
    for (const [part, spellings] of Object.entries(PARTS[kind])) {
      const names = spellings.flatMap((spelling) => [`${theirs}.${spelling}`, `${prefix}${theirs}.${spelling}`]);
      const value = names.map((name) => checkpoint.get(name)).find((found) => found !== undefined);
      if (!value) {
        const fix = "Use a complete checkpoint of this architecture.";
        throw new ArgmineError("bad-model", { problem: `the checkpoint has no ${names[0]}`, fix, value: names[0] });
      }
      weights.set(`${ours}.${part}`, part === "matrix" ? transposed(value) : value);
    }
  }
  return weights;
}

/** The settings of a checkpoint's `config.json`, if they describe the architecture that `schema` does. */
export function parseConfig<Config>(schema: z.ZodType<Config>, config: unknown, architecture: string): Config {
  const parsed = schema.safeParse(config);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const found = z.looseObject({}).safeParse(config).data?.[String(path[0])];
  throw new ArgmineError("bad-model", {
    problem: `the backbone's ${path.join(".")} is ${JSON.stringify(found) ?? "missing"} (${message})`,
    fix: `This method needs a ${architecture} checkpoint.`,
    value: found,
  });
}
