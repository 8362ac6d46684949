import { isAnnotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { SPLITS, type Split } from "../document/split.ts";
import { type ArgmineError, badInput, type Warn } from "../errors.ts";
import { structuredAbstracts } from "../formats/sentences/structured.ts";
import { withoutOutputs } from "../io/earlier-outputs.ts";
import { filesAt } from "../io/find-files.ts";
import { Notices } from "../io/notices.ts";
import { readAll } from "../sources/read-sources.ts";
import { isAnn, isDocument } from "../sources/sources.ts";
import { corpusSources, isBrat, isForAnnotations } from "./corpus-sources.ts";
import { documentsInSplit, splitsOf } from "./document-splits.ts";
import { feedbackPrizeSources, withoutUnlabelled } from "./feedback-prize.ts";
import { FileSplits } from "./file-splits.ts";
import { selectionOf, wrongSplit } from "./selection.ts";

export interface CorpusOptions {
  /** Is told which files are read, so that no output replaces one. */
  onFiles?: (files: string[]) => void;
  warn: Warn;
  /** Is told of each document that cannot be read. The others are still returned. */
  fail: (error: ArgmineError) => void;
  /**
   * Says what becomes of a corpus that has splits, if none is named: to `train` on it is refused, and to `score` takes its
   * held-out split. A `survey` takes it whole. So do a system's or an annotator's `answers`, which are also never labelled
   * by their headings.
   */
  purpose: "train" | "score" | "survey" | "answers";
}

/**
 * The annotated documents of a brat folder or pair, of JSON, CoNLL, AIF or labelled sentences, or of a split such as
 * `essays#test`. An export without annotations gives its structured abstracts, labelled by their headings.
 */
export async function readCorpus(input: string, options: CorpusOptions): Promise<Document[]> {
  const { warn, fail, purpose, onFiles } = options;
  const notices = new Notices();
  const { path, split: named } = await selectionOf(input);
  const splitAmong = (splits: ReadonlySet<Split>): Split | undefined =>
    named === "all" ? undefined : (named ?? unnamedSplit(path, splits, options));

  const { files: present, isFolder } = await filesAt(path, fail);
  const found = await withoutUnlabelled(path, present, named);
  const isWanted = found.some(isAnn) ? isAnn : isDocument;
  const files = isFolder && !named ? await withoutOutputs(path, found, isWanted, { notices }) : found;
  const fileSplits = isFolder ? await FileSplits.of(path, files, notices) : undefined;
  const split = splitAmong(fileSplits?.names ?? new Set());
  const filesOfSplit = split && fileSplits?.filesOf(split, notices);

  const chosen = filesOfSplit ?? fileSplits?.all ?? files;
  const sources = (await feedbackPrizeSources(path, chosen)) ?? (await corpusSources(chosen, notices));
  onFiles?.(sources.flatMap((source) => source.files));

  const all = await readAll(sources, { notices, fail });
  const documentSplits = splitsOf(all);
  const isSettled = filesOfSplit && documentSplits.size < 2;
  const innerSplit = isSettled ? undefined : (split ?? splitAmong(documentSplits));
  const read = innerSplit ? documentsInSplit(path, all, innerSplit, notices) : all;

  const isBare = !read.some(isAnnotated) && !sources.some(isBrat) && purpose !== "answers";
  // Why a text is no structured abstract matters only in a corpus of them.
  const ofHeadings = new Notices();
  const structured = isBare ? structuredAbstracts(read, ofHeadings) : [];
  ofHeadings.add(path, `roles are taken from the headings of ${structured.length} abstracts.`);
  const corpus = structured.length > 0 ? structured : sources.every(isForAnnotations) ? read : annotated(read, notices);
  // A predictor may find nothing in any document, but there is no learning from that.
  if (purpose === "train" ? !corpus.some(isAnnotated) : corpus.length === 0) {
    throw badInput(input, "holds no annotated document that can be read", WHAT_SERVES);
  }
  notices.flush(warn);
  if (structured.length > 0) ofHeadings.flush(warn);
  return corpus;
}

const WHAT_SERVES =
  'Give brat .txt and .ann pairs, JSON, CoNLL or AIF with components, a table with the columns "sentence" and "label", or structured abstracts.';

/** No default pools a corpus's splits, as that would train on held-out documents or score on learned ones. */
function unnamedSplit(path: string, splits: ReadonlySet<Split>, { purpose, warn }: CorpusOptions): Split | undefined {
  if (splits.size < 2 || purpose === "survey" || purpose === "answers") return undefined;
  if (purpose === "train") {
    const first = SPLITS.find((split) => splits.has(split));
    const fix = `Name a split, as in "${path}#${first}".`;
    throw wrongSplit(path, "this is a whole corpus, with its held-out documents", fix);
  }
  const split = splits.has("test") ? "test" : "dev";
  warn(
    `${path}: it has splits, so only its ${split} split is scored. For others, end the path with #train, #dev or #all.`,
  );
  return split;
}

function annotated(documents: readonly Document[], notices: Notices): Document[] {
  for (const { id, meta } of documents.filter((document) => !isAnnotated(document))) {
    notices.add(`${meta.source}, ${id}`, "it has no annotations, so it is not part of the corpus.");
  }
  return documents.filter(isAnnotated);
}
