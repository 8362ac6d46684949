// 50 clients post abstracts for a minute to a server that this starts. Every request must be answered or refused, and
// the memory of the server and its workers must stay level. It needs a build, and ps.
//   npx tsx bench/load.ts PATH [SECONDS]      PATH holds texts in any format that argmine reads
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { readDocuments } from "../src/index.ts";

const CLIENTS = 50;
const SAMPLES = 6;
/** Memory is level if the last third of the run has no more than this many times that of the middle third. */
const GROWTH = 1.1;
const BIN = fileURLToPath(new URL("../bin/argmine.js", import.meta.url));

const [path, seconds = "60"] = process.argv.slice(2);
if (!path) throw new Error("Give the path of some abstracts.");
const texts: string[] = [];
for await (const { text } of readDocuments(path)) texts.push(text);

const workspace = await mkdtemp(join(tmpdir(), "argmine-load-"));
const args = [BIN, "serve", "--port", "0", "--no-open", "--model", "biomed", "--workspace", workspace];
const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
const url = String((await once(server.stdout, "data"))[0]).trim();

/** For each route and outcome, how many milliseconds each request took. */
const times = new Map<string, number[]>();
const end = Date.now() + 1000 * Number(seconds);
let sent = 0;

/** Gives the milliseconds that the server asks the client to wait. */
async function ask(route: string, text?: string): Promise<number> {
  const start = performance.now();
  const body = text === undefined ? {} : { method: "POST", body: JSON.stringify({ text }) };
  let [outcome, wait] = ["unanswered", 1000];
  try {
    const response = await fetch(url + route, { ...body, signal: AbortSignal.timeout(120_000) });
    const answer = (await response.json()) as { text?: string };
    outcome = response.ok && answer.text !== text ? "another's answer" : String(response.status);
    wait = 1000 * Number(response.headers.get("Retry-After"));
  } catch (error) {
    console.error(error);
  }
  const key = `${route} ${outcome}`;
  times
    .set(key, times.get(key) ?? [])
    .get(key)
    ?.push(performance.now() - start);
  return wait;
}

async function client(): Promise<void> {
  while (Date.now() < end) await sleep(await ask("api/mine", texts[sent++ % texts.length]));
}

async function prober(): Promise<void> {
  while (Date.now() < end) await Promise.all([ask("api/health"), sleep(200)]);
}

/** Resident memory in MB, at even steps through the run. */
async function memory(): Promise<{ server: number; workers: number }[]> {
  const samples = [];
  while (samples.length < SAMPLES) {
    await sleep((1000 * Number(seconds)) / SAMPLES);
    const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
    const rows = table.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
    const held = (column: number): number =>
      Math.round(rows.reduce((sum, row) => sum + (row[column] === server.pid ? row[2] : 0), 0) / 1024);
    samples.push({ server: held(0), workers: held(1) });
  }
  return samples;
}

const [samples] = await Promise.all([memory(), prober(), ...Array.from({ length: CLIENTS }, client)]);
server.kill("SIGTERM");
await once(server, "exit");
await rm(workspace, { recursive: true });

const rows = [...times].map(([request, all]) => {
  const at = (share: number): number => Math.round(all.sort((a, b) => a - b)[Math.floor(share * (all.length - 1))]);
  return { request, count: all.length, "median ms": at(0.5), "99% ms": at(0.99), "longest ms": at(1) };
});
console.table(rows);
console.table(samples);
const peak = (from: number): number =>
  Math.max(...samples.slice(from, from + SAMPLES / 3).map(({ server, workers }) => server + workers));
const isLevel = peak((2 * SAMPLES) / 3) <= GROWTH * peak(SAMPLES / 3);
const areAnswered = rows.every(({ request }) => /(?:200|mine 503)$/.test(request));
console.log(`Every request answered or refused: ${areAnswered}. Memory level: ${isLevel}.`);
process.exitCode = areAnswered && isLevel ? 0 : 1;
