import { createDocument, type Document } from "../document/document.ts";
import type { ArgmineError } from "../errors.ts";
import { checkedJobs } from "../miner/pool.ts";
import { type LocalOptions, locally } from "./mine-in-order.ts";
import { Run } from "./run.ts";

export interface MineDocumentsOptions extends LocalOptions {
  /** Ends the workers, and has the iteration throw the signal's reason. */
  signal?: AbortSignal;
  /** Is told of each document that cannot be mined. Without it, the first is thrown once the rest have been mined. */
  onError?: (error: ArgmineError) => void;
}

type Inputs = Iterable<string | Document> | AsyncIterable<string | Document>;

export async function* mineDocuments(
  inputs: Inputs,
  { signal, onError, ...options }: MineDocumentsOptions = {},
): AsyncGenerator<Document> {
  checkedJobs(options.jobs);
  signal?.throwIfAborted();
  const run = new Run({ onError, onWarning: options.onWarning });
  yield* run.documents(documentsOf(inputs), { start: locally(options), signal });
  run.finish();
}

async function* documentsOf(inputs: Inputs): AsyncGenerator<Document> {
  let count = 0;
  for await (const input of inputs) {
    count++;
    yield typeof input === "string" ? createDocument(`text-${count}`, input) : input;
  }
}
