import type { Document, Genre } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { writerFor } from "../formats/writers.ts";
import { misfitOf } from "../genre/misfit.ts";
import { type Documents, openOutput } from "../io/output.ts";
import type { Outcome, ReaderOptions, Source } from "../io/reader.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { withDuplicatesFlagged } from "../review/duplicates.ts";
import { readSources } from "../sources/read-sources.ts";
import { STDIN } from "../sources/sources.ts";
import { findSources } from "./find-sources.ts";
import { Run } from "./run.ts";

export interface ReadOptions extends Pick<ReaderOptions, "wholeText" | "textColumn"> {
  /** The genre of every text, where the caller knows it. `abstract` is another name for `research`. */
  genre?: Genre | "abstract";
  /** Is told of each record or file that cannot be read. Without it, the first is thrown once the rest have been read. */
  onError?: (error: ArgmineError) => void;
  onWarning?: Warn;
}

/** The documents in files, folders and globs of any format, one at a time, with duplicates flagged. */
export async function* readDocuments(
  inputs: string | readonly string[],
  { onError, onWarning, genre: given, ...options }: ReadOptions = {},
): AsyncGenerator<Document> {
  const run = new Run({ onError, onWarning });
  const genre = given === "abstract" ? "research" : given;
  const sources = await findSources([inputs].flat(), run);
  const outcomes = readRun(sources, { ...options, genre, annotations: "all", notices: run.notices });
  for await (const document of run.documents(outcomes)) yield genre ? { ...document, genre } : document;
  run.finish();
}

/** What the sources hold, with duplicates flagged across them all. */
export function readRun(sources: readonly Source[], readerOptions: ReaderOptions): AsyncGenerator<Outcome> {
  const outcomes = withMisfitsNoted(readSources(sources, readerOptions), readerOptions);
  const isLive = sources.some(({ files }) => files[0] === STDIN);
  // The essays of a class may well share a title and a year.
  return readerOptions.genre === "essay" ? outcomes : withDuplicatesFlagged(outcomes, isLive);
}

async function* withMisfitsNoted(
  outcomes: AsyncIterable<Outcome>,
  readerOptions: ReaderOptions,
): AsyncGenerator<Outcome> {
  for await (const outcome of outcomes) {
    if (!(outcome instanceof ArgmineError)) {
      const misfit = readerOptions.genre && misfitOf(outcome, readerOptions.genre);
      if (misfit) readerOptions.notices.add(outcome.meta.source ?? outcome.id, misfit);
    }
    yield outcome;
  }
}

export interface WriteOptions {
  /** By default, the one that the path's extension stands for. */
  format?: string;
  /** Replaces a file even if argmine did not write it, or somebody has changed it. */
  force?: boolean;
  onWarning?: Warn;
}

/** The `ids` of a list let a folder hold other files of its format. */
export async function writeDocuments(
  documents: Documents,
  path: string,
  { format, force, onWarning }: WriteOptions = {},
  ids?: string[],
): Promise<void> {
  const run = new Run({ onWarning });
  const options = { width: PAGE_WIDTH, notices: run.notices, failures: [], inputs: [], force, fail: run.fail };
  const output = await openOutput(writerFor(format, path), path, options);
  await output.write(documents, ids).finally(output.close);
  run.finish();
}
