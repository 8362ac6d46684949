import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { loadBackbone, loadPinnedBackbone } from "./backbone.ts";
import { cacheFolder, HubRepository } from "./hub.ts";

const fixture = (name) => fs.readFileSync(new URL(`../../test/fixtures/tiny-bert/${name}`, import.meta.url));
const WEIGHTS = "model.safetensors";
const sha256 = createHash("sha256").update(fixture(WEIGHTS)).digest("hex");
const commit = "c0ffee00".repeat(5);
const pin = { name: "lab/tiny", sha256, commit };
const HASTY = { pauseSeconds: 0 };

let cache = "";
/** What the hub answers for each file name: its contents, or a handler. */
let files: Record<string, unknown> = {};
let requests = [];
const servers = [];

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

async function goOffline() {
  for (const server of servers.splice(0)) {
    server.close().closeAllConnections();
    await once(server, "close");
  }
}

const cached = () =>
  fs
    .readdirSync(cache, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "commit")
    .map((entry) => entry.name)
    .sort();
const failure = (code, words) => ({ code, message: expect.stringMatching(words) });
const halfOfWeights = (response, then) =>
  response.writeHead(200, { "content-length": 2000 }).write(fixture(WEIGHTS).subarray(0, 1000), then);

beforeEach(async () => {
  cache = fs.mkdtempSync(join(tmpdir(), "argmine-"));
  files = Object.fromEntries(["config.json", "tokenizer.json", WEIGHTS].map((name) => [name, fixture(name)]));
  requests = [];
  const endpoint = await serve((request, response) => {
    if (request.method === "HEAD") return response.writeHead(302, { location: "/", "x-repo-commit": commit }).end();
    requests.push(request);
    const answer = files[basename(request.url)];
    if (typeof answer === "function") answer(response);
    else if (answer === undefined) response.writeHead(404).end();
    else response.end(answer);
  });
  vi.stubEnv("HF_ENDPOINT", `${endpoint}/`);
  vi.stubEnv("HF_TOKEN", "");
  vi.stubEnv("ARGMINE_CACHE", cache);
});

afterEach(async () => {
  await goOffline();
  vi.unstubAllEnvs();
  fs.rmSync(cache, { recursive: true });
});

test("downloads once, with progress, and then needs no hub", async () => {
  const progress = [];
  const backbone = await loadBackbone("lab/tiny", { onProgress: (step) => progress.push(step) });
  expect(backbone).toMatchObject({ name: "lab/tiny", source: "hub", sha256, config: { hidden_size: 32 } });
  expect(requests.map(({ method, url }) => `${method} ${url}`)).toEqual(
    ["config.json", "tokenizer.json", WEIGHTS].map((name) => `GET /lab/tiny/resolve/main/${name}`),
  );
  expect(requests[0].headers.authorization).toBeUndefined();
  const size = fixture(WEIGHTS).length;
  expect(progress.at(-1)).toEqual({ file: WEIGHTS, loaded: size, total: size });
  await goOffline();
  expect(await loadBackbone("lab/tiny")).toEqual(backbone);
});

test("keeps revisions apart", async () => {
  await loadBackbone("lab/tiny");
  files["config.json"] = '{ "hidden_size": 8 }';
  expect(await loadBackbone("lab/tiny@refs/pr/2")).toMatchObject({
    name: "lab/tiny@refs/pr/2",
    config: { hidden_size: 8 },
  });
  expect(requests.at(-1).url).toBe(`/lab/tiny/resolve/refs%2Fpr%2F2/${WEIGHTS}`);
});

test("remembers the optional files that a repository lacks, but only once it has loaded", async () => {
  delete files["tokenizer.json"];
  await expect(loadBackbone("lab/tiny")).rejects.toThrow("no vocab.txt");
  files["vocab.txt"] = "[UNK]\n[CLS]\n[SEP]\nword\n";
  const { tokenizer } = await loadBackbone("lab/tiny");
  await goOffline();
  expect((await loadBackbone("lab/tiny")).tokenizer).toBe(tokenizer);
});

test("sends the token to the hub, and not to where the hub redirects", async () => {
  vi.stubEnv("HF_TOKEN", "made-up\n");
  const forwarded = [];
  const storage = await serve((request, response) => {
    forwarded.push(request.headers.authorization);
    response.end(fixture(WEIGHTS));
  });
  files[WEIGHTS] = (response) => response.writeHead(302, { location: `${storage}/blob` }).end();
  expect((await loadBackbone("lab/tiny")).sha256).toBe(sha256);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill("Bearer made-up"));
  expect(forwarded).toEqual([undefined]);
});

