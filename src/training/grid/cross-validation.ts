import { join } from "node:path";
import { hasGraph } from "../../document/annotations.ts";
import type { Document } from "../../document/document.ts";
import { whileClaimed } from "../../io/claim.ts";
import { type OutputFile, openFile } from "../../io/output-file.ts";
import { placeAt } from "../../io/place.ts";
import type { Extent } from "../../io/replacing.ts";
import { type Protocol, protocolOf } from "../../scoring/protocol.ts";
import { learnable } from "../documents.ts";
import type { Recipe } from "../recipe.ts";
import { copyCorpus } from "./corpora.ts";
import { type FoldScore, foldScores } from "./fold-scores.ts";
import { foldsOf } from "./folds.ts";
import { type Job, type JobOptions, work } from "./jobs.ts";
import type { Input } from "./measures.ts";
import { backboneHashOf, Run } from "./run.ts";

export interface CrossValidationOptions extends JobOptions {
  recipe: Recipe;
  corpus: readonly Document[];
  /** The files that it was read from, which no output may replace. */
  files: string[];
  folds: number;
  out: string;
  /** Replaces the results and the predictions even if somebody has changed them. */
  force?: boolean;
}

/** What `argmine cross-validate --json` prints. Later releases may add fields, and change none. */
export interface CrossValidation {
  schema: 1;
  recipe: string;
  seed: number;
  protocol: Protocol;
  /** Each one's folder under `runs/`, and the ids of the documents that it is scored on. */
  folds: { run: string; documents: string[] }[];
  /** The ids of the runs that failed. */
  failed: string[];
  scores: FoldScore[];
}

/** Trains a model without each fold and scores it on that fold. Whatever `out` holds already is not done again. */
export async function crossValidate(options: CrossValidationOptions): Promise<CrossValidation> {
  const { recipe, corpus, files, out, force, fail } = options;
  const folds = foldsOf(corpus, options.folds);
  const inputs = inputsOf(recipe, corpus);
  const protocol = protocolOf(corpus);
  return whileClaimed(await placeAt(out, "folder"), async () => {
    const opened: OutputFile[] = [];
    try {
      for (const name of ["cross-validation.json", ...inputs.map((input) => `predictions-${input}.jsonl`)])
        opened.push(await openFile(join(out, name), { inputs: files, force, fail }));
      const [table, ...predictionFiles] = opened;
      const jobs = await jobsOf(folds, inputs, protocol, options);
      const failed = await work(jobs, options);
      const { scores, predictions } = await foldScores(jobs, protocol);
      const results: CrossValidation = {
        schema: 1,
        recipe: recipe.recipe,
        seed: recipe.seed,
        protocol,
        folds: jobs.map(({ run }, index) => ({ run: run.id, documents: folds[index].map(({ id }) => id) })),
        failed,
        scores,
      };
      const extent = (): Extent => ({ results: jobs.length - failed.length, hasFailures: failed.length > 0 });
      await table.write([`${JSON.stringify(results, null, 2)}\n`], extent);
      for (const [index, documents] of predictions.entries()) {
        const lines = documents?.map((document) => `${JSON.stringify(document)}\n`);
        if (lines) await predictionFiles[index].write(lines, extent);
      }
      return results;
    } finally {
      await Promise.all(opened.map((file) => file.close()));
    }
  });
}

/** A model is deleted once it is scored, so it is scored in every way that it can be. MRC-GEN finds no spans. */
function inputsOf({ method }: Recipe, corpus: readonly Document[]): Input[] {
  if (method === "mrc-gen") return ["spans"];
  return corpus.some((document) => hasGraph(document) && document.components.length > 0) ? ["text", "spans"] : ["text"];
}

async function jobsOf(
  folds: readonly Document[][],
  inputs: readonly Input[],
  protocol: Protocol,
  { recipe, corpus, out, onProgress, fail }: CrossValidationOptions,
): Promise<Job[]> {
  const usable = learnable(corpus, fail);
  const backboneHash = await backboneHashOf(recipe, onProgress);
  const jobs: Job[] = [];
  for (const [index, fold] of folds.entries()) {
    const held = new Set(fold);
    const others = usable.filter((document) => !held.has(document));
    const [train, test] = [await copyCorpus(others, out), await copyCorpus(fold, out)];
    jobs.push({
      run: new Run(out, { recipe, backboneHash, train }),
      label: `fold ${index + 1}`,
      scorings: inputs.map((input) => ({ test, input, protocol })),
    });
  }
  return jobs;
}
