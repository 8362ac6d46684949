import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Document } from "../document/document.ts";
import { reason } from "../errors.ts";
import type { MinerOptions } from "./miner.ts";
import { errorOf, type Reply, type Request } from "./pool-messages.ts";

/** By way of the package's root, since Node runs only the built file, whether this one is built or not. */
export const PROGRAM = new URL("../../dist/command/pool-child.js", import.meta.url);

/**
 * glibc would give a document's tensors back to the system, and fault them in again for the next. These are the limits
 * to which it raises itself in a program that frees large blocks. Other systems ignore them.
 */
export const MALLOC = { MALLOC_MMAP_THRESHOLD_: String(32 * 2 ** 20), MALLOC_TRIM_THRESHOLD_: String(64 * 2 ** 20) };

export class WorkerDied extends Error {}

export type Listeners = Pick<MinerOptions, "onWarning" | "onProgress">;

/** One child process, which is asked one thing at a time. While it has nothing to do, it keeps no program from ending. */
export class PoolWorker {
  readonly #child: ChildProcess;
  readonly #loaded = new Set<string>();
  #asking?: { resolve(reply: Reply): void; reject(error: Error): void };
  #death?: WorkerDied;

  constructor(threads: number, { onWarning, onProgress }: Listeners) {
    this.#child = fork(PROGRAM, [String(threads)], {
      env: { ...MALLOC, ...process.env },
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#child.on("message", (reply: Reply) => {
      if (reply.kind === "warning") onWarning?.(reply.message);
      else if (reply.kind === "download") onProgress?.(reply);
      else if (reply.kind === "failed") this.#asking?.reject(errorOf(reply.failure));
      else this.#asking?.resolve(reply);
    });
    this.#child.on("error", (error) => this.#died(reason(error)));
    this.#child.on("exit", (code, signal) => this.#died(signal ?? `exit code ${code}`));
  }

  get isAlive(): boolean {
    return !this.#death;
  }

  has(models: readonly string[]): boolean {
    return this.#loaded.has(JSON.stringify(models));
  }

  /** Gives the memory that the process then holds, in bytes. */
  async load({ models, given }: Request): Promise<number> {
    const { bytes } = await this.#ask<"loaded">({ models, given });
    this.#loaded.add(JSON.stringify(models));
    return bytes;
  }

  async mine(request: Request): Promise<Document> {
    return (await this.#ask<"mined">(request)).document;
  }

  /** A worker holds nothing worth saving, and one that is deep in a kernel would not hear a gentler word. */
  async kill(): Promise<void> {
    const { pid, exitCode, signalCode } = this.#child;
    this.#died("SIGKILL");
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    this.#child.ref();
    this.#child.kill("SIGKILL");
    await once(this.#child, "exit");
  }

  async #ask<Kind extends Reply["kind"]>(request: Request): Promise<Extract<Reply, { kind: Kind }>> {
    if (this.#death) throw this.#death;
    this.#child.ref();
    this.#child.channel?.ref();
    try {
      return (await new Promise<Reply>((resolve, reject) => {
        this.#asking = { resolve, reject };
        // A process that could not be started has no channel, and says so by its "error".
        if (this.#child.connected) this.#child.send(request);
      })) as Extract<Reply, { kind: Kind }>;
    } finally {
      this.#asking = undefined;
      if (this.isAlive) this.#child.unref();
      this.#child.channel?.unref();
    }
  }

  #died(how: string): void {
    this.#death ??= new WorkerDied(how);
    this.#asking?.reject(this.#death);
  }
}
