import { z } from "zod";
import { ArgmineError } from "../errors.ts";
import type { Method, Settings } from "../methods/method.ts";

/** The settings that every method has. */
export const TrainerSettings = z.object({
  epochs: z.int().positive().describe("passes over the training documents"),
  epochSize: z
    .int()
    .min(0)
    .default(0)
    .describe("examples in an epoch, for a corpus too large for whole passes; 0 for all"),
  batchSize: z.int().positive().describe("examples in one step of the optimiser"),
  sortedBatches: z
    .int()
    .positive()
    .default(1)
    .describe("batches that are dealt together by length, to spare padding; 1 for none"),
  learningRate: z.number().min(0).describe("peak rate for the backbone's weights, or for their adapter"),
  headLearningRate: z.number().min(0).describe("peak rate for the weights that the method adds"),
  warmup: z.number().min(0).max(1).describe("share of the steps over which the rate rises; then it falls to 0"),
  weightDecay: z.number().min(0).describe("AdamW's decay"),
  clip: z.number().positive().describe("greatest norm of a step's gradient"),
  averaging: z
    .number()
    .min(0)
    .max(1)
    .describe("score and keep a moving average of the weights over this share of the steps; 0 for none"),
  devEvery: z.int().positive().default(1).describe("epochs between scorings on dev; the last epoch is always scored"),
  precision: z
    .enum(["int8", "compact", "fp32"])
    .describe("how the model folder stores the weights, and so how they run"),
  checkpointSeconds: z.number().min(0).describe("time between checkpoints"),
});
export type TrainerSettings = z.infer<typeof TrainerSettings>;

/** These have no effect on what is learned, so a run may be resumed with other values. */
export const FREE_ON_RESUME: readonly string[] = ["precision", "checkpointSeconds"];

export function schemasOf(method: Method): Record<string, z.ZodType> {
  return { ...TrainerSettings.shape, ...method.settings.shape };
}

/**
 * `base` with `changes` applied and checked. A key may be spelled `batchSize`, `batch-size` or `batch_size`, and a value
 * may be the text that was typed for it. `place` says where the changes came from.
 */
export function changeSettings(
  method: Method,
  base: Settings,
  changes: Iterable<[string, unknown]>,
  place: string,
): Settings {
  const schemas = schemasOf(method);
  // A setting without a description is one that only stored models and recipes have.
  const offered = Object.keys(schemas).filter((key) => schemas[key].description);
  const keys = place === "--set" ? offered : Object.keys(schemas);
  const bare = (key: string): string => key.replace(/[-_\s]/g, "").toLowerCase();
  const settings = { ...base };
  for (const [typed, value] of changes) {
    const key = keys.find((known) => bare(known) === bare(typed));
    if (!key) {
      const fix = `The settings are ${offered.join(", ")}.`;
      throw new ArgmineError("usage", { problem: `${place}: there is no setting named ${typed}`, fix, value: typed });
    }
    const meanings = typeof value === "string" ? meaningsOf(value) : [value];
    const results = meanings.map((meaning) => schemas[key].safeParse(meaning));
    const parsed = results.find(({ success }) => success) ?? results[0];
    if (!parsed.success) {
      throw new ArgmineError("usage", {
        problem: `${place}: ${key} cannot be ${JSON.stringify(value)} (${parsed.error.issues[0].message})`,
        fix: `It sets: ${schemas[key].description}.`,
        value,
      });
    }
    settings[key] = parsed.data as Settings[string];
  }
  return settings;
}

/** What a typed value may mean, likeliest first. */
function meaningsOf(text: string): unknown[] {
  const word = text.trim().toLowerCase();
  const number = word === "" ? Number.NaN : Number(word);
  return [Number.isNaN(number) ? undefined : number, z.stringbool().safeParse(word).data, word].filter(
    (one) => one !== undefined,
  );
}
