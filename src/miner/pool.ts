import { availableParallelism, totalmem } from "node:os";
import type { Document } from "../document/document.ts";
import { ArgmineError, reason } from "../errors.ts";
import { routeOf } from "../genre/route.ts";
import type { Given } from "../methods/stages.ts";
import { untilAborted } from "../until-aborted.ts";
import type { MineOptions, MinerOptions } from "./miner.ts";
import type { Request } from "./pool-messages.ts";
import { type Listeners, PoolWorker, WorkerDied } from "./pool-worker.ts";

/** How many workers may die of one document before it is given up. */
const ATTEMPTS = 3;

/** The share of the machine's memory that workers may hold once loaded, unless their number is given. */
const MEMORY_SHARE = 0.5;

export const MAX_JOBS = 1024;

export interface PoolOptions extends Listeners {
  /** The most workers. The default is one for each core, or as many as fit in half of the memory. */
  jobs?: number;
  /** Of each worker. The default, 1, mines the most documents a second. Results do not depend on it. */
  threads?: number;
  /** How many documents may wait for a worker. One more is refused with the code `busy`. The default is no limit. */
  maxWaiting?: number;
}

export interface PoolMineOptions extends MineOptions, Pick<MinerOptions, "model"> {
  /** Gives the document up, whether it is waiting or being mined. */
  signal?: AbortSignal;
}

interface Task {
  request: Request;
  deaths: number;
  worker?: PoolWorker;
  resolve(document?: Document): void;
  reject(error: unknown): void;
}

/** Child processes that mine documents off the main thread. They start when there is work, and die with their parent. */
export class Pool {
  readonly #options: PoolOptions;
  readonly #workers = new Map<PoolWorker, Task | undefined>();
  readonly #waiting: Task[] = [];
  readonly #loads = new Map<string, Promise<unknown>>();
  readonly #warned = new Set<string>();
  #size: number;
  #pending = 0;
  #isClosed = false;

  constructor(options: PoolOptions = {}) {
    this.#options = options;
    this.#size = checkedJobs(options.jobs) ?? availableParallelism();
  }

  /** The most workers that it will run. */
  get size(): number {
    return this.#size;
  }

  /** The documents that are waiting or being mined. */
  get pending(): number {
    return this.#pending;
  }

  /**
   * Has one worker load the model, and fails as `loadMiner` would. No other worker loads it before that one has, so a
   * backbone is downloaded once. `mine` calls this itself. With no model named, a worker starts and loads none.
   */
  async load(model: MinerOptions["model"] = []): Promise<void> {
    const models = [model].flat();
    const key = JSON.stringify(models);
    const loading = this.#loads.get(key) ?? this.#submit({ models });
    this.#loads.set(key, loading);
    await loading.catch((error) => {
      this.#loads.delete(key);
      throw error;
    });
  }

