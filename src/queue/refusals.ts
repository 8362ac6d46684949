// What a Redis may refuse for good, as against being away for a while.
import type { Redis } from "ioredis";
import { ArgmineError, reason } from "../errors.ts";
import { PREFIX } from "./protocol.ts";

const REFUSALS: readonly { words: RegExp; why?: string; fix: string }[] = [
  {
    words: /^(?:CROSSSLOT|MOVED|CLUSTERDOWN)|cluster mode/,
    why: "it is a cluster",
    fix: "Give the address of a Redis that is not in cluster mode.",
  },
  {
    words: /NOPERM|ACL failure|user executing the script/,
    fix: `Give this user the rights "~${PREFIX}:* +@all -@dangerous".`,
  },
  { words: /^NOAUTH|^WRONGPASS|password/, fix: "Give its password in the address, or in ARGMINE_REDIS_PASSWORD." },
];

/** Writes each kind of value that the queue keeps, and leaves none. Its two keys would lie apart in a cluster. */
const REHEARSAL = `
  for _, call in ipairs({
    {"DEL"}, {"SET", 1}, {"HSET", 1, 1}, {"LPUSH", 1}, {"SADD", 1}, {"ZADD", 1, 1}, {"XADD", "*", 1, 1}, {"PEXPIRE", 1}
  }) do
    redis.call(call[1], KEYS[1], unpack(call, 2))
    redis.call("DEL", KEYS[1], KEYS[2])
  end`;

/** Meets a refusal before any text is sent, and before a run settles down to wait for workers. */
export async function rehearse(client: Redis): Promise<void> {
  await client.eval(REHEARSAL, 2, `${PREFIX}:rehearsal:1`, `${PREFIX}:rehearsal:2`);
  await client.time();
}

/** The error to stop with, if waiting would not mend this one. */
export function refusalOf(shown: string, error: unknown): ArgmineError | undefined {
  const refusal = REFUSALS.find(({ words }) => words.test(reason(error)));
  return refusal && unusable(shown, refusal.why ?? wordsOf(error), refusal.fix);
}

/** No cause is kept, as the client's errors hold the command that failed, password and all. */
export function unusable(shown: string, why: string, fix: string): ArgmineError {
  return new ArgmineError("queue-failed", { problem: `${shown}: Redis cannot be used (${why})`, fix, value: shown });
}

/** A host with several addresses fails with a code and no message. A server that is too old quotes what it was sent. */
export function wordsOf(error: unknown): string {
  const words = reason(error) || String((error as NodeJS.ErrnoException).code);
  return words
    .replace(/,? (?:with args beginning|script: [0-9a-f]{40}).*/s, "")
    .replace(/^NOAUTH.*/s, "it asks for a password");
}
