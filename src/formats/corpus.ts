import { stat } from "node:fs/promises";
import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { unreadable } from "./files.ts";
import { filesUnder } from "./folders.ts";
import { formatByExtension } from "./input-formats.ts";
import { Notices } from "./notices.ts";
import { badInput, type Source } from "./reader.ts";
import { formatOf, isPaperwork, readSources, sourcesOf } from "./sources.ts";
import { filesOfSplit, hasSplits, parseSplit } from "./splits.ts";

export interface CorpusOptions {
  /** Is told which files are read, so that no output replaces one. */
  onFiles?: (files: string[]) => void;
  warn: Warn;
  /** Is told of each document that cannot be read. The others are still returned. */
  fail: (error: ArgmineError) => void;
  /** Training on a whole corpus that has splits is refused, as it would spoil the test split. */
  purpose: "train" | "score";
}

/** The annotated documents of a brat folder or pair, of JSON, CoNLL or AIF, or of a split such as `essays#test`. */
export async function readCorpus(path: string, { warn, fail, purpose, onFiles }: CorpusOptions): Promise<Document[]> {
  const notices = new Notices();
  const sources = annotatedSources(await sourcesOf(await filesOf(path, purpose, notices, fail)), notices);
  onFiles?.(sources.flatMap(({ files }) => files));
  const documents: Document[] = [];
  for await (const outcome of readSources(sources, { annotations: "all", notices })) {
    if (outcome instanceof ArgmineError) fail(outcome);
    else documents.push(outcome);
  }
  // A predictor may find nothing in any document, but there is no learning from that.
  if (purpose === "train" ? documents.every(({ components }) => components.length === 0) : documents.length === 0) {
    const fix = `Give a folder of brat .txt and .ann pairs, or argmine's JSON, CoNLL or AIF${documents.length > 0 ? ", with components in them" : ""}.`;
    throw badInput(path, "holds no annotated document that can be read", fix);
  }
  notices.flush(warn);
  return documents;
}

async function filesOf(
  input: string,
  purpose: CorpusOptions["purpose"],
  notices: Notices,
  fail: CorpusOptions["fail"],
): Promise<string[]> {
  const { path, split } = await parseSplit(input);
  const entry = await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)));
  if (split) return filesOfSplit(path, split, { notices, fail });
  if (!entry.isDirectory()) return [path];
  if (purpose === "train" && (await hasSplits(path))) {
    throw new ArgmineError("usage", {
      problem: `${path}: this is a whole corpus, with its held-out documents`,
      fix: `Name a split, as in "${path}#train".`,
      value: path,
    });
  }
  return filesUnder(path, fail);
}

/** The brat pairs or, if there are none, the other annotated files: one among brat pairs is a copy of them or no document. */
function annotatedSources(sources: Source[], notices: Notices): Source[] {
  const isBrat = ({ files }: Source): boolean => files.some((file) => formatOf(file) === "brat");
  // A lone file with an unknown extension, such as test.dat.abs, is told by its content.
  const isOther = ({ path }: Source): boolean => {
    const format = formatByExtension(path);
    return format ? format.annotated === true : sources.length === 1;
  };
  const isWanted = sources.some(isBrat) ? isBrat : isOther;
  for (const source of sources.filter((other) => !isWanted(other) && !isPaperwork(other.path))) {
    if (isOther(source)) notices.add(source.path, "among brat pairs it is not read. Give its own path to read it.");
    else if (/\.txt$/i.test(source.path))
      notices.add(source.path, "no .ann file beside it, so not part of the corpus.");
  }
  return sources.filter(isWanted);
}
