// The way from a command's arguments to its documents:
//   input (`essays#test`, `*.ris`) -> paths -> files -> sources, here; then sources -> documents, in read-sources.ts.
import { basename } from "node:path";
import { corpusSources, isBrat } from "../corpus/corpus-sources.ts";
import { documentsInSplit } from "../corpus/document-splits.ts";
import { FileSplits } from "../corpus/file-splits.ts";
import { selectionOf } from "../corpus/selection.ts";
import type { Split } from "../document/split.ts";
import { ArgmineError, badInput } from "../errors.ts";
import { withoutOutputs } from "../io/earlier-outputs.ts";
import { filesAt, pathsOf } from "../io/find-files.ts";
import type { Notices, Reports } from "../io/notices.ts";
import type { Source } from "../io/reader.ts";
import { readAll } from "../sources/read-sources.ts";
import { distinct, isAnn, isDocument, isPaperwork, isReadable, sourcesOf } from "../sources/sources.ts";

export interface FindOptions extends Reports {
  /** What the run writes, which is no part of a folder that it reads. */
  out?: string;
}

/** The sources that files, folders, splits, globs and `-` stand for, in the order given and each once. */
export async function findSources(inputs: readonly string[], options: FindOptions): Promise<Source[]> {
  const found: Source[][] = [];
  for (const input of new Set(inputs)) {
    try {
      const { path: pattern, split } = await selectionOf(input);
      for (const path of await pathsOf(pattern)) {
        found.push(await sourcesAt(path, split === "all" ? undefined : split, options));
      }
    } catch (error) {
      if (!(error instanceof ArgmineError) || error.code === "usage") throw error;
      options.fail(error);
    }
  }
  return withoutStrays(await distinct(found.flat()));
}

async function sourcesAt(path: string, split: Split | undefined, options: FindOptions): Promise<Source[]> {
  if (path === "-") return sourcesOf([path]);
  const { notices, fail } = options;
  const { files, isFolder } = await filesAt(path, fail);
  if (!split && !isFolder) return sourcesOf(files);
  if (!split) return sourcesOf(documentFiles(path, await withoutOutputs(path, files, isDocument, options), notices));
  const filesOfSplit = isFolder && (await FileSplits.of(path, files, notices)).filesOf(split, notices);
  if (filesOfSplit) return sourcesOf(documentFiles(`${path}#${split}`, filesOfSplit, notices));
  return [await splitSource(path, files, split, options)];
}

/** Those of a folder's files that may hold documents. */
function documentFiles(folder: string, files: readonly string[], notices: Notices): string[] {
  const isCorpus = files.some(isAnn);
  // The tables of a brat corpus list its splits or its prompts.
  const candidates = files.filter((file) => !isCorpus || isAnn(file) || !(isPaperwork(file) || /\.csv$/i.test(file)));
  const readable = candidates.filter(isReadable);
  if (readable.length === 0) {
    throw badInput(folder, "holds no file in a format that is read", "Save the documents there as .txt files.");
  }
  for (const file of candidates.filter((candidate) => !isReadable(candidate))) {
    notices.add(file, "skipped, as the extension is not that of a format that is read.");
  }
  return readable;
}

/** A split that only its documents tell is read at once, so that a wrong one is refused before any work starts. */
async function splitSource(path: string, files: readonly string[], split: Split, reports: Reports): Promise<Source> {
  const sources = await corpusSources(files, reports.notices);
  const documents = documentsInSplit(path, await readAll(sources, reports), split, reports.notices);
  return {
    path,
    split,
    files: sources.flatMap((source) => source.files),
    async *read() {
      yield* documents;
    },
  };
}

/** `essays/*.docx` names the lock files of those that are open in Word, and `corpus/*` names brat's settings. */
function withoutStrays(sources: Source[]): Source[] {
  if (sources.length === 1) return sources;
  const hasBrat = sources.some(isBrat);
  return sources.filter(({ path }) => !basename(path).startsWith("~$") && !(hasBrat && /\.conf$/i.test(path)));
}
