import { formatByExtension } from "../formats/readers.ts";
import type { Notices } from "../io/notices.ts";
import type { Source } from "../io/reader.ts";
import { isAnn, isDocument, sourcesOf } from "../sources/sources.ts";

export function isBrat({ files }: Source): boolean {
  return files.some(isAnn);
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
  const sources = all.filter((source) => isBrat(source) || isDocument(source.path));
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
