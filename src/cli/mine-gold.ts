import { hasGraph } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError, reason } from "../errors.ts";
import { assemble } from "../methods/assembly.ts";
import type { Predictor } from "../methods/method.ts";
import { partsOf } from "../methods/one-pass/heads/head.ts";
import { headsTaughtBy } from "../methods/one-pass/heads/heads.ts";
import { loadModels } from "../miner/miner.ts";
import { Pool } from "../miner/pool.ts";
import { type Answers, examine, type System } from "../scoring/system.ts";
import { MODEL_SETS } from "../store/model-sets.ts";
import { limitThreads } from "../tensor/runtime.ts";
import { progressDisplay } from "./progress-display.ts";
import { progress, warn } from "./report.ts";

export interface MineGoldOptions {
  givenSpans: boolean;
  /** How many cores to use, one document on each. By default, all cores work on one document at a time. */
  jobs?: number;
}

/** Only the models named answer: the default model adds nothing to a score, nor does a set's finder of given spans. */
export async function mineGold(
  gold: readonly Document[],
  names: readonly string[],
  { givenSpans, jobs }: MineGoldOptions,
): Promise<Answers> {
  if (jobs !== undefined) limitThreads(1);
  const model = names.flatMap((one) => (givenSpans && MODEL_SETS.get(one)?.adapters) || one);
  const loaded = await loadModels({ model, onWarning: warn, onProgress: progressDisplay() });
  const models = loaded.map(({ predictor }) => predictor);
  const findsSpans = models.some(({ parts }) => parts.includes("spans"));
  refuseMisfit(names, models, gold, givenSpans || findsSpans);

  const pool = jobs !== undefined && jobs > 1 ? new Pool({ jobs, onWarning: warn }) : undefined;
  let done = 0;
  const system: System = {
    subtasks: findsSpans ? undefined : models.flatMap(({ subtasks }) => subtasks ?? []),
    concurrency: jobs,
    answer(document, given) {
      progress(`document ${(done++ % gold.length) + 1} of ${gold.length}`);
      if (!pool) return assemble(models, document, given);
      return pool.answer(document, model, given).catch((error) => Promise.reject(workerFault(document, error)));
    },
  };
  try {
    return await examine(system, gold, givenSpans);
  } finally {
    progress("");
    await pool?.close();
  }
}

function refuseMisfit(
  names: readonly string[],
  models: readonly Predictor[],
  gold: readonly Document[],
  hasSpans: boolean,
): void {
  const wrong = (problem: string, fix: string): ArgmineError =>
    new ArgmineError("usage", { problem: `${names}: ${problem}`, fix, value: names });
  const [parts, annotated] = [models.flatMap(({ parts }) => parts), headsTaughtBy(gold)];
  if (!annotated.flatMap(partsOf).some((part) => parts.includes(part))) {
    throw wrong(
      `it gives none of what the gold is annotated for (${annotated.map(({ name }) => name).join(", ")})`,
      "Name a model that was trained for that. Give a brat corpus of a layer as LAYER=PATH.",
    );
  }
  if (!hasSpans && gold.some((document) => hasGraph(document) && document.components.length > 0)) {
    throw wrong(
      "it finds no spans in raw text",
      "Add --given-spans, or put a model that finds them first, as in --model biomed --model DIR.",
    );
  }
}

function workerFault({ id }: Document, cause: unknown): ArgmineError {
  if (cause instanceof ArgmineError) return cause;
  const problem = `${id}: it could not be mined (${reason(cause)})`;
  return new ArgmineError("worker-failed", { problem, fix: "Try fewer --jobs.", value: id, cause });
}
