import { isIP } from "node:net";
import type { Redis, RedisOptions } from "ioredis";
import { ArgmineError } from "../errors.ts";
import { refusalOf, rehearse, unusable, wordsOf } from "./refusals.ts";

const CONNECT_MS = 10_000;
const RECONNECT_MS = 500;

/** A Redis that the user has named. */
export interface Address {
  /** Its URL without the user and the password, for messages. */
  shown: string;
  options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

/** Parsed here, since the client takes a missing host for this machine. No message quotes the URL: it may hold a password. */
export function addressOf(text: string): Address {
  const url = URL.parse(text.trim());
  const refusal = new ArgmineError("usage", {
    problem: "--queue is not the address of a Redis",
    fix: "Write it as redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT/DB, with signs in a password as %XX.",
  });
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.hostname || url.search || url.hash) throw refusal;
  if (url.port === "0" || !/^\/?\d{0,5}$/.test(url.pathname)) throw refusal;
  const decoded = (part: string): string | undefined => {
    try {
      return decodeURIComponent(part) || undefined;
    } catch {
      throw refusal;
    }
  };
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const options = {
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decoded(url.username),
    password: decoded(url.password) ?? (process.env.ARGMINE_REDIS_PASSWORD || undefined),
    // Node names the host to a TLS server (SNI) only when told to, and hosted services route by that name.
    ...(url.protocol === "rediss:" && { tls: isIP(host) ? {} : { servername: host } }),
  };
  return { shown: `${url.protocol}//${url.host}${url.pathname}`, options };
}

/** The optional packages. */
export async function queuePackages(): Promise<typeof import("bullmq") & { Redis: typeof Redis }> {
  try {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
    return { ...bullmq, Redis };
  } catch (cause) {
    const problem = "--queue needs the optional packages bullmq and ioredis, and they did not load";
    const fix = "Install argmine again without --omit=optional.";
    throw new ArgmineError("queue-failed", { problem, fix, cause });
  }
}

export interface Connection {
  client: Redis;
  /** Ends it at once, whether Redis is there or not. */
  close(): void;
}

/** Fails at once if Redis is absent or refuses. A connection that breaks later is made again, for as long as it takes. */
export async function connect({ shown, options }: Address, settings: RedisOptions): Promise<Connection> {
  const { Redis } = await queuePackages();
  let isClosed = false;
  const client = new Redis({
    ...options,
    ...settings,
    lazyConnect: true,
    // That check sends INFO, which a restricted user may not.
    enableReadyCheck: false,
    connectTimeout: CONNECT_MS,
    retryStrategy: () => (isClosed ? null : RECONNECT_MS),
  });
  // A BullMQ worker makes a second client to wait on. If Redis is away, it leaves that one printing errors for ever.
  const clients = [client];
  const duplicate = client.duplicate.bind(client);
  client.duplicate = ((override?: RedisOptions) => {
    const second = duplicate(override).on("error", () => {});
    clients.push(second);
    return second;
  }) as typeof duplicate;
  const close = (): void => {
    isClosed = true;
    for (const one of clients) one.disconnect();
  };
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      // This listener stays: without one, the client would print its later errors.
      client.on("error", reject);
      timer = setTimeout(reject, CONNECT_MS, "no answer");
      client
        .connect()
        .then(() => rehearse(client))
        .then(resolve, reject);
    });
    return { client, close };
  } catch (error) {
    close();
    throw refusalOf(shown, error) ?? unusable(shown, wordsOf(error), "Start it, or check the address.");
  } finally {
    clearTimeout(timer);
  }
}
