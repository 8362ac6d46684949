import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { bratFiles, TRIALS } from "../../test/corpus.ts";
import { run } from "../../test/in-process.ts";
import { scratch } from "../../test/scratch.ts";
import { BY_HEART, fixture, trainTiny } from "../../test/training.ts";
import { loadMiner } from "./miner.ts";

const train = TRIALS.slice(0, 2);
const [tea] = train;
const folder = mkdtempSync(join(tmpdir(), "argmine-"));
const [acc, ari, arc] = ["acc", "ari", "arc"].map((subtask) => join(folder, subtask));

beforeAll(async () => {
  for (const out of [acc, ari, arc])
    await trainTiny("mrc-gen", out, [...BY_HEART, `subtask=${basename(out)}`], { train });
});
afterAll(() => rmSync(folder, { recursive: true }));

const links = ({ relations }) => relations.map(({ from, type, to }) => `${from} ${type} ${to}`).sort();

it("joins the answers of several subtasks, in whatever order they are named", async () => {
  const mined = await (await loadMiner({ model: [arc, acc, ari] })).mine(tea, { givenSpans: true });
  expect(mined.components.map(({ type }) => type)).toEqual(["premise", "premise", "claim"]);
  expect(links(mined)).toEqual(["C1 support C3", "C2 attack C3"]);
  expect(mined.components[1]).toMatchObject({ path: ["C3", "C2"], generatedPath: ["C3", "C2"] });
  expect(mined.model.name).toBe("arc+acc+ari");
});

it("takes from the default model what the named ones do not give", async () => {
  const [miner, shipped] = [await loadMiner({ model: ari }), await loadMiner()];
  const mined = await miner.mine(tea, { givenSpans: true });
  expect(links(mined)).toEqual([
    expect.stringMatching(/^C1 (support|attack) C3$/),
    expect.stringMatching(/^C2 (support|attack) C3$/),
  ]);

  const text = readFileSync(new URL("../../examples/green-tea.txt", import.meta.url), "utf8");
  const typedSpans = async (one) =>
    (await one.mine(text)).components.map(({ start, end, type, confidence }) => [start, end, type, confidence]);
  expect(await typedSpans(miner)).toEqual(await typedSpans(shipped));
});

it("keeps the types that an ARIC model gave its links, when a model that could type them is named before it", async () => {
  const aric = scratch();
  const own = train.map((one) => ({ ...one, relations: one.relations.map((link) => ({ ...link, type: "backs" })) }));
  await trainTiny("mrc-gen", aric, BY_HEART, { train: own });
  const mined = await (await loadMiner({ model: ["biomed", aric] })).mine(tea, { givenSpans: true });
  expect(links(mined)).toEqual(["C1 backs C3", "C2 backs C3"]);
});

it("never saves predictions over the gold", async () => {
  const cwd = scratch(bratFiles(train));
  const { status, stderr } = await run(
    ["evaluate", "corpus", "--model", acc, "--given-spans", "--save", "corpus/tea.ann"],
    { cwd },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("also an input")]);
});

it("refuses a model that would answer nothing", async () => {
  await expect(loadMiner({ model: [acc, "biomed"] })).rejects.toMatchObject({ code: "usage", value: acc });
});

it("scores only the subtasks that the models were trained for, and ARC on the gold's links", async () => {
  const cwd = scratch(bratFiles(train));
  const { scores, analyses } = JSON.parse(
    (await run(["evaluate", "corpus", "--model", arc, "--model", acc, "--given-spans", "--json"], { cwd })).stdout,
  );
  expect(scores).toEqual({ ACC: expect.objectContaining({ f1: 100 }), ARC: expect.objectContaining({ f1: 100 }) });
  expect(analyses.paths).toBeDefined();
  expect(await run(["evaluate", "corpus", "--model", acc], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--given-spans"),
  });
});

it("counts the invalid answers of free decoding, and still answers for every component", async () => {
  const out = scratch();
  await trainTiny(
    "mrc-gen",
    out,
    ["epochs=1", "subtask=acc", "constrained=false", "learningRate=0", "headLearningRate=0"],
    { train: [tea] },
  );
  const mined = await (await loadMiner({ model: out })).mine(tea, { givenSpans: true });
  expect(mined.invalidAnswers).toBe(3);
  expect(mined.components.map(({ type }) => type)).toEqual(["premise", "premise", "premise"]);
});

it("stores an adapter without its backbone, and downloads that once", async () => {
  const hub = createServer(({ url }, response) => {
    const file = fixture(`tiny-bart/${basename(url)}`);
    if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${hub.address().port}`).stubEnv("ARGMINE_CACHE", scratch());
  const out = scratch();
  await trainTiny("mrc-gen", out, ["epochs=1", "loraRank=2"], { train }, "owner/tiny-bart");
  expect(existsSync(join(out, "frozen.safetensors"))).toBe(false);

  vi.stubEnv("ARGMINE_CACHE", scratch());
  const files = new Set();
  const first = await loadMiner({ model: out, onProgress: ({ file }) => files.add(file) });
  expect(files).toContain("model.safetensors");
  hub.closeAllConnections();
  await once(hub.close(), "close");
  const offline = await loadMiner({ model: out });
  expect(await offline.mine(tea, { givenSpans: true })).toEqual(await first.mine(tea, { givenSpans: true }));

  vi.stubEnv("ARGMINE_CACHE", scratch());
  await expect(loadMiner({ model: out })).rejects.toMatchObject({ code: "download-failed" });
});
