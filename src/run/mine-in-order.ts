// A run: many documents, mined wherever there is a core for them, and given back in their order.
import { parse } from "node:path";
import { createDocument, type Document } from "../document/document.ts";
import { ArgmineError, type ErrorCode, reason } from "../errors.ts";
import type { MineOptions, MinerOptions } from "../miner/miner.ts";
import type { PoolOptions } from "../miner/pool.ts";
import { untilAborted } from "../until-aborted.ts";
import { inOrder, resumed, unattended } from "./in-order.ts";

/** Where documents are mined: in this process, in a pool, or on other machines. */
export interface Work {
  /** How many documents it should have at once. */
  window(): number;
  mine(document: Document): Promise<Document>;
  close?(): Promise<void>;
}

/** Readies the work. It is told whether the run is known to have no more than one document. */
export type Start = (isAlone: boolean, signal?: AbortSignal) => Promise<Work>;

/** What came of a document: its graph, or why it has none. */
export type Attempt = { input: Document } & ({ mined: Document } | { error: ArgmineError });

/** Faults of the run, which the next document would meet too. */
const FATAL: ErrorCode[] = [
  "usage",
  "worker-failed",
  "queue-failed",
  "not-found",
  "bad-model",
  "runtime-missing",
  "out-of-memory",
];

/** Enough to keep the other workers busy while one loads its model, or has a long text. */
const WINDOW_PER_WORKER = 24;

/** How long a stream has, after its first document, to show that there is no other. */
const ALONE_WITHIN_MS = 200;

/** An input that could not be read passes through in its place. */
export async function* mineInOrder<Unread extends ArgmineError = never>(
  inputs: AsyncIterable<Document | Unread>,
  start: Start,
  signal?: AbortSignal,
): AsyncGenerator<Attempt | Unread> {
  const source = inputs[Symbol.asyncIterator]();
  let starting: Promise<Work> | undefined;
  const stop = async (): Promise<void> => (await starting?.catch(() => undefined))?.close?.();
  signal?.addEventListener("abort", stop);
  try {
    const first = source.next();
    const second = (await untilAborted(first, signal)).done ? first : unattended(source.next());
    starting = start(await untilAborted(endsSoon(second), signal), signal);
    const work = await untilAborted(starting, signal);
    const one = async (input: Document | Unread): Promise<Attempt | Unread> =>
      input instanceof ArgmineError ? input : attempt(work, input);
    yield* inOrder(resumed([first, second], source), one, work.window, signal);
  } finally {
    signal?.removeEventListener("abort", stop);
    // Neither is waited for if it may be stuck: the source in a read, or the work in a download.
    unattended(Promise.resolve(source.return?.()));
    const stopping = unattended(stop());
    await (signal?.aborted ? undefined : stopping);
  }
}

function endsSoon(next: Promise<IteratorResult<unknown>>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ALONE_WITHIN_MS, false);
    next
      .then(
        ({ done = false }) => resolve(done),
        () => resolve(true),
      )
      .finally(() => clearTimeout(timer));
  });
}

async function attempt(work: Work, input: Document): Promise<Attempt> {
  try {
    return { input, mined: await work.mine(input) };
  } catch (cause) {
    if (cause instanceof ArgmineError && FATAL.includes(cause.code)) throw cause;
    if (cause instanceof ArgmineError) return { input, error: cause };
    const problem = `${placeOf(input)}: could not be mined (${reason(cause)})`;
    const fix = "Try it by itself, and report the fault if it fails again.";
    return { input, error: new ArgmineError("bad-input", { problem, fix, value: input.id, cause }) };
  }
}

/** A document on which the work failed keeps its place in the output, flagged and without a graph. */
export function documentOf(attempt: Attempt): Document {
  if ("mined" in attempt) return attempt.mined;
  const { id, text, meta, flags = [] } = attempt.input;
  return { ...createDocument(id, text, meta), flags: [...flags, "failed"] };
}

/** The file alone where the document is named after it. */
export function placeOf({ id, meta }: Pick<Document, "id" | "meta">): string {
  const source = meta?.source;
  if (source === undefined) return id;
  return parse(source.replace(/\.gz$/i, "")).name === id ? source : `${source}, ${id}`;
}

export type LocalOptions = Omit<MinerOptions, "framing"> & MineOptions & Pick<PoolOptions, "jobs">;

/** Mines on this machine. One document alone is mined in this process, as it would gain nothing from a pool. */
export function locally({ model, givenSpans, ...options }: LocalOptions): Start {
  return async (isAlone, signal) => {
    if (isAlone) {
      const miner = await (await import("../miner/miner.ts")).loadMiner({ model, ...options });
      return { window: () => 1, mine: (document) => miner.mine(document, { givenSpans }) };
    }
    const pool = new (await import("../miner/pool.ts")).Pool(options);
    await untilAborted(pool.load(model), signal).catch(async (error) => {
      await pool.close();
      throw error;
    });
    return {
      window: () => WINDOW_PER_WORKER * pool.size,
      mine: (document) => pool.mine(document, { model, givenSpans }),
      close: () => pool.close(),
    };
  };
}
