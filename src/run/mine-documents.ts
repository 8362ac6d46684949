import { createDocument, type Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { checkedJobs } from "../miner/pool.ts";
import { documentOf, type LocalOptions, locally, mineInOrder } from "./mine-in-order.ts";

export interface MineDocumentsOptions extends LocalOptions {
  /** Ends the workers, and has the iteration throw the signal's reason. */
  signal?: AbortSignal;
  /** Is told of each document that cannot be mined. Without it, the first is thrown once the rest have been mined. */
  onError?: (error: ArgmineError) => void;
}

type Inputs = Iterable<string | Document> | AsyncIterable<string | Document>;

/**
 * Mines on every core, and gives the documents in the inputs' order. It reads only a little ahead of what it has given.
 * A document that fails keeps its place, with the flag `failed`.
 */
export async function* mineDocuments(
  inputs: Inputs,
  { signal, onError, ...options }: MineDocumentsOptions = {},
): AsyncGenerator<Document> {
  checkedJobs(options.jobs);
  if ("framing" in options && options.framing) {
    const problem = "mineDocuments cannot take framing, as a function cannot go to another process";
    throw new ArgmineError("usage", { problem, fix: "Use loadMiner." });
  }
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
  const unusable = (value: unknown): ArgmineError => {
    const fix = "Pass a list or a stream of strings or documents.";
    return new ArgmineError("usage", { problem: "mineDocuments cannot use this input", fix, value });
  };
  // A string is a list too, of its letters.
  if (!inputs || typeof inputs !== "object" || !(Symbol.iterator in inputs || Symbol.asyncIterator in inputs))
    throw unusable(inputs);
  let count = 0;
  for await (const input of inputs) {
    count++;
    if (typeof input !== "string" && typeof input?.text !== "string") throw unusable(input);
    yield typeof input === "string" ? createDocument(`text-${count}`, input) : input;
  }
}
