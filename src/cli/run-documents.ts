import type { Document } from "../document/document.ts";
import { ArgmineError, type ErrorCode } from "../errors.ts";
import { isWordFile, severalInOneFile } from "../formats/word/word-file.ts";
import { writerFor } from "../formats/writers.ts";
import { genreOfModels } from "../genre/models.ts";
import { discardUnfinished } from "../io/atomic-file.ts";
import { unlockAll } from "../io/lock.ts";
import { type Output, openOutput } from "../io/output.ts";
import type { Place } from "../io/place.ts";
import type { ReaderOptions, Source } from "../io/reader.ts";
import type { Writer } from "../io/writer.ts";
import { keepHeapSmall } from "../miner/heap.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { readRun } from "../run/documents.ts";
import { findSources } from "../run/find-sources.ts";
import { filesFingerprint, modelFingerprint } from "../run/fingerprint.ts";
import { Journal } from "../run/journal.ts";
import { canReadTwice, idsIn } from "../run/look-ahead.ts";
import type { Start } from "../run/mine-in-order.ts";
import { Run } from "../run/run.ts";
import { STDIN } from "../sources/sources.ts";
import type { OutputFlags } from "./document-options.ts";
import { fail as reportFailure, summarise, warn } from "./report.ts";
import { RunProgress } from "./run-progress.ts";
import { toStdout } from "./standard-output.ts";

export interface Job {
  annotations: ReaderOptions["annotations"];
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
  const { format, out, force, wholeText, textColumn } = flags;
  const { annotations, mining } = job;
  const path = out === "-" ? undefined : out;
  if (path === "")
    throw new ArgmineError("usage", { problem: "--out is empty", fix: "Give it a path, or leave it out." });
  const writer = writerFor(format, path);
  const run = new Run({ onError: reportFailure, onWarning: warn });
  const { notices, failures } = run;
  const sources = await findSources(inputs, { notices, fail: run.fail, out: path });
  if (sources.length === 0) return;
  // The writer would find that out only after some mining.
  if (writer.marksOriginals && sources.length > 1 && isWordFile(path)) throw severalInOneFile();
  const genre = mining && (await genreOfModels(mining.model));
  const readerOptions: ReaderOptions = { annotations, wholeText, textColumn, genre, notices };
  const writing = { width: PAGE_WIDTH, notices, failures };
  // A result that had to be put beside its file is not lost, so it is no failed record.
  const fail = (error: ArgmineError): void => (error.code === "conflict" ? reportFailure : run.fail)(error);
  const protection = { inputs: sources.flatMap(({ files }) => files), force, fail };
  const output = path ? await openOutput(writer, path, { ...writing, ...protection }) : toStdout(writer, writing);
  try {
    const journal = mining && (await journalOf(writer, output.place, sources, readerOptions, mining));
    await write(output, { run, sources, readerOptions, mining: mining && { start: mining.start, journal } }, !path);
    await journal?.discard();
  } finally {
    await output.close();
    // A run that has failed must not wait for the end of its input.
    if (inputs.includes("-")) process.stdin.destroy();
  }
  run.finish();
  if (!run.tally.isTrivial) summarise(run.tally.line(mining !== undefined));
}

interface Plan {
  run: Run;
  sources: readonly Source[];
  readerOptions: ReaderOptions;
  mining?: { start: Start; journal?: Journal };
}

/** Does the run, shows its progress, and says how to go on if it is stopped. */
async function write(output: Output, { run, sources, readerOptions, mining }: Plan, isStdout: boolean): Promise<void> {
  const journal = mining?.journal;
  const ids = (await canReadTwice(sources)) ? idsIn(sources, readerOptions) : undefined;
  const progress = new RunProgress(sources, readerOptions, isStdout);
  async function* documents(): AsyncGenerator<Document> {
    for await (const document of run.documents(readRun(sources, readerOptions), mining)) {
      if (run.tally.counts.read === LONG_RUN) keepHeapSmall();
      yield document;
      progress.add(journal?.isRecalling);
    }
  }
  const interrupted = (signal: NodeJS.Signals): void => {
    discardUnfinished();
    unlockAll();
    if (journal?.count) summarise(`Stopped, with ${journal.count} done. ${GO_ON}`);
    process.kill(process.pid, signal);
  };
  if (output.place) for (const signal of SIGNALS) process.once(signal, interrupted);
  const stream = documents();
  try {
    await output.write(stream, ids);
  } catch (error) {
    if (!journal?.count || !(error instanceof ArgmineError) || !MENDABLE.includes(error.code)) throw error;
    throw new ArgmineError(error.code, { ...error, fix: `${error.fix} ${GO_ON}` });
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupted);
    progress.stop();
    await stream.return(undefined);
  }
}

/** Every run into a file or a folder has one, as nobody knows beforehand that a run will break. */
async function journalOf(
  writer: Writer,
  place: Place | undefined,
  sources: readonly Source[],
  { annotations, wholeText, textColumn }: ReaderOptions,
  { model, resume }: Mining,
): Promise<Journal | undefined> {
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
  if (resume) await journal.resume(await canReadTwice(sources), warn);
  return journal;
}
