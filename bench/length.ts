// The time that a text takes, and one ten times as long, in a worker's processor time, and that worker's peak memory. Each
// text is abstracts joined as paragraphs. The long one is made of ten short ones, which are all timed, so both sides have
// the same words. The corpus is repeated if it is too short.
// Usage: npm run build && npx tsx bench/length.ts CORPUS [ROUNDS] [ABSTRACTS_IN_THE_SHORT_TEXT]...
import { fork } from "node:child_process";
import { once } from "node:events";
import { createDocument } from "../src/document/document.ts";
import { errorOf, type Reply } from "../src/miner/pool-messages.ts";
import { MALLOC, PROGRAM } from "../src/miner/pool-worker.ts";
import { documentsIn, MACHINE, spread } from "./side-by-side.ts";

/** Has the worker add to each reply what it has used so far. */
const METER = `const send = process.send.bind(process);
  process.send = (reply, ...rest) => send({ ...reply, usage: process.resourceUsage() }, ...rest);`;

const [path, rounds = "3", ...sizes] = process.argv.slice(2);
const abstracts = (await documentsIn(path)).map(({ text }) => text);
const worker = fork(PROGRAM, ["1"], {
  env: { ...MALLOC, ...process.env },
  execArgv: ["--import", `data:text/javascript,${encodeURIComponent(METER)}`],
});
let usage = await mine(abstracts[0]);

async function mine(text: string): Promise<NodeJS.ResourceUsage> {
  worker.send({ models: ["biomed"], document: createDocument("text", text) });
  const [reply] = (await once(worker, "message")) as [Reply & { usage: NodeJS.ResourceUsage }];
  if (reply.kind === "failed") throw errorOf(reply.failure);
  return reply.kind === "mined" ? reply.usage : Promise.reject(new Error(JSON.stringify(reply)));
}

async function cost(texts: string[]): Promise<number> {
  const before = usage;
  for (const text of texts) usage = await mine(text);
  return (usage.userCPUTime + usage.systemCPUTime - before.userCPUTime - before.systemCPUTime) / texts.length;
}

console.log(`${MACHINE}; ${rounds} rounds`);
for (const size of sizes.length > 0 ? sizes.map(Number) : [1, 5]) {
  const joined = (at: number): string =>
    Array.from({ length: size }, (_, index) => abstracts[(at * size + index) % abstracts.length]).join("\n\n");
  const short = Array.from({ length: 10 }, (_, at) => joined(at));
  const long = short.join("\n\n");
  const times: number[] = [];
  for (let round = 0; round < Number(rounds); round++) times.push((await cost([long])) / (await cost(short)));
  const peak = Math.round((usage.maxRSS * 1024) / 1e6);
  console.log(
    `${long.length} characters take ${spread(times)} times as long as a tenth of them; peak memory ${peak} MB`,
  );
}
worker.kill();
