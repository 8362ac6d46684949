// What the timed benchmarks share. Each round times every side once, so that a slow minute slows them all.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Document } from "../src/document/document.ts";
import { readDocuments } from "../src/run/documents.ts";

export const CORES = availableParallelism();
export const MACHINE = `${cpus()[0].model.trim()}, ${CORES} cores, Node ${process.versions.node}`;
export const BIN = beside("../bin/argmine.js");

export function beside(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export async function documentsIn(path: string): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const document of readDocuments(path)) documents.push(document);
  return documents;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs Node to its end. `watch` is given the process's id. */
export async function node(args: string[], watch?: (pid: number) => void): Promise<void> {
  const env = { ...process.env, ORT_DISABLE_TELEMETRY: "1" };
  const child = spawn(process.execPath, args, { cwd: beside(".."), env, stdio: ["ignore", "ignore", "pipe"] });
  if (child.pid) watch?.(child.pid);
  const [said, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  if (code !== 0) throw new Error(`node ${args.join(" ")} failed: ${said.join("")}`);
}

/** The median, with the least and the most. */
export function spread(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const median = (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
  const shown = (value: number): number => Number(value.toPrecision(3));
  return `${shown(median)} (${shown(sorted[0])} to ${shown(sorted[sorted.length - 1])})`;
}

/** Of two sides' figures, round by round. */
export function ratios(ours: number[], theirs: number[]): number[] {
  return ours.map((value, round) => value / theirs[round]);
}

export interface Peer {
  ask<Answer>(question: unknown): Promise<Answer>;
  close(): void;
}

/** A program that stays loaded between rounds, and answers each line of JSON with one. */
export function peer(program: string, args: string[]): Peer {
  const child = spawn(program, args, { cwd: beside(".."), stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(question) {
      child.stdin.write(`${JSON.stringify(question)}\n`);
      const { done, value } = await lines.next();
      if (done) throw new Error(`${program} ${args.join(" ")} ended without an answer`);
      return JSON.parse(value);
    },
    close: () => void child.stdin.end(),
  };
}
