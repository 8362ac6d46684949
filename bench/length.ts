// The time that a text takes, and one ten times as long, in processor time on one thread. Each text is abstracts joined
// as paragraphs. The long one is made of ten short ones, which are all timed, so both sides have the same words.
// Usage: npx tsx bench/length.ts CORPUS [ROUNDS] [ABSTRACTS_IN_THE_SHORT_TEXT]...
import { loadMiner } from "../src/miner/miner.ts";
import { limitThreads } from "../src/tensor/runtime.ts";
import { documentsIn, MACHINE, spread } from "./side-by-side.ts";

const [path, rounds = "3", ...sizes] = process.argv.slice(2);
const abstracts = (await documentsIn(path)).map(({ text }) => text);
limitThreads(1);
const miner = await loadMiner();
await miner.mine(abstracts[0]);

async function cost(texts: string[]): Promise<number> {
  const before = process.cpuUsage();
  for (const text of texts) await miner.mine(text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / texts.length;
}

console.log(`${MACHINE}; ${rounds} rounds`);
for (const size of sizes.length > 0 ? sizes.map(Number) : [1, 5]) {
  const short = Array.from({ length: 10 }, (_, at) => abstracts.slice(at * size, (at + 1) * size).join("\n\n"));
  const long = short.join("\n\n");
  const times: number[] = [];
  for (let round = 0; round < Number(rounds); round++) times.push((await cost([long])) / (await cost(short)));
  const peak = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  console.log(
    `${long.length} characters take ${spread(times)} times as long as a tenth of them; peak memory ${peak} MB`,
  );
}