  /** What `Miner.mine` gives or throws. A worker that dies is replaced, and its document is tried again. */
  async mine(document: Document, { model = [], givenSpans, signal }: PoolMineOptions = {}): Promise<Document> {
    if (this.#pending >= this.#size + (this.#options.maxWaiting ?? Infinity)) {
      const problem = `${this.#pending} documents are already waiting to be mined`;
      throw new ArgmineError("busy", { problem, fix: "Try again in a moment." });
    }
    this.#pending++;
    try {
      const models = await untilAborted(this.#loadFor(document, [model].flat(), givenSpans), signal);
      return (await this.#submit({ models, document, givenSpans }, signal)) as Document;
    } finally {
      this.#pending--;
    }
  }

  /** What the models themselves answer, with their own narrow spans, for scoring. They must have been loaded before. */
  async answer(document: Document, models: readonly string[], given: Given): Promise<Document> {
    return (await this.#submit({ models, document, given })) as Document;
  }

  /** Gives the named models, else the one of the document's genre. The pool chooses, as it must know what each worker holds. */
  async #loadFor(document: Document, named: string[], givenSpans?: boolean): Promise<string[]> {
    const models = named.length > 0 ? named : [routeOf(document, givenSpans).model ?? []].flat();
    await this.load(models).catch((cause: unknown) => {
      // A shipped model that does not load is no fault of this document, and the next would meet it too.
      throw named.length === 0 && cause instanceof ArgmineError ? new ArgmineError("worker-failed", cause) : cause;
    });
    return models;
  }

  /** Ends the workers. Whatever is not yet mined is refused. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const task of [...this.#waiting.splice(0), ...this.#workers.values()]) task?.reject(closed());
    await Promise.all(Array.from(this.#workers.keys(), (worker) => worker.kill()));
  }

  #submit(request: Request, signal?: AbortSignal): Promise<Document | undefined> {
    if (this.#isClosed) throw closed();
    signal?.throwIfAborted();
    let giveUp = (): void => {};
    return new Promise<Document | undefined>((resolve, reject) => {
      const task: Task = { request, deaths: 0, resolve, reject };
      giveUp = () => {
        reject(signal?.reason);
        task.deaths = ATTEMPTS;
        if (task.worker) task.worker.kill();
        else if (this.#waiting.includes(task)) this.#waiting.splice(this.#waiting.indexOf(task), 1);
      };
      signal?.addEventListener("abort", giveUp);
      this.#waiting.push(task);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", giveUp));
  }

  #dispatch(): void {
    while (this.#waiting.length > 0 && !this.#isClosed) {
      const [task] = this.#waiting;
      const worker = this.#workerFor(task.request.models);
      if (!worker) return;
      this.#waiting.shift();
      this.#run(worker, task);
    }
  }

  /** An idle worker, by choice one that has the models, else a new one if there is room. */
  #workerFor(models: readonly string[]): PoolWorker | undefined {
    const idle: PoolWorker[] = [];
    for (const [worker, task] of this.#workers) {
      if (!task && worker.isAlive) idle.push(worker);
      else if (!task) this.#workers.delete(worker);
    }
    if (idle.length > 0) return idle.find((worker) => worker.has(models)) ?? idle[0];
    if (this.#workers.size >= this.#size) return undefined;
    const { threads = 1, onProgress } = this.#options;
    return new PoolWorker(threads, { onWarning: (message) => this.#warnOnce(message), onProgress });
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.#options.onWarning?.(message);
    this.#warned.add(message);
  }

  async #run(worker: PoolWorker, task: Task): Promise<void> {
    const { models, document } = task.request;
    this.#workers.set(worker, task);
    task.worker = worker;
    try {
      if (!worker.has(models)) this.#fit(await worker.load(task.request));
      task.resolve(document && (await worker.mine(task.request)));
    } catch (error) {
      const isDeath = error instanceof WorkerDied;
      if (isDeath && ++task.deaths < ATTEMPTS && !this.#isClosed) {
        this.#warnOnce(`a worker died (${error.message}). It was replaced, and its document tried again.`);
        this.#waiting.unshift(task);
      } else if (!worker.has(models)) task.reject(isDeath || document ? cannotStart(error) : error);
      else task.reject(isDeath ? new Error(`${ATTEMPTS} workers died of it, the last by ${error.message}`) : error);
    }
    task.worker = undefined;
    this.#workers.set(worker, undefined);
    this.#dispatch();
  }

  #fit(bytesEach: number): void {
    if (this.#options.jobs !== undefined) return;
    const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    this.#size = Math.max(1, Math.min(this.#size, Math.floor((MEMORY_SHARE * memory) / bytesEach)));
  }
}

export function checkedJobs(jobs: number | undefined): number | undefined {
  if (jobs === undefined || (Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS)) return jobs;
  const fix = `Give a whole number from 1 to ${MAX_JOBS}.`;
  throw new ArgmineError("usage", { problem: `${jobs} is not a number of jobs`, fix, value: jobs });
}

function cannotStart(cause: unknown): ArgmineError {
  const problem = `a worker could not load the model (${cause instanceof ArgmineError ? cause.problem : reason(cause)})`;
  const fix = "Check that the model is still there, and that the memory has room for this many jobs.";
  return new ArgmineError("worker-failed", { problem, fix, cause });
}

function closed(): ArgmineError {
  return new ArgmineError("worker-failed", { problem: "the workers have been stopped", fix: "Start them again." });
}
