import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { errorOf } from "../miner/pool-messages.ts";
import { digestOf } from "../run/fingerprint.ts";
import type { Start, Work } from "../run/mine-in-order.ts";
import {
  JOB_FORMAT,
  type JobData,
  type JobResult,
  limitTraces,
  type Member,
  QUEUE_SETTINGS,
  readRoll,
  weightsOf,
} from "./protocol.ts";
import { addressOf, type Connection, connect, queuePackages } from "./redis.ts";
import { refusalOf, wordsOf } from "./refusals.ts";
import { Staffing } from "./staffing.ts";

/** How much text may be in Redis at once, in UTF-16 units. */
const MAX_TEXT = 16_000_000;

/** How many of the oldest jobs are looked at in a round, at least. */
const FEWEST_LOOKS = 8;

/** The pause after a round that found nothing. It doubles while nothing is found. */
const PAUSE_MS = { least: 20, most: 500 };

/** How long Redis may be away before the run is given up. */
const PATIENCE_MS = 120_000;

export interface SubmitOptions {
  model?: readonly string[];
  givenSpans?: boolean;
  onWarning: Warn;
}

/** Mines on the machines that serve this Redis. */
export function throughQueue(url: string, options: SubmitOptions): Start {
  const address = addressOf(url);
  return async () => {
    const weights = await weightsOf(options.model);
    const connection = await connect(address, {
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      commandTimeout: 30_000,
    });
    const { Queue } = await queuePackages();
    const settings = { ...QUEUE_SETTINGS, connection: connection.client };
    const queue = new Queue<JobData, JobResult>(weights.weights, settings).on("error", () => {});
    return new Submitter(connection, queue, address.shown, weights, options);
  };
}

interface Order {
  /** A digest of the job, so that a resumed run finds the results that waited for it. */
  id: string;
  data: JobData;
  isSent: boolean;
  resolve(document: Document): void;
  reject(error: Error): void;
}

/**
 * Keeps each document until its result has come, and trusts Redis with nothing. It asks after the oldest jobs and sends
 * again any that is gone, where an event that was missed would never come again.
 */
class Submitter implements Work {
  readonly #connection: Connection;
  readonly #queue: Queue<JobData, JobResult>;
  readonly #shown: string;
  readonly #job: Omit<JobData, "document">;
  readonly #warn: Warn;
  readonly #staffing: Staffing;
  readonly #orders = new Set<Order>();
  readonly #running: Promise<void>;
  #looks = FEWEST_LOOKS;
  #failure?: ArgmineError;
  #isClosed = false;

  constructor(
    connection: Connection,
    queue: Queue<JobData, JobResult>,
    shown: string,
    wanted: Pick<Member, "weights" | "label">,
    { givenSpans, onWarning }: SubmitOptions,
  ) {
    this.#connection = connection;
    this.#queue = queue;
    this.#shown = shown;
    this.#job = { format: JOB_FORMAT, weights: wanted.weights, givenSpans };
    this.#warn = onWarning;
    this.#staffing = new Staffing(shown, wanted, onWarning);
    this.#running = this.#run().catch((error: ArgmineError) => {
      this.#failure = error;
      for (const order of this.#orders) order.reject(error);
    });
  }

  window = (): number => this.#staffing.window;

  mine(document: Document): Promise<Document> {
    if (this.#failure) return Promise.reject(this.#failure);
    const data = { ...this.#job, document };
    return new Promise((resolve, reject) => {
      this.#orders.add({ id: `job-${digestOf(data)}`, data, isSent: false, resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#running;
    // A run that ends early takes back what it has sent. Redis drops in time whatever cannot be removed now.
    await Promise.allSettled([...this.#orders].map(({ id, isSent }) => isSent && this.#queue.remove(id)));
    await this.#queue.close();
    this.#connection.close();
  }

  async #run(): Promise<void> {
    let pause = PAUSE_MS.least;
    let lostAt: number | undefined;
    while (!this.#isClosed) {
      try {
        if (this.#staffing.isDue) this.#staffing.note(await readRoll(this.#connection.client));
        if (this.#staffing.isStaffed) await this.#send();
        const found = await this.#collect();
        pause = found > 0 || this.#orders.size === 0 ? PAUSE_MS.least : Math.min(1.5 * pause, PAUSE_MS.most);
        lostAt = undefined;
      } catch (error) {
        if (error instanceof ArgmineError) throw error;
        const refusal = refusalOf(this.#shown, error);
        if (refusal) throw refusal;
        const why = this.#connection.client.status === "ready" ? wordsOf(error) : "the connection broke";
        if (lostAt === undefined) this.#warn(`${this.#shown}: ${why}. The run goes on when Redis does.`);
        lostAt ??= performance.now();
        if (performance.now() - lostAt > PATIENCE_MS) {
          const problem = `${this.#shown}: Redis has been of no use for ${PATIENCE_MS / 60_000} minutes (${why})`;
          throw new ArgmineError("queue-failed", { problem, fix: "Start it again.", value: this.#shown });
        }
        pause = PAUSE_MS.most;
      }
      await sleep(pause);
    }
  }

  /** BullMQ passes over a job whose id it has, so one that is sent twice is mined once. */
  async #send(): Promise<void> {
    const unsent: Order[] = [];
    let text = 0;
    for (const order of this.#orders) {
      if (text > MAX_TEXT) break;
      text += order.data.document.text.length;
      if (!order.isSent) unsent.push(order);
    }
    if (unsent.length === 0) return;
    await this.#queue.addBulk(unsent.map(({ id, data }) => ({ name: "mine", data, opts: { jobId: id } })));
    await limitTraces(
      this.#connection.client,
      this.#job.weights,
      unsent.map(({ id }) => id),
    );
    for (const order of unsent) order.isSent = true;
  }

  /** Gives the number of jobs that were finished, or gone. */
  async #collect(): Promise<number> {
    const oldest = [...this.#orders].filter(({ isSent }) => isSent).slice(0, this.#looks);
    const found = (await Promise.all(oldest.map((order) => this.#look(order)))).filter(Boolean).length;
    this.#looks = Math.max(FEWEST_LOOKS, 2 * found);
    if (found > 0) await limitTraces(this.#connection.client, this.#job.weights);
    return found;
  }

  async #look(order: Order): Promise<boolean> {
    const job = await this.#queue.getJob(order.id);
    if (job && !job.finishedOn) return false;
    if (job) await this.#queue.remove(order.id);
    if (!job?.data?.document) {
      // Redis has lost its jobs, another run has taken this result, or a worker found only the id of an expired job.
      order.isSent = false;
      return true;
    }
    const { returnvalue: result, failedReason } = job;
    this.#orders.delete(order);
    if (!result) order.reject(new Error(failedReason));
    else if ("mined" in result) order.resolve(result.mined);
    else order.reject(errorOf(result.failure));
    return true;
  }
}
