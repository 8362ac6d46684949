import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { ArgmineError, reason } from "../errors.ts";
import { outOfMemory } from "../out-of-memory.ts";
import type { Value } from "../tensor/tensor.ts";
import type { DownloadOptions } from "./download.ts";
import { HubRepository, isHubId } from "./hub.ts";
import { parseSafetensors } from "./safetensors.ts";
import {
  bytePairSettings,
  bytePairTokenizer,
  bytePairVocabulary,
  wordPieceSettings,
  wordPieceTokenizer,
} from "./vocabulary.ts";

/** A pretrained checkpoint, as the transformers library saves one. */
export interface Backbone {
  /** The hub id, with its `@revision` if one was given, or the folder's base name: never a path of the machine. */
  name: string;
  source: "hub" | "folder";
  /** The hub's commit that the files came from, where that is known. */
  commit?: string;
  /** Of model.safetensors, or of its shards one after another. */
  sha256: string;
  /** The contents of config.json. */
  config: unknown;
  /** The text of tokenizer.json. */
  tokenizer: string;
  /** Under the checkpoint's own names. */
  tensors: Map<string, Value>;
}

export type BackboneOptions = DownloadOptions;

/** What a trained model records of the backbone that it needs. */
export type BackbonePin = Pick<Backbone, "name" | "sha256" | "commit">;

/** A folder or a hub repository. `read` gives undefined for a file that it lacks. */
type Files = Pick<HubRepository, "read">;
type Checkpoint = Pick<Backbone, "config" | "tokenizer" | "sha256" | "tensors">;

const CONFIG = "config.json";
const WEIGHTS = "model.safetensors";
/** A large checkpoint has several files of weights, and this one says which holds each tensor. */
const SHARD_INDEX = `${WEIGHTS}.index.json`;
const shardIndex = z.object({ weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*\.safetensors$/)) });

const CONVERT =
  "Convert the model in Python with transformers' from_pretrained(MODEL).save_pretrained(DIR), once for AutoModel and once for AutoTokenizer, then give DIR.";

/** Loads a folder that holds a checkpoint or, where there is none of that name, a hub id with an optional `@revision`. */
export async function loadBackbone(source: string, options: BackboneOptions = {}): Promise<Backbone> {
  const local = await stat(source).catch(() => undefined);
  const isTaken = local?.isFile() || [CONFIG, WEIGHTS].some((file) => existsSync(join(source, file)));
  if (isHubId(source) && !isTaken) {
    // `models/bert` has the form of a hub id, but beside a folder named `models` it may be a mistyped path.
    const mayBePath = existsSync(source.split("/")[0]);
    return fromHub(new HubRepository(source, options), source).catch((error: unknown) => {
      if (!(mayBePath && error instanceof ArgmineError && error.code === "download-failed")) throw error;
      const problem = `${error.problem}, and no folder of that name holds a model`;
      throw new ArgmineError(error.code, { ...error, problem });
    });
  }
  if (!local?.isDirectory()) {
    throw new ArgmineError(local ? "bad-model" : "not-found", {
      problem: `${source}: ${local ? "this is a file, not a folder" : "no such folder"}`,
      fix: `Give the folder that holds ${CONFIG} and ${WEIGHTS}, or a hub id such as owner/name@main.`,
      value: source,
    });
  }
  return { name: basename(resolve(source)), source: "folder", ...(await fromFolder(source, source)) };
}

/** The very weights that a model was trained on, from the cache or the hub. No folder of the user's stands in for them. */
export async function loadPinnedBackbone(pin: BackbonePin, options: BackboneOptions = {}): Promise<Backbone> {
  const { name, sha256, commit } = pin;
  const usual = new HubRepository(name, { ...options, commit });
  const apart = new HubRepository(name, { ...options, commit, isApart: true });
  const isBegun = ({ folder }: HubRepository): boolean => existsSync(join(folder, CONFIG));
  if (isBegun(apart)) return fromHub(apart, name, sha256);
  if (!commit || !isBegun(usual) || usual.commit === commit) return fromHub(usual, name, sha256);
  // The cache has files of another commit, or of an unknown one. They may hold these weights, or another model's.
  return fromFolder(usual.folder, name, sha256).then(
    (checkpoint) => ({ ...pin, source: "hub", ...checkpoint }),
    (error: unknown) => {
      if (!(error instanceof ArgmineError && error.code === "bad-model")) throw error;
      return fromHub(apart, name, sha256);
    },
  );
}

async function fromHub(hub: HubRepository, name: string, sha256?: string): Promise<Backbone> {
  const checkpoint = await readCheckpoint(hub, name, sha256, (file) => {
    const fix = sha256
      ? `Set HF_ENDPOINT to a hub that has it, or copy that model's files into ${hub.folder}.`
      : file === CONFIG
        ? "Check the id and the revision."
        : CONVERT;
    const problem = `${name}: ${file === CONFIG ? `the hub answered 404 for ${CONFIG}` : lackOf(file)}`;
    return new ArgmineError("download-failed", { problem, fix, value: name });
  });
  await hub.rememberMissing();
  return { name, source: "hub", commit: hub.commit, ...checkpoint };
}

