import { once } from "node:events";
import { discardUnfinished } from "../atomic-file.ts";
import { createDocument, type Document } from "../document/document.ts";
import { ArgmineError, reason } from "../errors.ts";
import { PAGE_WIDTH, readRun } from "../formats/documents.ts";
import { stemOf } from "../formats/ids.ts";
import { findSources } from "../formats/inputs.ts";
import { Notices } from "../formats/notices.ts";
import { type Output, openOutput } from "../formats/output.ts";
import type { Reading } from "../formats/reader.ts";
import { type Writer, type Writing, writerFor } from "../formats/writers.ts";
import { Tally } from "../review/tally.ts";
import type { OutputFlags } from "./document-options.ts";
import { progress, fail as reportFailure, summarise, warn } from "./report.ts";

export interface Job {
  annotations: Reading["annotations"];
  /** Readies the work on one document. It is called once the inputs are found and the output has been checked. */
  start?: () => Promise<(document: Document) => Promise<Document>>;
}

/** Reads, works on and writes one document at a time. A document that fails is reported, and the rest go on. */
export async function runDocuments(inputs: string[], flags: OutputFlags, job: Job): Promise<void> {
  const { format, out, wholeText, textColumn } = flags;
  const path = out === "-" ? undefined : out;
  if (path === "")
    throw new ArgmineError("usage", { problem: "--out is empty", fix: "Give it a path, or leave it out." });
  const writer = writerFor(format, path);
  const notices = new Notices();
  const tally = new Tally();
  const failures: string[] = [];
  const fail = (error: ArgmineError): void => {
    reportFailure(error);
    failures.push(error.message);
    tally.fail();
  };
  const sources = await findSources(inputs, { notices, fail });
  if (sources.length === 0) return;
  const files = sources.flatMap((source) => source.files);
  const writing = { width: PAGE_WIDTH, notices, failures };
  const output = path ? await openOutput(writer, path, { ...writing, inputs: files, fail }) : toStdout(writer, writing);
  const work = await job.start?.();
  const reading: Reading = { annotations: job.annotations, wholeText, textColumn, notices };
  let done = 0;

  async function* documents(): AsyncGenerator<Document> {
    for await (const outcome of readRun(sources, reading)) {
      if (outcome instanceof ArgmineError) {
        fail(outcome);
        continue;
      }
      const document = work ? await work(outcome).catch((error) => failedDocument(outcome, error, fail)) : outcome;
      if (work && document.flags?.includes("not-english")) {
        notices.add(placeOf(document), "not in English, so flagged and given no graph. Mine a translation instead.");
      }
      tally.add(document);
      // In a corpus, a text without annotations would say that there is no argument in it.
      if (writer.name !== "brat" || !document.flags?.includes("failed")) yield document;
      if (path) progress(`${++done} done`);
    }
  }

  if (path) leaveNoLitter();
  await output(documents());
  progress("");
  notices.flush(warn);
  if (!tally.isTrivial) summarise(tally.line(work !== undefined));
}

/** A document on which the work failed keeps its place in the output, flagged and without a graph. */
function failedDocument(document: Document, cause: unknown, fail: (error: ArgmineError) => void): Document {
  if (cause instanceof ArgmineError && cause.code === "usage") throw cause;
  const problem = `${placeOf(document)}: could not be mined (${reason(cause)})`;
  const fix = "Try it by itself, and report the fault if it fails again.";
  fail(cause instanceof ArgmineError ? cause : new ArgmineError("bad-input", { problem, fix, cause }));
  const { id, text, meta, flags = [] } = document;
  return { ...createDocument(id, text, meta), flags: [...flags, "failed"] };
}

function placeOf({ id, meta: { source } }: Document): string {
  return source === undefined || stemOf(source) === id ? (source ?? id) : `${source}, ${id}`;
}

function toStdout({ name, file, binary }: Writer, writing: Writing): Output {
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

function leaveNoLitter(): void {
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      discardUnfinished();
      process.kill(process.pid, signal);
    });
  }
}
