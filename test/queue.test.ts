import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { JOB_FORMAT, PREFIX, weightsOf } from "../src/queue/protocol.ts";
import { argmine } from "./command.ts";
import { childrenOf, hasEnded, poisoning, startArgmine, started, trial, until } from "./processes.ts";
import { scratch } from "./scratch.ts";

const PASSWORD = "open-sesame";

/** A Redis of the test's own, which keeps nothing when it is restarted. */
async function ownRedis() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const settings = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD];
  const client = new Redis({ host: "127.0.0.1", port, password: PASSWORD, retryStrategy: () => 50 });
  client.on("error", () => {});
  onTestFinished(() => client.disconnect());
  let server: ReturnType<typeof started>;
  const start = async () => {
    server = started("redis-server", settings, { cwd: scratch() });
    await Promise.race([until(() => client.status === "ready"), server.status]);
  };
  const kill = async () => {
    server.child.kill("SIGKILL");
    await until(() => client.status !== "ready");
  };
  await start();
  const queue = new Queue((await weightsOf()).weights, { connection: client, prefix: PREFIX }).on("error", () => {});
  return { url: `redis://:${PASSWORD}@127.0.0.1:${port}`, client, queue, start, kill };
}

test("with a worker killed, Redis restarted and the submitter killed and resumed, the output is a local run's", async () => {
  const texts = Array.from({ length: 110 }, (_, n) => (n === 100 ? "POISON" : trial(n)));
  const cwd = scratch({ "in.csv": `Title,Abstract\n${texts.map((text, n) => `Trial ${n},${text}\n`).join("")}` });
  const options = { cwd, env: { ...process.env, NODE_OPTIONS: poisoning() } };
  const journal = join(cwd, ".out.jsonl.journal");
  const done = () => (existsSync(journal) ? readFileSync(journal, "utf8").split("\n").length - 2 : 0);
  const { url, client, queue, ...redis } = await ownRedis();
  const startWorker = () => startArgmine(["worker", "--queue", url, "--jobs", "1"], options);
  const submit = ["mine", "in.csv", "--out", "out.jsonl", "--queue", url];

  // The first worker's miner is frozen, so it dies with jobs in hand and the submitter has had to hold back.
  const doomed = startWorker();
  await until(() => doomed.stderr.includes("Mining for"));
  const [miner] = childrenOf(doomed.child.pid);
  process.kill(miner, "SIGSTOP");
  onTestFinished(() => void (hasEnded(miner) || process.kill(miner, "SIGKILL")));
  const first = startArgmine(submit, options);
  await until(async () => (await queue.getActiveCount()) === 2 && (await queue.getWaitingCount()) === 46);
  doomed.child.kill("SIGKILL");
  const worker = startWorker();
  // The others are finished while the lost jobs' locks still hold, and the run has them all once those lapse.
  await until(() => done() > 0);

  await redis.kill();
  await until(() => first.stderr.includes("goes on when Redis does"));
  const before = done();
  await redis.start();
  await until(() => done() > before);
  first.child.kill("SIGKILL");
  await first.status;

  const resumed = startArgmine([...submit, "--resume"], options);
  expect(await resumed.status).toBe(1);
  expect(resumed.stderr).toMatch(/in-101: could not be mined \(3 workers died.*110 read, 109 mined/s);
  const lines = readFileSync(join(cwd, "out.jsonl"), "utf8").split("\n");
  const local = argmine(["mine", "in.csv", "--format", "jsonl", "--jobs", "1"], { cwd }).stdout.split("\n");
  expect(JSON.parse(lines[100]).flags).toEqual(["failed"]);
  expect(lines.toSpliced(100, 1)).toEqual(local.toSpliced(100, 1));
  expect(await client.keys("*:job-*")).toEqual([]);

  const { id } = await queue.add("mine", { format: JOB_FORMAT, weights: "other", document: { text: trial(0) } });
  expect(await until(async () => (await queue.getJob(id)).failedReason)).toMatch(/refused.*other weights/);
  worker.child.kill("SIGTERM");
  expect(await worker.status).toBe(0);
  expect([doomed, first, worker, resumed].map(({ stderr }) => stderr).join()).not.toContain(PASSWORD);
});

test("a wrong password and an absent Redis each get one line, without the password", async () => {
  const { url, kill } = await ownRedis();
  const said = (args) => {
    const { status, stderr } = argmine(args, { input: trial(0) });
    expect(stderr).not.toContain(PASSWORD);
    return `${status} ${stderr}`;
  };
  expect(said(["worker", "--queue", url.replace("@", "2@")])).toMatch(/^1 error: redis:.*WRONGPASS.*\n$/);
  expect(said(["mine", "-", `--queu=${url}`])).toMatch(/^2 error: unknown option.*\n$/);
  await kill();
  expect(said(["mine", "-", "--queue", url])).toMatch(/^1 error: redis:.*ECONNREFUSED.*Start it.*\n$/);
});
