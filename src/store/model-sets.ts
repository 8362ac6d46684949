import type { ModelInfo } from "./model-info.ts";

interface ModelSet {
  summary: string;
  /** The model that finds the spans and the roles. */
  spans: string;
  adapters: readonly string[];
}

/** Names that stand for several shipped models. MRC-GEN has a model for each subtask, and none that finds spans. */
export const MODEL_SETS: ReadonlyMap<string, ModelSet> = new Map([
  [
    "mrc-gen-biomed",
    {
      summary: "Trial abstracts, by MRC-GEN on the spans that biomed finds. Its backbone is downloaded once.",
      spans: "biomed",
      adapters: ["mrc-gen-biomed-acc", "mrc-gen-biomed-aric"],
    },
  ],
  [
    "mrc-gen-essay",
    {
      summary: "Persuasive essays, by MRC-GEN on the spans that essay finds. Its backbone is downloaded once.",
      spans: "essay",
      adapters: ["mrc-gen-essay-acc", "mrc-gen-essay-ari", "mrc-gen-essay-arc"],
    },
  ],
]);

/** The models that the names stand for, in order. */
export function membersOf(models: readonly string[]): string[] {
  return models.flatMap((model) => {
    const set = MODEL_SETS.get(model);
    return set ? [set.spans, ...set.adapters] : model;
  });
}

/** What the documents of several models give as their maker. */
export function jointName(infos: readonly ModelInfo[]): { name: string; version: string } {
  return { name: infos.map(({ name }) => name).join("+"), version: infos.map(({ version }) => version).join("+") };
}
