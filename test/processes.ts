import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { BIN } from "./command.ts";
import { scratch } from "./scratch.ts";

/** Short, so that many are mined in a moment, and each with its own result. */
export function trial(n: number): string {
  return `Pain scores fell by ${n}% with tea and not with placebo (p = 0.01). Tea is an effective treatment for pain.`;
}

/** Records for standard input, by which a test says how far a run can get. Nothing is read until 64 kB have come. */
export function records(texts: string[]): string[] {
  return texts.map((text, n) => {
    const keywords = n === 0 ? `KW  - ${"tea ".repeat(20_000)}\n` : "";
    return `TY  - JOUR\nTI  - Trial ${n}\n${keywords}AB  - ${text}\nER  - \n`;
  });
}

/** How many documents the journal of `out.jsonl` holds. */
export function journalled(folder: string): number {
  const path = join(folder, ".out.jsonl.journal");
  return existsSync(path) ? (readFileSync(path, "utf8").match(/^\{"n":/gm)?.length ?? 0) : 0;
}

/** Starts a program, which ends with the test at the latest. */
export function started(program: string, args: string[], options = {}) {
  const child = spawn(program, args, { ...options, stdio: ["pipe", "ignore", "pipe"] });
  const running = { child, stderr: "", status: once(child, "close").then(([code, signal]) => code ?? signal) };
  child.stderr.on("data", (chunk) => {
    running.stderr += chunk;
  });
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await running.status;
  });
  return running;
}

export function startArgmine(args: string[], options = {}) {
  return started(process.execPath, [BIN, ...args], options);
}

/** The limit only ends a hang. */
export function until<T>(condition: () => T | Promise<T>) {
  return vi.waitUntil(condition, { timeout: 200_000, interval: 50 });
}

/** The ids of a process's children. */
export function childrenOf(pid: number): number[] {
  return (spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g) ?? []).map(Number);
}

/** An orphan that has ended may never be reaped in a container. */
export function hasEnded(pid: number): boolean {
  return /^\s*(?:Z|$)/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

/** NODE_OPTIONS with which a pool's worker dies of a text that says POISON, as it would of a lack of memory. */
export function poisoning(): string {
  const script = `
    const { emit } = process;
    process.emit = function (event, message, ...rest) {
      if (event === "message" && message.document?.text.includes("POISON")) process.kill(process.pid, "SIGKILL");
      return emit.call(this, event, message, ...rest);
    };`;
  return `--import=${pathToFileURL(join(scratch({ "poison.mjs": script }), "poison.mjs"))}`;
}
