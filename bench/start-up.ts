// The time from start to the result of one abstract, beside that of loading ONNX Runtime and doing nothing.
// Usage: npm run build && npx tsx bench/start-up.ts [FILE] [ROUNDS]
import { resolve } from "node:path";
import { BIN, beside, MACHINE, node, ratios, seconds, spread } from "./side-by-side.ts";

const [file = beside("../examples/green-tea.txt"), rounds = "11"] = process.argv.slice(2);
const [ours, bare]: number[][] = [[], []];
for (let round = 0; round < Number(rounds); round++) {
  ours.push(await seconds(() => node([BIN, "mine", resolve(file)])));
  bare.push(await seconds(() => node(["-e", "require('onnxruntime-node')"])));
}
console.log(`${MACHINE}; ${rounds} rounds`);
console.log(`argmine mine: ${spread(ours)} s; require('onnxruntime-node'): ${spread(bare)} s`);
console.log(`in times that: ${spread(ratios(ours, bare))}; the aim is at most 8`);
