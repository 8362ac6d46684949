import { once } from "node:events";
import type { Document } from "../document/document.ts";
import { ArgmineError, type ErrorCode } from "../errors.ts";
import type { Reading, Source } from "../formats/reader.ts";
import { type Writer, type Writing, writerFor } from "../formats/writers.ts";
import { genreOfModels } from "../genre/models.ts";
import { discardUnfinished } from "../io/atomic-file.ts";
import { findSources } from "../io/find-inputs.ts";
import { type Output, openOutput, placeOfOutput } from "../io/output.ts";
import { STDIN } from "../io/sources.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { readRun } from "../run/documents.ts";
import { filesFingerprint, modelFingerprint } from "../run/fingerprint.ts";
import { keepHeapSmall } from "../run/heap.ts";
import { Journal } from "../run/journal.ts";
import type { Start } from "../run/mine-in-order.ts";
import { Run } from "../run/run.ts";
import type { OutputFlags } from "./document-options.ts";
import { fail as reportFailure, summarise, warn } from "./report.ts";
import { RunProgress } from "./run-progress.ts";

export interface Job {
  annotations: Reading["annotations"];
  /** Without it, documents are written as they were read. */
  mining?: Mining;
}

interface Mining {
  /** It is called once the inputs are found and the output has been checked. */
  start: Start;
  model?: string[];
  resume?: boolean;
}

/** From this many documents on, memory counts for more than start-up. */
const LONG_RUN = 100;

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Faults after which the same command can succeed. */
const MENDABLE: ErrorCode[] = ["write-failed", "worker-failed", "queue-failed", "download-failed"];
const GO_ON = "Run the same command with --resume to go on.";

/** Reads, mines and writes documents in their order. A document that fails is reported, and the rest go on. */
export async function runDocuments(inputs: string[], flags: OutputFlags, job: Job): Promise<void> {
  const { format, out, wholeText, textColumn } = flags;
  const { annotations, mining } = job;
  const path = out === "-" ? undefined : out;
  if (path === "")
    throw new ArgmineError("usage", { problem: "--out is empty", fix: "Give it a path, or leave it out." });
  const writer = writerFor(format, path);
  const run = new Run({ onError: reportFailure, onWarning: warn });
  const { notices, tally, failures, fail } = run;
  const sources = await findSources(inputs, { notices, fail });
  if (sources.length === 0) return;
  const files = sources.flatMap((source) => source.files);
  const writing = { width: PAGE_WIDTH, notices, failures };
  const output = path ? await openOutput(writer, path, { ...writing, inputs: files, fail }) : toStdout(writer, writing);
  const genre = mining && (await genreOfModels(mining.model));
  const reading: Reading = { annotations, wholeText, textColumn, genre, notices };
  const journal = mining && (await journalOf(writer, path, sources, reading, mining));
  const progress = new RunProgress(sources, reading, !path);

  async function* documents(): AsyncGenerator<Document> {
    for await (const document of run.documents(readRun(sources, reading), mining && { start: mining.start, journal })) {
      if (tally.counts.read === LONG_RUN) keepHeapSmall();
      // In a corpus, a text without annotations would say that there is no argument in it.
      if (writer.name !== "brat" || !document.flags?.includes("failed")) yield document;
      progress.add(journal?.isRecalling);
    }
  }

  const interrupted = (signal: NodeJS.Signals): void => {
    discardUnfinished();
    if (journal?.count) summarise(`Stopped, with ${journal.count} done. ${GO_ON}`);
    process.kill(process.pid, signal);
  };
  if (path) for (const signal of SIGNALS) process.once(signal, interrupted);
  const stream = documents();
  try {
    await output(stream);
  } catch (error) {
    if (!journal?.count || !(error instanceof ArgmineError) || !MENDABLE.includes(error.code)) throw error;
    throw new ArgmineError(error.code, { ...error, fix: `${error.fix} ${GO_ON}` });
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupted);
    progress.stop();
    await stream.return(undefined);
    // A run that has failed must not wait for the end of its input.
    if (inputs.includes("-")) process.stdin.destroy();
  }
  await journal?.discard();
  run.finish();
  if (!tally.isTrivial) summarise(tally.line(mining !== undefined));
}

/** Every run into a file or a folder has one, as nobody knows beforehand that a run will break. */
async function journalOf(
  writer: Writer,
  path: string | undefined,
  sources: readonly Source[],
  { annotations, wholeText, textColumn }: Reading,
  { model, resume }: Mining,
): Promise<Journal | undefined> {
  const place = path && (await placeOfOutput(writer, path));
  if (!place) {
    if (!resume) return undefined;
    const problem = "--resume needs an output that is a file or a folder";
    throw new ArgmineError("usage", { problem, fix: "Name it with --out, as in the run that was stopped." });
  }
  const journal = new Journal(place, {
    model: await modelFingerprint(model),
    input: await filesFingerprint(sources.flatMap(({ files }) => files.filter((file) => file !== STDIN))),
    options: {
      format: writer.name,
      "given-spans": annotations === "spans" || undefined,
      "whole-text": wholeText,
      "text-column": textColumn,
    },
  });
  if (resume) await journal.resume(warn);
  return journal;
}

export function toStdout({ name, file, binary }: Writer, writing: Writing): Output {
  if (!file)
    throw new ArgmineError("usage", { problem: `${name} is a folder of files`, fix: "Name it with --out DIR." });
  if (binary && process.stdout.isTTY) {
    throw new ArgmineError("usage", {
      problem: `${name} is not text`,
      fix: `Name a file, as in --out review.${name}.`,
    });
  }
  const width = process.stdout.columns || Number(process.env.COLUMNS) || PAGE_WIDTH;
  return async (documents) => {
    for await (const piece of file(documents, { ...writing, width })) {
      if (!process.stdout.write(piece)) await once(process.stdout, "drain");
    }
  };
}
