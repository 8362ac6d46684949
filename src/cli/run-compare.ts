import { extname } from "node:path";
import { ArgmineError } from "../errors.ts";
import { openFile } from "../io/output-file.ts";
import { pairCounts } from "../present/drafts.ts";
import { draftsText } from "../present/drafts-text.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { compareAll } from "../review/drafts/comparison.ts";
import { findRounds, minePairs, readPairs } from "../run/drafts.ts";
import { locally } from "../run/mine-in-order.ts";
import { Run } from "../run/run.ts";
import { progressDisplay } from "./progress-display.ts";
import { fail, hasFailed, progress, summarise, warn } from "./report.ts";
import { progressLine } from "./run-progress.ts";

export interface CompareFlags {
  model?: string[];
  jobs?: number;
  out?: string;
  force?: boolean;
  json?: boolean;
  textColumn?: string;
}

export async function runCompare(inputs: string[], flags: CompareFlags): Promise<void> {
  const { model, jobs, force, textColumn } = flags;
  const out = flags.out === "-" ? undefined : flags.out;
  const isJson = writesJson(out, flags.json);
  const run = new Run({ onError: fail, onWarning: warn });
  const rounds = await findRounds(inputs, { notices: run.notices, fail: run.fail, out });
  if (rounds.some(({ sources }) => sources.length === 0)) return;
  const files = rounds.flatMap(({ sources }) => sources.flatMap((source) => source.files));
  const file = out === undefined ? undefined : await openFile(out, { inputs: files, force, fail });
  try {
    const pairing = await readPairs(rounds, run, textColumn);
    if (!pairing) return;
    if (jobs) (await import("../tensor/runtime.ts")).limitThreads(jobs);
    const start = locally({ model, jobs, onWarning: warn, onProgress: progressDisplay() });
    const { pairs, mined } = await minePairs(pairing.pairs, run, start, (done, total) =>
      progress(progressLine(done, total, 0)),
    );
    progress("");
    if (model && mined === 0 && pairs.length > 0)
      warn("the drafts are mined already, so --model was not used. To mine them anew, give their texts.");

    const comparisons = compareAll({ ...pairing, pairs });
    const width = (!file && (process.stdout.columns || Number(process.env.COLUMNS))) || PAGE_WIDTH;
    const text = isJson
      ? `${JSON.stringify({ schema: 1, ...comparisons }, null, 2)}\n`
      : draftsText(comparisons, width);
    if (file) await file.write([text], () => ({ results: pairs.length, hasFailures: hasFailed() }));
    else process.stdout.write(text);
    run.finish();
    if (pairs.at(0)?.by !== "choice") summarise(`${pairCounts(comparisons)}, ${run.failures.length} failed`);
  } finally {
    await file?.close();
  }
}

function writesJson(out: string | undefined, json = false): boolean {
  const extension = extname(out ?? "").toLowerCase();
  if (out !== "" && ["", ".txt", ".json"].includes(extension)) return json || extension === ".json";
  const problem = out ? `${out}: a comparison is written as text or as JSON` : "--out is empty";
  throw new ArgmineError("usage", { problem, fix: "Name a .txt or a .json file.", value: out });
}
