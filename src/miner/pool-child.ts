// The program of a pool's worker. Its one argument is the number of threads that it may use.

import { limitThreads } from "../tensor/runtime.ts";
import { keepHeapSmall } from "./heap.ts";
import type { Miner } from "./miner.ts";
import { failureOf, type Reply, type Request } from "./pool-messages.ts";

// The channel closes however the parent dies, even by SIGKILL.
const orphaned = (): never => process.exit(1);
if (!process.connected) orphaned();
process.on("disconnect", orphaned);
// Ctrl-C reaches every process of the terminal, and it is for the parent to say what follows.
process.on("SIGINT", () => {});

limitThreads(Number(process.argv[2]));
const miners = new Map<string, Miner>();

process.on("message", (request: Request) => {
  answer(request).then(send, (error) => send({ kind: "failed", failure: failureOf(error) }));
});

async function answer({ models, document, givenSpans }: Request): Promise<Reply> {
  const key = JSON.stringify(models);
  const miner = miners.get(key) ?? (await load(models));
  miners.set(key, miner);
  if (!document) return { kind: "loaded", bytes: process.memoryUsage.rss() };
  return { kind: "mined", document: await miner.mine(document, { givenSpans }) };
}

async function load(model: readonly string[]): Promise<Miner> {
  // Imported here, so that a broken installation is reported in words, and not by an exit code.
  const { loadMiner } = await import("./miner.ts");
  const miner = await loadMiner({
    model,
    onWarning: (message) => send({ kind: "warning", message }),
    onProgress: send,
  });
  keepHeapSmall();
  return miner;
}

function send(reply: Reply): void {
  process.send?.(reply, undefined, undefined, (error) => error && orphaned());
}
