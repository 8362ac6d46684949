import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { Source } from "../formats/reader.ts";
import { formatByExtension } from "../formats/readers.ts";
import { structuredAbstracts } from "../formats/sentences/structured.ts";
import type { Search } from "../io/find-inputs.ts";
import { filesUnder, look } from "../io/folders.ts";
import type { Notices } from "../io/notices.ts";
import { formatOf, isPaperwork, readSources, sourcesOf } from "../io/sources.ts";
import type { Split } from "./split-names.ts";
import { wrongSplit } from "./splits.ts";

/** Whether a document has components, or sentences with roles. */
export function isAnnotated({ components, sentences }: Document): boolean {
  return components.length > 0 || sentences.some(({ role }) => role !== undefined);
}

export function isBrat({ files }: Source): boolean {
  return files.some((file) => formatOf(file) === "brat");
}

/** Whether its extension is that of a format made for annotations, so that a document without any is one too. */
export function isForAnnotations(source: Source): boolean {
  return isBrat(source) || formatByExtension(source.path)?.annotated === true;
}

/**
 * The brat pairs, else the files in other formats made for annotations, else all that can be read. Beside the former,
 * the latter are copies, bare texts or tables about the corpus.
 */
export async function corpusSources(files: readonly string[], notices: Notices): Promise<Source[]> {
  const all = await sourcesOf(files);
  // A lone file with an unknown extension, such as test.dat.abs, is told by its content.
  if (all.length === 1) return all;
  const sources = all.filter((source) => isBrat(source) || (formatOf(source.path) && !isPaperwork(source.path)));
  const isWanted = [isBrat, isForAnnotations].find((test) => sources.some(test));
  if (!isWanted) return sources;
  for (const source of sources.filter((other) => !isWanted(other))) {
    const { path } = source;
    if (/\.txt$/i.test(path)) notices.add(path, "no .ann file beside it, so not part of the corpus.");
    else if (isWanted !== isBrat)
      notices.add(path, "beside JSON or CoNLL it is not read. Give its own path to read it.");
    else if (isForAnnotations(source))
      notices.add(path, "among brat pairs it is not read. Give its own path to read it.");
  }
  return sources.filter(isWanted);
}

export async function documentsOf(sources: readonly Source[], { notices, fail }: Search): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const outcome of readSources(sources, { annotations: "all", notices })) {
    if (outcome instanceof ArgmineError) fail(outcome);
    else documents.push(outcome);
  }
  return documents;
}

/** One split of a corpus whose documents each say which they belong to, or of an export of structured abstracts. */
export async function innerSplit(path: string, split: Split, search: Search): Promise<Source> {
  const files = (await look(path))?.isDirectory() ? await filesUnder(path, search.fail) : [path];
  const sources = await corpusSources(files, search.notices);
  const read = sources.some(isBrat) ? [] : await documentsOf(sources, search);
  const all = read.some(isAnnotated) ? read : structuredAbstracts(read, search.notices);
  const documents = all.filter(({ meta }) => meta.split === split);
  if (documents.length === 0) {
    const problem = all.some(({ meta }) => meta.split)
      ? `no document falls in the ${split} split`
      : `there is no ${split} subfolder or file, no table or column of splits, and no structured abstract`;
    throw wrongSplit(`${path}#${split}`, problem, `Give the path without #${split}.`);
  }
  for (const { id } of all.filter(({ meta }) => !meta.split)) {
    search.notices.add(`${path}, ${id}`, "in no split. Write train, dev or test in its split column.");
  }
  return {
    path,
    files: sources.flatMap((source) => source.files),
    async *read() {
      yield* documents;
    },
  };
}
