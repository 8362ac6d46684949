import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { getRequestListener } from "@hono/node-server";
import { ArgmineError, reason, type Warn } from "../errors.ts";
import { Pool, type PoolOptions } from "../miner/pool.ts";
import { createApp } from "./app.ts";
import { isLoopback } from "./guard.ts";
import { Imports } from "./imports/imports.ts";
import { OfferedModels } from "./models.ts";
import { Workspace } from "./workspace/workspace.ts";

/** How long requests under way may take once the server is told to stop. */
const GRACE_MS = 5000;
const KEEP_ALIVE_MS = 75_000;

export interface ServerOptions extends Pick<PoolOptions, "jobs" | "maxWaiting" | "onProgress"> {
  host: string;
  /** 0 takes any that is free. */
  port: number;
  workspace: string;
  /** Shipped names or folders. By default, the shipped models that need no download. */
  models?: readonly string[];
  token?: string;
  onWarning: Warn;
}

export interface RunningServer {
  /** Without a slash at its end. */
  url: string;
  workspace: string;
  /** Takes no more requests, and resolves once those under way are answered, edits are saved and workers have ended. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, token, onWarning: warn } = options;
  checkToken(host, token);
  const workspace = new Workspace(options.workspace);
  const pool = new Pool(options);
  try {
    const models = await OfferedModels.open(options.models ?? [], pool);
    const imports = new Imports(workspace, models);
    await imports.tidy();
    const app = createApp({ token, models, workspace, imports, warn });
    const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    // With Node's five seconds, a client that pauses is often sending just as its connection is closed.
    server.keepAliveTimeout = KEEP_ALIVE_MS;
    // Node would cut any request after five minutes. `limitedBody` ends only one that has stalled.
    server.requestTimeout = 0;
    await once(server.listen(port, host), "listening").catch((cause) => Promise.reject(cannotListen(options, cause)));
    // The first list reads every file, so it starts before the page asks.
    workspace.list().then(
      ({ damaged }) => damaged.length > 0 && warn(countedLine(damaged)),
      (error) => warn(error.message),
    );
    const close = async (): Promise<void> => {
      await Promise.all([drain(server), imports.interrupt()]);
      await Promise.all([imports.interrupt(), pool.close()]);
      await workspace.settled();
    };
    return { url: urlOf(host, (server.address() as AddressInfo).port), workspace: workspace.folder, close };
  } catch (error) {
    await pool.close();
    throw error;
  }
}

function checkToken(host: string, token: string | undefined): void {
  if (token === undefined && !isLoopback(host)) {
    const problem = `--host ${host} would let others reach the workspace, so it needs a token`;
    throw new ArgmineError("usage", { problem, fix: "Set ARGMINE_TOKEN, or give --token.", value: host });
  }
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    const fix = "Use a long random word of ASCII letters and digits.";
    throw new ArgmineError("usage", { problem: "the token is empty, or has a character that a header cannot", fix });
  }
}

async function drain(server: Server): Promise<void> {
  // A connection that is kept alive after its last answer would hold the server open.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const limit = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(limit);
}

function countedLine([first, ...others]: string[]): string {
  return others.length > 0 ? `${first} ${others.length} more of the workspace's files cannot be read.` : first;
}

function urlOf(host: string, port: number): string {
  const name = ["0.0.0.0", "::"].includes(host) ? hostname() : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

function cannotListen({ host, port }: ServerOptions, cause: NodeJS.ErrnoException): ArgmineError {
  if (cause.code === "EADDRINUSE") {
    const fix = `If argmine is already serving there, open ${urlOf(host, port)}. Otherwise give another --port.`;
    return new ArgmineError("usage", { problem: `port ${port} is in use`, fix, value: port, cause });
  }
  const fix = "Give --host an address of this machine, and --port a number from 1024 up.";
  return new ArgmineError("usage", { problem: `cannot listen on ${host}:${port} (${reason(cause)})`, fix, cause });
}
