// The library. Each function checks its call, and leaves the work to the module that the command uses too.
import type { Document, Span } from "./document/document.ts";
import { checkCall, type Signature } from "./library/arguments.ts";
import * as signatures from "./library/signatures.ts";
import * as miner from "./miner/miner.ts";
import * as files from "./run/documents.ts";
import * as many from "./run/mine-documents.ts";
import * as framing from "./text/framing.ts";
import * as training from "./training/train-model.ts";

export type {
  Component,
  Document,
  Feedback,
  Flag,
  Genre,
  Meta,
  Relation,
  Sentence,
  Span,
} from "./document/document.ts";
export { ArgmineError, type ErrorCode } from "./errors.ts";
export type { MineOptions, Miner, MinerOptions } from "./miner/miner.ts";
export type { ReadOptions, WriteOptions } from "./run/documents.ts";
export type { MineDocumentsOptions } from "./run/mine-documents.ts";
export type { FramingRule, FramingWord } from "./text/framing.ts";
export type { TrainModelOptions } from "./training/train-model.ts";

type Stream<Item> = Iterable<Item> | AsyncIterable<Item>;

/**
 * Load once and mine many: loading takes far longer than mining a text. With no model named, each genre's is loaded
 * when a document first needs it. It uses the network only for a backbone that has not been downloaded before.
 */
export async function loadMiner(...call: [options?: miner.MinerOptions]): Promise<miner.Miner> {
  checkCall(signatures.LOAD_MINER, call);
  const { mine } = await miner.loadMiner(...call);
  return {
    async mine(...call) {
      checkCall(signatures.MINE, call);
      return mine(...call);
    },
  };
}

/**
 * Mines on every core, and gives the documents in the inputs' order. It reads only a little ahead of what it has given.
 * A document that fails keeps its place, with the flag `failed`.
 */
export async function* mineDocuments(
  ...call: [inputs: Stream<string | Document>, options?: many.MineDocumentsOptions]
): AsyncGenerator<Document> {
  checkCall(signatures.MINE_DOCUMENTS, call);
  const [inputs, options] = call;
  yield* many.mineDocuments(eachChecked(signatures.MINED_ITEM, inputs), options);
}

/** The documents in files, folders and globs of any format, one at a time, with duplicates flagged. */
export async function* readDocuments(
  ...call: [inputs: string | readonly string[], options?: files.ReadOptions]
): AsyncGenerator<Document> {
  checkCall(signatures.READ_DOCUMENTS, call);
  yield* files.readDocuments(...call);
}

/** Writes documents to a file, or a folder for brat. Without `force`, it replaces only unchanged files that argmine wrote. */
export async function writeDocuments(
  ...call: [documents: Stream<Document>, path: string, options?: files.WriteOptions]
): Promise<void> {
  checkCall(signatures.WRITE_DOCUMENTS, call);
  const [documents, path, options] = call;
  const ids = Array.isArray(documents) ? documents.map((document) => document?.id) : undefined;
  await files.writeDocuments(eachChecked(signatures.WRITTEN_ITEM, documents), path, options, ids);
}

/** What `argmine train` does, for a caller with a function to pass. It stops at a document that cannot be learned from. */
export async function trainModel(...call: [recipe: string, options: training.TrainModelOptions]): Promise<void> {
  checkCall(signatures.TRAIN_MODEL, call);
  await training.trainModel(...call);
}

/** The SAE paper's rule: nouns and proper nouns are topic words, and all else is framing. */
export function framingWords(...call: [text: string, span: Span]): framing.FramingWord[] {
  checkCall(signatures.FRAMING_WORDS, call);
  return framing.framingWords(...call);
}

async function* eachChecked<Item>(signature: Signature, items: Stream<Item>): AsyncGenerator<Item> {
  for await (const item of items) {
    checkCall(signature, [item]);
    yield item;
  }
}
