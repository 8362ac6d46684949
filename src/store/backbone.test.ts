import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Subwords } from "../text/subwords.ts";
import { loadBackbone } from "./backbone.ts";
import { serializeSafetensors } from "./safetensors.ts";

const FIXTURE = fileURLToPath(new URL("../../test/fixtures/tiny-bert/", import.meta.url));
const definition = fs.readFileSync(join(FIXTURE, "tokenizer.json"), "utf8");
const ids = JSON.parse(definition).model.vocab;
const entries = Object.keys(ids).sort((a, b) => ids[a] - ids[b]);

let folder = "";
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "argmine-"));
  fs.cpSync(FIXTURE, folder, { recursive: true });
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

/** Loads the fixture with some files replaced, and those given as null removed. */
function loadWith(changes) {
  for (const [name, contents] of Object.entries(changes)) {
    if (contents === null) fs.rmSync(join(folder, name));
    else fs.writeFileSync(join(folder, name), contents);
  }
  return loadBackbone(folder);
}

async function subwordsWith(changes) {
  return Subwords.from((await loadWith({ "tokenizer.json": null, ...changes })).tokenizer);
}

test("loads a folder, and names it without its path", async () => {
  const backbone = await loadBackbone(FIXTURE);
  expect(backbone).toMatchObject({ name: "tiny-bert", source: "folder", tokenizer: definition });
  expect(backbone.config).toMatchObject({ model_type: "bert", num_hidden_layers: 2 });
  expect(backbone.tensors.get("encoder.layer.1.output.dense.weight").shape).toEqual([32, 64]);
});

const SHARD_INDEX = "model.safetensors.index.json";

test("reads a sharded checkpoint as it does a whole one", async () => {
  const whole = [...(await loadBackbone(FIXTURE)).tensors];
  const shardOf = (index) => `model-0000${(index % 2) + 1}-of-00002.safetensors`;
  const shard = (n) => Buffer.concat(serializeSafetensors(new Map(whole.filter((_, index) => index % 2 === n))));
  const { tensors } = await loadWith({
    "model.safetensors": null,
    [SHARD_INDEX]: JSON.stringify({ weight_map: Object.fromEntries(whole.map(([name], n) => [name, shardOf(n)])) }),
    [shardOf(0)]: shard(0),
    [shardOf(1)]: shard(1),
  });
  const contents = (entries) => new Map([...entries].map(([name, { shape, data }]) => [name, `${shape} ${data}`]));
  expect(contents(tensors)).toEqual(contents(whole));
});

test("a file of weights that Node cannot read at once is not called damaged", async () => {
  fs.truncateSync(join(folder, "model.safetensors"), 2 ** 31 + 1);
  await expect(loadBackbone(folder)).rejects.toThrow(/over 2 GiB.*in shards/);
});

test.each([
  ["as published", `${entries.join("\n")}\n`],
  ["as Windows saves it", `\ufeff${entries.join("\r\n")}`],
  ["with trailing spaces and bare carriage returns", entries.join(" \r")],
])("a vocab.txt %s gives the pieces of tokenizer.json", async (_, vocab) => {
  const built = await subwordsWith({ "vocab.txt": vocab });
  const whole = Subwords.from(definition);
  const text = "Naïve PATIENTS improved (p<0.05), 中文 reportedly.";
  expect(await built.encode(text)).toEqual(await whole.encode(text));
  expect([built.opening, built.closing, built.id("[PAD]")]).toEqual([2, 3, 0]);
});

test("tokenizer_config.json can keep the case and rename a special token", async () => {
  const built = await subwordsWith({
    "vocab.txt": entries.join("\n"),
    "tokenizer_config.json": '{ "do_lower_case": false, "cls_token": { "content": "[MASK]" } }',
  });
  expect((await built.encode("A a")).map(({ id }) => entries[id])).toEqual(["A", "a"]);
  expect(entries[built.opening]).toBe("[MASK]");
});

test("builds a byte-level tokenizer from vocab.json and merges.txt", async () => {
  const pieces = ["<s>", "<pad>", "</s>", "Ġ", "a", "b", "#", "ab", "Ġab", "##"];
  const built = await subwordsWith({
    "vocab.json": JSON.stringify(Object.fromEntries(pieces.map((piece, id) => [piece, id]))),
    "merges.txt": "#version: 0.2\r\na b\r\nĠ ab\r\n# #\r\n",
  });
  expect((await built.encode("ab aba##")).map(({ id, start, end }) => [pieces[id], start, end])).toEqual([
    ["ab", 0, 2],
    ["Ġab", 3, 5],
    ["a", 5, 6],
    ["##", 6, 8],
  ]);
  expect([built.opening, built.closing]).toEqual([0, 2]);
});

test.each([
  [/has no config\.json/, { "config.json": null }],
  [/config\.json: cannot be read/, { "config.json": "{\n  oops" }],
  [/config\.json: cannot be read.*expected object/, { "config.json": "null" }],
  [/tokenizer\.json: cannot be read/, { "tokenizer.json": definition.slice(0, 500) }],
  [/no tokenizer\.json, no vocab\.txt/, { "tokenizer.json": null }],
  [/no vocab\.json with merges\.txt/, { "tokenizer.json": null, "vocab.json": "{}" }],
  [/vocab\.txt: .*lacks \[UNK\]/, { "tokenizer.json": null, "vocab.txt": "word\n" }],
  [
    /tokenizer_config\.json: .*do_lower_case/,
    { "tokenizer.json": null, "tokenizer_config.json": '{"do_lower_case":2}' },
  ],
  [/pytorch_model\.bin.*save_pretrained/, { "model.safetensors": null, "pytorch_model.bin": "PK" }],
  [/it has no a\.safetensors/, { "model.safetensors": null, [SHARD_INDEX]: '{"weight_map":{"w":"a.safetensors"}}' }],
  [
    /index\.json: cannot be read/,
    { "model.safetensors": null, [SHARD_INDEX]: '{"weight_map":{"w":"../a.safetensors"}}' },
  ],
  [/model\.safetensors: .*cut short/, { "model.safetensors": "" }],
])("a damaged folder gives one line: %s", async (words, changes) => {
  const error = await loadWith(changes).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "bad-model", message: expect.stringMatching(words) });
  expect(error.message).toContain(folder);
});

test("a file is not a backbone", async () => {
  await expect(loadBackbone(join(folder, "model.safetensors"))).rejects.toThrow("a file, not a folder");
});
