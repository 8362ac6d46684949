import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { childrenOf, poisoning, trial, until } from "../../test/processes.ts";
import { createDocument } from "../document/document.ts";
import { loadMiner, mineDocuments } from "../index.ts";
import { Pool } from "./pool.ts";

const miner = await loadMiner();
const example = readFileSync(new URL("../../examples/green-tea.txt", import.meta.url), "utf8");
const DOCUMENTS = [example, trial(1), "", trial(2)].map((text, n) => createDocument(`text-${n + 1}`, text));

test("results are those of one process, in order, and a document that kills its workers costs only itself", async () => {
  vi.stubEnv("NODE_OPTIONS", poisoning());
  onTestFinished(() => vi.unstubAllEnvs());
  const [mined, said] = [[], []];
  const options = { jobs: 2, onError: ({ message }) => said.push(message), onWarning: (line) => said.push(line) };
  for await (const document of mineDocuments([...DOCUMENTS, "POISON", trial(3)], options)) mined.push(document);

  for (const [n, document] of DOCUMENTS.entries())
    expect(JSON.stringify(mined[n])).toBe(JSON.stringify(await miner.mine(document)));
  expect(mined.slice(4)).toMatchObject([
    { id: "text-5", flags: ["failed"] },
    { id: "text-6", relations: [{ type: "support" }] },
  ]);
  expect(said).toEqual([
    expect.stringMatching(/^a worker died \(SIGKILL\)/),
    expect.stringMatching(/^text-5: could not be mined \(3 workers died of it/),
  ]);
  expect(childrenOf(process.pid)).toEqual([]);
});

test("a pool refuses what it has no room for, forgets what is given up, and outlives a model that is not there", async () => {
  const pool = new Pool({ jobs: 1, threads: 16, maxWaiting: 1 });
  onTestFinished(() => pool.close());
  await expect(pool.load("absent")).rejects.toMatchObject({ name: "ArgmineError", code: "not-found" });
  const stop = new AbortController();
  const [kept, givenUp] = [pool.mine(DOCUMENTS[0]), pool.mine(DOCUMENTS[3], { signal: stop.signal })];
  await expect(pool.mine(DOCUMENTS[1])).rejects.toMatchObject({ code: "busy" });
  stop.abort();
  await expect(givenUp).rejects.toMatchObject({ name: "AbortError" });
  expect([await kept, pool.pending]).toEqual([await miner.mine(DOCUMENTS[0]), 0]);
});

test("an abort ends an endless stream and its workers", async () => {
  const stop = new AbortController();
  function* endless() {
    for (let n = 0; ; n++) yield trial(n);
  }
  const mined = mineDocuments(endless(), { jobs: 1, signal: stop.signal });
  expect((await mined.next()).value.id).toBe("text-1");
  stop.abort();
  await until(() => childrenOf(process.pid).length === 0);
  await expect(mined.next()).rejects.toMatchObject({ name: "AbortError" });
});
