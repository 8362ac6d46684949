import { once } from "node:events";
import { discardUnfinished } from "../atomic-file.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { findSources } from "../formats/inputs.ts";
import { Notices } from "../formats/notices.ts";
import { type Output, openOutput } from "../formats/output.ts";
import type { Reading } from "../formats/reader.ts";
import { readSources } from "../formats/sources.ts";
import { type Writer, type Writing, writerFor } from "../formats/writers.ts";
import type { OutputFlags } from "./document-options.ts";
import { progress, fail as reportFailure, warn } from "./report.ts";

/** The width of a tree in a file or a pipe. */
const PAGE_WIDTH = 100;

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
  const failures: string[] = [];
  const fail = (error: ArgmineError): void => {
    failures.push(error.message);
    reportFailure(error);
  };
  const sources = await findSources(inputs, { notices, fail });
  if (sources.length === 0) return;
  const files = sources.flatMap((source) => source.files);
  const writing = { width: PAGE_WIDTH, notices, failures };
  const output = path ? await openOutput(writer, path, { ...writing, inputs: files, fail }) : toStdout(writer, writing);
  const work = await job.start?.();
  let done = 0;

  async function* documents(): AsyncGenerator<Document> {
    for await (const outcome of readSources(sources, {
      annotations: job.annotations,
      wholeText,
      textColumn,
      notices,
    })) {
      const result = outcome instanceof ArgmineError || !work ? outcome : await work(outcome).catch(asFailure);
      if (result instanceof ArgmineError) fail(result);
      else yield result;
      if (path) progress(`${++done} done`);
    }
  }

  if (path) leaveNoLitter();
  await output(documents());
  progress("");
  notices.flush(warn);
}

function asFailure(error: unknown): ArgmineError {
  if (error instanceof ArgmineError && error.code !== "usage") return error;
  throw error;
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