test.each([
  ["HF_TOKEN", "made\nup"],
  ["HF_ENDPOINT", "made up"],
])("names a malformed %s without quoting it", async (name, value) => {
  vi.stubEnv(name, value);
  const error = await loadBackbone("lab/tiny").catch((thrown) => thrown);
  expect(error).toMatchObject(failure("download-failed", name));
  expect(error.message).not.toContain("made");
});

test("says so when the hub cannot be reached", async () => {
  await goOffline();
  await expect(loadBackbone("lab/tiny")).rejects.toMatchObject(
    failure("download-failed", /127\.0\.0\.1:\d+ cannot be reached \(.*ECONNREFUSED/),
  );
  expect(cached()).toEqual([]);
});

test.each([
  [401, /answered 401.*HF_TOKEN/],
  [403, /answered 403.*HF_TOKEN/],
  [404, /answered 404.*Check the id/],
  [503, /answered 503.*later/],
])("explains a %i", async (status, words) => {
  files["config.json"] = (response) => response.writeHead(status).end("no");
  await expect(loadBackbone("lab/tiny", HASTY)).rejects.toMatchObject(failure("download-failed", words));
  expect(requests).toHaveLength(status === 503 ? 5 : 1);
  expect(cached()).toEqual([]);
});

test.each([
  [/broke off after \d+ of 2000 bytes/, (response) => halfOfWeights(response, () => response.socket.end())],
  [/unusable.*cut short/, fixture(WEIGHTS).subarray(0, 9000)],
  [/unusable.*sign-in page/, "<!doctype html><title>Sign in</title>"],
  [/pytorch_model\.bin.*save_pretrained/, undefined],
])("a failed download leaves nothing that spoils the next: %s", async (words, answer) => {
  files[WEIGHTS] = answer;
  await expect(loadBackbone("lab/tiny", HASTY)).rejects.toMatchObject(failure("download-failed", words));
  expect(cached()).toEqual(["config.json", "tokenizer.json"]);
  files[WEIGHTS] = fixture(WEIGHTS);
  expect((await loadBackbone("lab/tiny")).sha256).toBe(sha256);
});

test.each([
  ["before", () => {}],
  ["during", (response) => halfOfWeights(response, () => {})],
])("gives up on a hub that stalls %s its answer", async (_, answer) => {
  files[WEIGHTS] = answer;
  const hub = new HubRepository("lab/tiny", { ...HASTY, stallSeconds: 0.05 });
  await expect(hub.read(WEIGHTS, async (path) => path)).rejects.toMatchObject(
    failure("download-failed", "nothing arrived for 0.05 seconds"),
  );
  expect(cached()).toEqual([]);
});

test("asking for other weights does not cost the cached ones", async () => {
  await loadBackbone("lab/tiny");
  await expect(loadPinnedBackbone({ name: "lab/tiny", sha256: "0".repeat(64) })).rejects.toMatchObject(
    failure("bad-model", `SHA-256 ${sha256}`),
  );
  await goOffline();
  expect((await loadBackbone("lab/tiny")).sha256).toBe(sha256);
});

test("downloads a damaged cached file again, or names it where it cannot", async () => {
  const path = join(cache, "hub/lab/tiny@main", WEIGHTS);
  await loadBackbone("lab/tiny");
  fs.truncateSync(path, 9000);
  expect((await loadBackbone("lab/tiny")).sha256).toBe(sha256);
  fs.truncateSync(path, 9000);
  await goOffline();
  await expect(loadBackbone("lab/tiny")).rejects.toMatchObject(failure("bad-model", /cut short.*cannot be reached/));
});

test.each(["", "../up", "a/..", "/a", "a/b/c", "a\\b", "a/b@..", "a/b@x/../..", "a/b@", "a/b?c", "a/b\n"])(
  "%j is no hub id",
  (id) => {
    expect(() => new HubRepository(id)).toThrow("is not a hub id");
  },
);

test.each(["./tiny", "../no-such-tiny", "~/tiny", "runs/a/tiny", "tiny/", "C:\\tiny"])(
  "the missing path %s is not asked of the hub",
  async (path) => {
    await expect(loadBackbone(path)).rejects.toMatchObject(failure("not-found", "no such folder"));
    expect(requests).toEqual([]);
  },
);

test("goes on after each passing fault, and waits as long as the hub asks", async () => {
  const answers = [
    (response) => response.writeHead(429, { "retry-after": "0.05" }).end(),
    (response) => response.writeHead(502, { "retry-after": new Date(0).toUTCString() }).end(),
    (response) => response.socket.destroy(),
    (response) => halfOfWeights(response, () => response.socket.destroy()),
    (response) => response.end(fixture(WEIGHTS)),
  ];
  files[WEIGHTS] = (response) => answers.shift()(response);
  const waits = [];
  const onProgress = ({ waitSeconds }) => waitSeconds && waits.push(waitSeconds);
  expect((await loadBackbone("lab/tiny", { ...HASTY, onProgress })).sha256).toBe(sha256);
  expect(waits).toEqual([0.05]);
});

test.each([() => "3600", () => new Date(Date.now() + 3_600_000).toUTCString()])(
  "passes a long Retry-After on to the user, and asks no more (%#)",
  async (retryAfter) => {
    files["config.json"] = (response) => response.writeHead(429, { "retry-after": retryAfter() }).end();
    await expect(loadBackbone("lab/tiny")).rejects.toThrow(/answered 429\. Try again in 60 minutes/);
    expect(requests).toHaveLength(1);
  },
);

test("records the commit that the hub names, also for when it is offline", async () => {
  expect((await loadBackbone("lab/tiny")).commit).toBe(commit);
  await goOffline();
  expect((await loadBackbone("lab/tiny")).commit).toBe(commit);
});

test("a trained model's backbone comes from its commit, and then serves training too", async () => {
  await loadPinnedBackbone(pin);
  expect(requests.map(({ url }) => url.split("/")[4])).toEqual([commit, commit, commit]);
  await goOffline();
  expect((await loadBackbone("lab/tiny")).sha256).toBe(sha256);
});

test("a mirror that has only the branch will do, if the weights are the same", async () => {
  files[WEIGHTS] = (response) =>
    response.req.url.includes(commit) ? response.writeHead(404).end() : response.end(fixture(WEIGHTS));
  expect((await loadPinnedBackbone(pin)).sha256).toBe(sha256);
});

test("weights that were cached before any commit was recorded are found offline, and other weights are kept", async () => {
  await loadBackbone("lab/tiny");
  fs.rmSync(join(cache, "hub/lab/tiny@main/commit"));
  files[WEIGHTS] = fixture("expected.safetensors");
  const other = { ...pin, commit: "0".repeat(40), sha256: createHash("sha256").update(files[WEIGHTS]).digest("hex") };
  await loadPinnedBackbone(other);
  await goOffline();
  for (const one of [pin, other]) expect((await loadPinnedBackbone(one)).sha256).toBe(one.sha256);
});

test("the advice after a failed download needs no flag, and works", async () => {
  await goOffline();
  const { fix } = await loadPinnedBackbone(pin).catch((thrown) => thrown);
  fs.cpSync("test/fixtures/tiny-bert", /files into (.*)\.$/.exec(fix)[1], { recursive: true });
  expect((await loadPinnedBackbone(pin)).sha256).toBe(sha256);
});

test("a folder does not shadow a hub id, unless it holds a checkpoint and the user names it", async () => {
  for (const name of ["src/tiny", "src/store"]) expect((await loadBackbone(name)).source).toBe("hub");
  const name = "models/tiny";
  const home = process.cwd();
  fs.cpSync("test/fixtures/tiny-roberta", join(cache, name), { recursive: true });
  process.chdir(cache);
  onTestFinished(() => process.chdir(home));
  expect((await loadBackbone(name)).source).toBe("folder");
  expect((await loadPinnedBackbone({ ...pin, name })).sha256).toBe(sha256);
  files = {};
  await expect(loadBackbone("models/tyni")).rejects.toThrow("404 for config.json, and no folder of that name");
});

test("the cache is under XDG_CACHE_HOME, or else the home folder", () => {
  vi.stubEnv("ARGMINE_CACHE", "");
  vi.stubEnv("XDG_CACHE_HOME", cache);
  expect(cacheFolder()).toBe(join(cache, "argmine"));
  vi.stubEnv("XDG_CACHE_HOME", "");
  expect(cacheFolder()).toBe(join(homedir(), ".cache", "argmine"));
});
