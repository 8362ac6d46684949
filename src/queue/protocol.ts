// What submitters and workers keep in Redis. Every key starts with `argmine:`.
import type { Redis } from "ioredis";
import type { Document } from "../document/document.ts";
import type { Failure } from "../miner/pool-messages.ts";
import { digestOf, modelFingerprint } from "../run/fingerprint.ts";
import { VERSION } from "../version.ts";

export const PREFIX = "argmine";
export const JOB_FORMAT = 1;

/** BullMQ's check of the version sends INFO, which a restricted user may not, and prints what it dislikes. */
export const QUEUE_SETTINGS = { prefix: PREFIX, skipVersionCheck: true };

/** A submitter removes each job whose result it takes. Redis drops those of one that never came back after this long. */
export const JOB_KEPT_SECONDS = 24 * 60 * 60;

const ROLL = `${PREFIX}:workers`;

/** A worker signs the roll this often, and is struck off when it has not for `ROLL_KEPT_MS`. */
export const ROLL_CALL_MS = 1000;
const ROLL_KEPT_MS = 10_000;

export interface JobData {
  format: number;
  weights: string;
  document: Document;
  givenSpans?: boolean;
}

export type JobResult = { mined: Document } | { failure: Failure };

export interface Member {
  id: string;
  weights: string;
  /** The models' names and the release, for people. */
  label: string;
  jobs: number;
}

/**
 * All that a result depends on besides its document: the models, and the release that runs them. It is also the name of
 * the queue, so that workers with different weights can share a Redis.
 */
export async function weightsOf(models: readonly string[] = []): Promise<Pick<Member, "weights" | "label">> {
  const weights = digestOf([JOB_FORMAT, VERSION, await modelFingerprint(models)]).slice(0, 16);
  return { weights, label: `${models.join("+") || "each genre's model"} on argmine ${VERSION} (weights ${weights})` };
}

/**
 * BullMQ copies each result into a stream of events, which it never trims to nothing. Nobody reads that stream, so it is
 * deleted. Both sides call this, so that no text outlives a job even if one of them dies.
 */
export async function limitTraces(client: Redis, weights: string, jobIds: readonly string[] = []): Promise<void> {
  const key = (name: string): string => `${PREFIX}:${weights}:${name}`;
  await Promise.all([client.del(key("events")), ...jobIds.map((id) => client.expire(key(id), JOB_KEPT_SECONDS))]);
}

export async function signRoll(client: Redis, member: Member): Promise<void> {
  const now = await timeOf(client);
  await client.zadd(ROLL, now + ROLL_KEPT_MS, JSON.stringify(member));
  await client.zremrangebyscore(ROLL, 0, now);
}

export async function leaveRoll(client: Redis, member: Member): Promise<void> {
  await client.zrem(ROLL, JSON.stringify(member));
}

export async function readRoll(client: Redis): Promise<Member[]> {
  return (await client.zrangebyscore(ROLL, await timeOf(client), "+inf")).map((member) => JSON.parse(member));
}

/** Redis's own clock, as the machines' clocks may differ. */
async function timeOf(client: Redis): Promise<number> {
  const [seconds, microseconds] = await client.time();
  return 1000 * Number(seconds) + Math.floor(Number(microseconds) / 1000);
}
