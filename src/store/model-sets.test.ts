import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { genreOfModels } from "../genre/models.ts";
import { loadMiner } from "../miner/miner.ts";
import { modelFingerprint } from "../run/fingerprint.ts";
import { infosOf, modelFolder, shippedModels } from "./model-folder.ts";
import { membersOf } from "./model-sets.ts";

it.each([
  ["mrc-gen-biomed", "research"],
  ["mrc-gen-essay", "essay"],
])("%s is made for the genre %s, and is the same to a run as its members", async (name, genre) => {
  expect(await genreOfModels([name])).toBe(genre);
  expect(await modelFingerprint([name])).toBe(await modelFingerprint(membersOf([name])));
});

it("ships each model's weights whole", async () => {
  for (const name of shippedModels()) {
    const [{ files }] = await infosOf([name]);
    const weights = readFileSync(join(modelFolder(name), "weights.safetensors"));
    expect(createHash("sha256").update(weights).digest("hex")).toBe(files["weights.safetensors"]);
  }
});

it.each([
  ["mrc-gen-biomed", "facebook/bart-base"],
  ["mrc-gen-essay", "facebook/bart-base"],
  ["biomed-large", "FacebookAI/roberta-base"],
  ["essay-large", "FacebookAI/roberta-base"],
])("%s asks the hub for %s alone, and names it if the hub fails", async (model, backbone) => {
  const asked = [];
  const hub = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    hub.close();
  });
  const cache = scratch();
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${hub.address().port}`).stubEnv("ARGMINE_CACHE", cache);

  await expect(loadMiner({ model })).rejects.toThrow(backbone);
  expect(new Set(asked.map((url) => url.split("/resolve/")[0]))).toEqual(new Set([`/${backbone}`]));
  expect(readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())).toEqual([]);
});

it("names a set's adapters where one model is needed, and the sets where a name is unknown", () => {
  expect(() => modelFolder("mrc-gen-biomed")).toThrow("Name one of them: mrc-gen-biomed-acc, mrc-gen-biomed-aric.");
  expect(() => modelFolder("mrc-gen")).toThrow(/a shipped model: biomed, .*mrc-gen-biomed, mrc-gen-essay\.$/);
});
