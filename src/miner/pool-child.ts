// The program of a pool's worker. Its one argument is the number of threads that it may use.

import { unannotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { limitThreads } from "../tensor/runtime.ts";
import { keepHeapSmall } from "./heap.ts";
import type { MinerOptions } from "./miner.ts";
import { failureOf, type Reply, type Request } from "./pool-messages.ts";

// The channel closes however the parent dies, even by SIGKILL.
const orphaned = (): never => process.exit(1);
if (!process.connected) orphaned();
process.on("disconnect", orphaned);
// Ctrl-C reaches every process of the terminal, and it is for the parent to say what follows.
process.on("SIGINT", () => {});

limitThreads(Number(process.argv[2]));

type Work = (document: Document, request: Request) => Promise<Document>;
const loaded = new Map<string, Work>();

process.on("message", (request: Request) => {
  answer(request).then(send, (error) => send({ kind: "failed", failure: failureOf(error) }));
});

async function answer(request: Request): Promise<Reply> {
  const { models, document, given } = request;
  const key = JSON.stringify([models, given !== undefined]);
  const work = loaded.get(key) ?? (await load(request));
  loaded.set(key, work);
  if (!document) return { kind: "loaded", bytes: process.memoryUsage.rss() };
  return { kind: "mined", document: await work(document, request) };
}

async function load({ models, given }: Request): Promise<Work> {
  const onWarning = (message: string): void => send({ kind: "warning", message });
  const work = await (given ? forScoring : forMining)({ model: models, onWarning, onProgress: send });
  keepHeapSmall();
  return work;
}

async function forMining(options: MinerOptions): Promise<Work> {
  // Imported here, so that a broken installation is reported in words, and not by an exit code.
  const miner = await (await import("./miner.ts")).loadMiner(options);
  return (document, { givenSpans }) => miner.mine(document, { givenSpans });
}

async function forScoring(options: MinerOptions): Promise<Work> {
  const [{ loadModels }, { assemble }] = await Promise.all([import("./miner.ts"), import("../methods/assembly.ts")]);
  const models = (await loadModels(options)).map(({ predictor }) => predictor);
  return async (document, { given = "text" }) => ({
    ...unannotated(document),
    ...(await assemble(models, document, given)),
  });
}

function send(reply: Reply): void {
  process.send?.(reply, undefined, undefined, (error) => error && orphaned());
}
