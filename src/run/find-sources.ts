// The way from a command's arguments to its documents:
//   input (`essays#test`, `*.ris`) -> paths -> files -> sources, here; then sources -> documents, in read-sources.ts.
import { basename } from "node:path";
import { corpusSources, isBrat } from "../corpus/corpus-sources.ts";
import { documentsInSplit } from "../corpus/document-splits.ts";
import { FileSplits } from "../corpus/file-splits.ts";
import { selectionOf } from "../corpus/selection.ts";
import type { Split } from "../document/split.ts";
import { ArgmineError, badInput } from "../errors.ts";
import { headOf } from "../formats/graphs/shapes.ts";
import { layoutOf } from "../formats/records/columns.ts";
import { outputsSweptUp, withoutOutputs } from "../io/earlier-outputs.ts";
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
  const found: { path: string; sources: Source[] }[] = [];
  for (const input of new Set(inputs)) {
    try {
      const { path: pattern, split } = await selectionOf(input);
      for (const path of await pathsOf(pattern)) {
        found.push({ path, sources: await sourcesAt(path, split === "all" ? undefined : split, options) });
      }
    } catch (error) {
      if (!(error instanceof ArgmineError) || error.code === "usage") throw error;
      options.fail(error);
    }
  }
  const swept = await outputsSweptUp(
    found.map(({ path }) => path),
    isDocument,
  );
  for (const path of swept)
    options.notices.add(path, "skipped, as argmine made it from the other inputs. Give it alone to read it.");
  return withoutStrays(await distinct(found.flatMap(({ path, sources }) => (swept.has(path) ? [] : sources))));
}

async function sourcesAt(path: string, split: Split | undefined, options: FindOptions): Promise<Source[]> {
  if (path === "-") return sourcesOf([path]);
  const { notices, fail } = options;
  const { files, isFolder } = await filesAt(path, fail);
  if (!split && !isFolder) return sourcesOf(files);
  if (!split)
    return sourcesOf(await documentFiles(path, await withoutOutputs(path, files, isDocument, options), notices));
  const filesOfSplit = isFolder && (await FileSplits.of(path, files, notices)).filesOf(split, notices);
  if (filesOfSplit) return sourcesOf(await documentFiles(`${path}#${split}`, filesOfSplit, notices));
  return [await splitSource(path, files, split, options)];
}

/** Those of a folder's files that may hold documents. */
async function documentFiles(folder: string, files: readonly string[], notices: Notices): Promise<string[]> {
  const isCorpus = files.some(isAnn);
  const candidates: string[] = [];
  for (const file of files) if (!isCorpus || !(await describesCorpus(file))) candidates.push(file);
  const readable = candidates.filter(isReadable);
  if (readable.length === 0) {
    throw badInput(folder, "holds no file in a format that is read", "Save the documents there as .txt files.");
  }
  for (const file of candidates.filter((candidate) => !isReadable(candidate))) {
    notices.add(file, "skipped, as the extension is not that of a format that is read.");
  }
  return readable;
}

/** The tables of a brat corpus list its splits or its prompts. One with titles or abstracts is somebody's export. */
async function describesCorpus(file: string): Promise<boolean> {
  if (!/\.csv$/i.test(file)) return !isAnn(file) && isPaperwork(file);
  const [header] = (await headOf(file)).split(/[\r\n]/, 1);
  // Under "essay", such a table has a file's name.
  const { title, abstract } = layoutOf(header.replace(/essay/gi, "").split(/[,;\t|]/));
  return title === undefined && abstract === undefined;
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
