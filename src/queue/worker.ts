import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "bullmq";
import type { Redis } from "ioredis";
import { ArgmineError, type ErrorCode } from "../errors.ts";
import { Pool, type PoolOptions } from "../miner/pool.ts";
import { failureOf } from "../miner/pool-messages.ts";
import { unattended } from "../run/in-order.ts";
import {
  JOB_FORMAT,
  JOB_KEPT_SECONDS,
  type JobData,
  type JobResult,
  leaveRoll,
  limitTraces,
  type Member,
  QUEUE_SETTINGS,
  ROLL_CALL_MS,
  signRoll,
  weightsOf,
} from "./protocol.ts";
import { type Address, addressOf, connect, queuePackages } from "./redis.ts";
import { refusalOf, wordsOf } from "./refusals.ts";

/**
 * The documents of a machine that dies go to another once their locks lapse. Locks can be short, since mining is in
 * child processes and never holds up their renewal.
 */
const LOCKS = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 2000, maxStalledCount: 5 };

/** Faults that the same document would not meet on another machine. */
const MACHINE_FAULTS: ErrorCode[] = ["worker-failed", "not-found", "bad-model", "runtime-missing", "out-of-memory"];

/** How long the documents in hand get to finish when the worker is stopped. */
const GRACE_MS = 5000;

export interface WorkerOptions extends Pick<PoolOptions, "jobs" | "onWarning" | "onProgress"> {
  model?: readonly string[];
  signal: AbortSignal;
  onReady?: (line: string) => void;
}

/** Mines what is submitted for its weights until the signal stops it, and gives the number of documents. */
export async function serveQueue(url: string, options: WorkerOptions): Promise<number> {
  const { model, jobs, onWarning, onProgress } = options;
  const address = addressOf(url);
  const weights = await weightsOf(model);
  const pool = new Pool({ jobs, onWarning, onProgress });
  // BullMQ's workers need commands that wait out a broken connection.
  const { client, close } = await connect(address, { maxRetriesPerRequest: null });
  try {
    await pool.load(model);
    return await serve(client, address, pool, { id: randomUUID(), ...weights, jobs: pool.size }, options);
  } finally {
    close();
    await pool.close();
  }
}

async function serve(
  client: Redis,
  { shown }: Address,
  pool: Pool,
  member: Member,
  { model, signal, onReady, onWarning = () => {} }: WorkerOptions,
): Promise<number> {
  const { Worker, UnrecoverableError } = await queuePackages();
  const broken = new AbortController();
  let count = 0;

  async function mine({ data }: Job<JobData>): Promise<JobResult> {
    if (data?.format !== JOB_FORMAT || data.weights !== member.weights) {
      throw new UnrecoverableError(`a worker with ${member.label} refused a job that was meant for other weights`);
    }
    try {
      const mined = await pool.mine(data.document, { model, givenSpans: data.givenSpans });
      count++;
      return { mined };
    } catch (error) {
      if (!(error instanceof ArgmineError && MACHINE_FAULTS.includes(error.code))) return { failure: failureOf(error) };
      // The fault is this machine's. The job is left unanswered, so that its lock lapses and another takes it.
      broken.abort(error);
      return new Promise(() => {});
    }
  }

  const worker = new Worker(member.weights, mine, {
    connection: client,
    ...QUEUE_SETTINGS,
    // One document waits behind each that is being mined, so that no core waits for the network.
    concurrency: 2 * pool.size,
    ...LOCKS,
    runRetryDelay: 1000,
    removeOnComplete: { age: JOB_KEPT_SECONDS },
    removeOnFail: { age: JOB_KEPT_SECONDS },
  });
  let isWarned = false;
  const trouble = (error: unknown): void => {
    const refusal = refusalOf(shown, error);
    if (refusal) broken.abort(refusal);
    else if (!isWarned) onWarning(`${shown}: ${wordsOf(error)}. The worker goes on when Redis does.`);
    isWarned = true;
  };
  worker.on("error", trouble).on("completed", ({ id = "" }) => {
    isWarned = false;
    limitTraces(client, member.weights, [id]).catch(trouble);
  });
  const sign = (): unknown => client.status === "ready" && signRoll(client, member).catch(trouble);
  const signing = setInterval(sign, ROLL_CALL_MS);
  await sign();
  onReady?.(`Mining for ${shown} with ${member.label}; jobs: ${member.jobs}.`);

  await new Promise((resolve) => {
    for (const end of [signal, broken.signal]) end.aborted ? resolve(end) : end.addEventListener("abort", resolve);
  });
  clearInterval(signing);
  if (client.status === "ready") {
    const leaving = Promise.all([leaveRoll(client, member), worker.pause(broken.signal.aborted)]);
    await Promise.race([leaving.catch(() => {}), sleep(GRACE_MS, undefined, { ref: false })]);
  }
  unattended(worker.close(true));
  broken.signal.throwIfAborted();
  return count;
}
