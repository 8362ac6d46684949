// Splits that are told by documents: by a column or key of theirs or, for structured abstracts, by a hash.
import { isAnnotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { SPLITS, type Split } from "../document/split.ts";
import { structuredAbstracts } from "../formats/sentences/structured.ts";
import type { Notices } from "../io/notices.ts";
import { wrongSplit } from "./selection.ts";

export function splitsOf(documents: readonly Document[]): Set<Split> {
  return new Set(SPLITS.filter((split) => documents.some(({ meta }) => meta.split === split)));
}

/** One split of all the documents at `path`. */
export function documentsInSplit(path: string, read: readonly Document[], split: Split, notices: Notices): Document[] {
  const all = read.some(isAnnotated) ? read : structuredAbstracts(read, notices);
  const documents = all.filter(({ meta }) => meta.split === split);
  if (documents.length === 0) {
    const problem = all.some(({ meta }) => meta.split)
      ? `no document falls in the ${split} split`
      : `there is no ${split} subfolder or file, no table or column of splits, and no structured abstract`;
    throw wrongSplit(`${path}#${split}`, problem, `Give the path without #${split}.`);
  }
  for (const { id } of all.filter(({ meta }) => !meta.split)) {
    notices.add(`${path}, ${id}`, "in no split. Write train, dev or test in its split column.");
  }
  return documents;
}
