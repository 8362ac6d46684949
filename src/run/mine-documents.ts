import { createDocument, type Document } from "../document/document.ts";
import type { ArgmineError } from "../errors.ts";
import { checkedJobs } from "../miner/pool.ts";
import { documentOf, type LocalOptions, locally, mineInOrder } from "./mine-in-order.ts";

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
  let firstError: ArgmineError | undefined;
  const fail = onError ?? ((error: ArgmineError) => (firstError ??= error));
  for await (const attempt of mineInOrder<never>(documentsOf(inputs), locally(options), signal)) {
    if ("error" in attempt) fail(attempt.error);
    yield documentOf(attempt);
  }
  if (firstError) throw firstError;
}

async function* documentsOf(inputs: Inputs): AsyncGenerator<Document> {
  let count = 0;
  for await (const input of inputs) {
    count++;
    yield typeof input === "string" ? createDocument(`text-${count}`, input) : input;
  }
}
