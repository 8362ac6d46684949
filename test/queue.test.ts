import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { JOB_FORMAT, PREFIX, signRoll, weightsOf } from "../src/queue/protocol.ts";
import { addressOf, connect } from "../src/queue/redis.ts";
import { throughQueue } from "../src/queue/submitter.ts";
import { argmine } from "./command.ts";
import {
  childrenOf,
  hasEnded,
  journalled,
  poisoning,
  records,
  startArgmine,
  started,
  trial,
  until,
} from "./processes.ts";
import { scratch } from "./scratch.ts";

const PASSWORD = "open-sesame";
const RIGHTS = ["~argmine:*", "+@all", "-@dangerous"];

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A Redis of the test's own, which keeps nothing when it is restarted. */
async function ownRedis(...more) {
  const port = await freePort();
  const settings = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD, ...more];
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
  const all = records(Array.from({ length: 70 }, (_, n) => (n === 65 ? "POISON" : trial(n))));
  const cwd = scratch();
  const options = { cwd, env: { ...process.env, NODE_OPTIONS: poisoning() } };
  const { client, queue, ...redis } = await ownRedis("--user", "ann", "on", `>${PASSWORD}`, ...RIGHTS);
  const url = redis.url.replace("//", "//ann");
  const startWorker = () => startArgmine(["worker", "--queue", url, "--jobs", "1"], options);
  const submit = ["mine", "-", "--out", "out.jsonl", "--queue", url];

  // The first worker's miner is frozen, so it dies with jobs in hand and the submitter has had to hold back.
  const doomed = startWorker();
  await until(() => doomed.stderr.includes("Mining for"));
  const [miner] = childrenOf(doomed.child.pid);
  process.kill(miner, "SIGSTOP");
  onTestFinished(() => void (hasEnded(miner) || process.kill(miner, "SIGKILL")));
  const first = startArgmine(submit, options);
  first.child.stdin.write(all.slice(0, 55).join(""));
  await until(async () => (await queue.getActiveCount()) === 2 && (await queue.getWaitingCount()) === 46);
  const sent = (await client.keys("*:job-*")).find((key) => !key.endsWith(":lock"));
  await until(async () => (await client.ttl(sent)) > 0);
  doomed.child.kill("SIGKILL");
  const worker = startWorker();
  // The others are finished while the lost jobs' locks still hold, and the run has them all once those lapse.
  await until(() => journalled(cwd) >= 54);

  await redis.kill();
  await until(() => first.stderr.includes("goes on when Redis does"));
  first.child.stdin.write(all.slice(55, 62).join(""));
  await redis.start();
  await until(() => journalled(cwd) >= 58);
  first.child.kill("SIGKILL");
  await first.status;

  const resumed = startArgmine([...submit, "--resume"], options);
  const input = all.join("");
  resumed.child.stdin.end(input);
  expect(await resumed.status).toBe(1);
  expect(resumed.stderr).toMatch(/stdin-66: could not be mined \(3 workers died.*70 read, 69 mined/s);
  const lines = readFileSync(join(cwd, "out.jsonl"), "utf8").split("\n");
  const local = argmine(["mine", "-", "--format", "jsonl", "--jobs", "1"], { input }).stdout.split("\n");
  expect(JSON.parse(lines[65]).flags).toEqual(["failed"]);
  expect(lines.toSpliced(65, 1)).toEqual(local.toSpliced(65, 1));
  expect(await client.keys("*:job-*")).toEqual([]);
  await client.config("SET", "rdbcompression", "no");
  for (const key of await client.keys("*")) expect(`${key} ${await client.dump(key)}`).not.toContain("placebo");

  const { id } = await queue.add("mine", { format: JOB_FORMAT, weights: "other", document: { text: trial(0) } });
  expect(await until(async () => (await queue.getJob(id)).failedReason)).toMatch(/refused.*other weights/);
  await redis.kill();
  worker.child.kill("SIGTERM");
  expect([await worker.status, worker.stderr]).toEqual([0, expect.stringMatching(/\nStopped, with \d+ mined.\n$/)]);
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

const connecting = (url) => connect(addressOf(url), { maxRetriesPerRequest: null });

test("a cluster is refused at once", async () => {
  const { url, client } = await ownRedis("--cluster-enabled", "yes", "--cluster-port", String(await freePort()));
  await client.cluster("ADDSLOTSRANGE", 0, 16383);
  for (const path of ["", "/2"]) await expect(connecting(url + path)).rejects.toThrow("(it is a cluster)");
});

test("a user who lacks a right is told which are needed, at the start or in the middle of a run", async () => {
  const { url, client } = await ownRedis();
  const asAnn = url.replace("//", "//ann");
  const grant = (...rights) => client.acl("SETUSER", "ann", "reset", "on", `>${PASSWORD}`, ...RIGHTS, ...rights);
  for (const lack of [["-@scripting"], ["-@stream"], ["-@write"], ["-time"], ["resetkeys", "~other:*"]]) {
    await grant(...lack);
    await expect(connecting(asAnn)).rejects.toThrow(RIGHTS.join(" "));
  }
  await grant("-hgetall");
  await signRoll(client, { id: "one", jobs: 1, ...(await weightsOf()) });
  const work = await throughQueue(asAnn, { onWarning: expect.unreachable })(false);
  await expect(work.mine({ text: trial(0) })).rejects.toThrow(RIGHTS.join(" "));
  await grant();
  await work.close();
  expect(await client.keys("*:job-*")).toEqual([]);
});

test("rediss:// names its host to the server", async () => {
  const names = [];
  const SNICallback = (name, done) => done(new Error(`${names.push(name)}`));
  const server = createTlsServer({ SNICallback }).listen(0, "localhost");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await expect(connecting(`rediss://localhost:${server.address().port}`)).rejects.toThrow("Redis cannot be used");
  expect(names).toEqual(["localhost"]);
});
