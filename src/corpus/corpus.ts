import { stat } from "node:fs/promises";
import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { badInput, type Source } from "../formats/reader.ts";
import { structuredAbstracts } from "../formats/sentences/structured.ts";
import { withoutOutputs } from "../io/earlier-outputs.ts";
import { unreadable } from "../io/files.ts";
import type { Search } from "../io/find-inputs.ts";
import { filesUnder } from "../io/folders.ts";
import { Notices } from "../io/notices.ts";
import { formatOf, isDocument } from "../io/sources.ts";
import { corpusSources, documentsOf, innerSplit, isAnnotated, isBrat, isForAnnotations } from "./inner-splits.ts";
import { filesNamedForSplits, filesOfSplit, hasSplits, parseSplit } from "./splits.ts";

export interface CorpusOptions {
  /** Is told which files are read, so that no output replaces one. */
  onFiles?: (files: string[]) => void;
  warn: Warn;
  /** Is told of each document that cannot be read. The others are still returned. */
  fail: (error: ArgmineError) => void;
  /**
   * Training on a whole corpus that has splits is refused, as it would spoil the test split. What a system or an
   * annotator gave as `answers` is taken as it is, and never labelled by its headings.
   */
  purpose: "train" | "score" | "answers";
}

/**
 * The annotated documents of a brat folder or pair, of JSON, CoNLL, AIF or labelled sentences, or of a split such as
 * `essays#test`. An export without annotations gives its structured abstracts, labelled by their headings.
 */
export async function readCorpus(path: string, { warn, fail, purpose, onFiles }: CorpusOptions): Promise<Document[]> {
  const notices = new Notices();
  const sources = await sourcesAt(path, purpose, { notices, fail });
  onFiles?.(sources.flatMap(({ files }) => files));
  const read = await documentsOf(sources, { notices, fail });
  if (purpose === "train" && ["train", "test"].every((split) => read.some(({ meta }) => meta.split === split))) {
    throw wholeCorpus(path);
  }

  const isBare = !read.some(isAnnotated) && !sources.some(isBrat) && purpose !== "answers";
  // Why a text is no structured abstract matters only in a corpus of them.
  const ofHeadings = new Notices();
  const structured = isBare ? structuredAbstracts(read, ofHeadings) : [];
  ofHeadings.add(path, `roles are taken from the headings of ${structured.length} abstracts.`);
  const found = structured.length > 0 ? structured : sources.every(isForAnnotations) ? read : annotated(read, notices);
  // A predictor may find nothing in any document, but there is no learning from that.
  if (purpose === "train" ? !found.some(isAnnotated) : found.length === 0) {
    throw badInput(path, "holds no annotated document that can be read", WHAT_SERVES);
  }
  notices.flush(warn);
  if (structured.length > 0) ofHeadings.flush(warn);
  return found;
}

const WHAT_SERVES =
  'Give brat .txt and .ann pairs, JSON, CoNLL or AIF with components, a table with the columns "sentence" and "label", or structured abstracts.';

async function sourcesAt(input: string, purpose: CorpusOptions["purpose"], search: Search): Promise<Source[]> {
  const { path, split } = await parseSplit(input);
  const entry = await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)));
  if (split) {
    const files = await filesOfSplit(path, split, search);
    return files ? corpusSources(files, search.notices) : [await innerSplit(path, split, search)];
  }
  if (!entry.isDirectory()) return corpusSources([path], search.notices);
  if (purpose === "train" && (await hasSplits(path))) throw wholeCorpus(path);
  // Beside a file for each split, another is a copy of them all.
  const named = await filesNamedForSplits(path);
  if (named.size > 1) return corpusSources([...named.values()].flat(), search.notices);
  const files = await filesUnder(path, search.fail);
  const isAnn = (file: string): boolean => formatOf(file) === "brat";
  return corpusSources(
    await withoutOutputs(path, files, files.some(isAnn) ? isAnn : isDocument, search),
    search.notices,
  );
}

function annotated(documents: readonly Document[], notices: Notices): Document[] {
  for (const { id, meta } of documents.filter((document) => !isAnnotated(document))) {
    notices.add(`${meta.source}, ${id}`, "it has no annotations, so it is not part of the corpus.");
  }
  return documents.filter(isAnnotated);
}

function wholeCorpus(path: string): ArgmineError {
  return new ArgmineError("usage", {
    problem: `${path}: this is a whole corpus, with its held-out documents`,
    fix: `Name a split, as in "${path}#train".`,
    value: path,
  });
}