function fromFolder(folder: string, name: string, sha256?: string): Promise<Checkpoint> {
  const files: Files = {
    read: async (file, load) => (existsSync(join(folder, file)) ? load(join(folder, file)) : undefined),
  };
  return readCheckpoint(files, name, sha256, (file) => {
    const fix = file === WEIGHTS ? CONVERT : "Give a folder that the transformers library saved, with all its files.";
    return new ArgmineError("bad-model", { problem: `${name}: ${lackOf(file)}`, fix, value: name });
  });
}

function lackOf(file: string): string {
  return `it has no ${file}${file === WEIGHTS ? ", and a pytorch_model.bin is never loaded, as it can run code" : ""}`;
}

async function readCheckpoint(
  files: Files,
  name: string,
  expected: string | undefined,
  lacking: (file: string) => ArgmineError,
): Promise<Checkpoint> {
  const config = await files.read(CONFIG, json(z.looseObject({})));
  if (!config) throw lacking(CONFIG);
  const tokenizer = await readTokenizer(files, name);
  const whole = await files.read(WEIGHTS, async (path) => joined([await readWeights(path)], path, expected), expected);
  if (whole) return { config, tokenizer, ...whole };

  const index = await files.read(SHARD_INDEX, json(shardIndex));
  if (!index) throw lacking(WEIGHTS);
  const shards: WeightsFile[] = [];
  for (const file of [...new Set(Object.values(index.weight_map))].sort()) {
    const shard = await files.read(file, readWeights);
    if (!shard) throw lacking(file);
    shards.push(shard);
  }
  return { config, tokenizer, ...joined(shards, name, expected) };
}

type WeightsFile = Pick<Backbone, "tensors"> & { bytes: Uint8Array };

function readWeights(path: string): Promise<WeightsFile> {
  return usable(path, async () => {
    const bytes = await readFile(path);
    return { bytes, tensors: parseSafetensors(bytes, path).tensors };
  });
}

function joined(files: readonly WeightsFile[], place: string, expected?: string): Pick<Backbone, "sha256" | "tensors"> {
  const sha256 = files.reduce((hash, { bytes }) => hash.update(bytes), createHash("sha256")).digest("hex");
  if (expected !== undefined && sha256 !== expected) {
    throw new ArgmineError("bad-model", {
      problem: `${place}: its SHA-256 is ${sha256}, not the expected ${expected}`,
      fix: "Use the very backbone that the model was trained on.",
      value: place,
    });
  }
  return { sha256, tensors: new Map(files.flatMap(({ tensors }) => [...tensors])) };
}

async function readTokenizer(files: Files, source: string): Promise<string> {
  const whole = await files.read("tokenizer.json", async (path) => {
    await json(z.object({ model: z.object({}) }))(path);
    return readText(path);
  });
  if (whole !== undefined) return whole;

  const settings = async <T>(schema: z.ZodType<T>): Promise<T> =>
    (await files.read("tokenizer_config.json", json(schema))) ?? schema.parse({});
  const wordPiece = await settings(wordPieceSettings);
  const fromList = await files.read("vocab.txt", (path) =>
    usable(path, async () => wordPieceTokenizer(await readText(path), wordPiece)),
  );
  if (fromList !== undefined) return fromList;

  const vocab = await files.read("vocab.json", json(bytePairVocabulary));
  const merges = vocab && (await files.read("merges.txt", readText));
  if (vocab && merges !== undefined) {
    const bytePair = await settings(bytePairSettings);
    return usable(`${source}/vocab.json`, async () => bytePairTokenizer(vocab, merges, bytePair));
  }
  throw new ArgmineError("bad-model", {
    problem: `${source}: there is no tokenizer.json, no vocab.txt, and no vocab.json with merges.txt`,
    fix: "Put the model and its tokenizer's files in one folder, and give that.",
    value: source,
  });
}

function json<T>(schema: z.ZodType<T>): (path: string) => Promise<T> {
  return (path) =>
    usable(path, async () => {
      const parsed = schema.safeParse(JSON.parse(await readText(path)));
      if (parsed.success) return parsed.data;
      const [issue] = parsed.error.issues;
      throw new Error([...issue.path, issue.message].join(": "));
    });
}

function readText(path: string): Promise<string> {
  return usable(path, async () => new TextDecoder().decode(await readFile(path)));
}

/** Blames the file at `path` for whatever goes wrong in `read`. */
async function usable<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof ArgmineError) throw error;
    if ((error as NodeJS.ErrnoException).code === "ERR_FS_FILE_TOO_LARGE") {
      const fix = 'Save the model in shards, with save_pretrained(DIR, max_shard_size="1GB"), then give DIR.';
      throw new ArgmineError("too-large", { problem: `${path}: a file over 2 GiB cannot be read`, fix, value: path });
    }
    throw (
      outOfMemory(error) ??
      new ArgmineError("bad-model", {
        problem: `${path}: cannot be read (${reason(error)})`,
        fix: "Copy or download it again.",
        value: path,
        cause: error,
      })
    );
  }
}
