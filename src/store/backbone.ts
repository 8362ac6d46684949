import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { ArgmineError, reason } from "../errors.ts";
import type { Value } from "../tensor/tensor.ts";
import { type DownloadProgress, HubRepository, isHubId } from "./hub.ts";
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
  /** Of model.safetensors. */
  sha256: string;
  /** The contents of config.json. */
  config: unknown;
  /** The text of tokenizer.json. */
  tokenizer: string;
  /** Under the checkpoint's own names. */
  tensors: Map<string, Value>;
}

export interface BackboneOptions {
  /** The SHA-256 that model.safetensors must have. */
  sha256?: string;
  onProgress?: (progress: DownloadProgress) => void;
}

/** A folder or a hub repository. `read` gives undefined for a file that it lacks. */
type Files = Pick<HubRepository, "read">;

const WEIGHTS = "model.safetensors";

/** Loads a folder or, where there is none of that name, a hub id with an optional `@revision`. */
export async function loadBackbone(source: string, { sha256, onProgress }: BackboneOptions = {}): Promise<Backbone> {
  const local = await stat(source).catch(() => undefined);
  const hub = !local && !looksLikePath(source) ? new HubRepository(source, { onProgress }) : undefined;
  if (!hub && !local?.isDirectory()) {
    throw new ArgmineError(local ? "bad-model" : "not-found", {
      problem: `${source}: ${local ? "this is a file, not a folder" : "no such folder"}`,
      fix: `Give the folder that holds config.json and ${WEIGHTS}, or a hub id such as owner/name@main.`,
      value: source,
    });
  }
  const files = hub ?? folderFiles(source);

  const config = await files.read("config.json", json(z.looseObject({})));
  if (!config) {
    throw new ArgmineError(hub ? "download-failed" : "bad-model", {
      problem: `${source}: ${hub ? "the hub answered 404 for" : "the folder has no"} config.json`,
      fix: hub ? "Check the id and the revision." : "Give a folder that the transformers library saved.",
      value: source,
    });
  }
  const tokenizer = await readTokenizer(files, source);
  const expected = sha256?.toLowerCase();
  const weights = await files.read(WEIGHTS, (path) => readWeights(path, expected), expected);
  if (!weights) {
    throw new ArgmineError(hub ? "download-failed" : "bad-model", {
      problem: `${source}: there is no ${WEIGHTS}, and a pytorch_model.bin is never loaded, as it can run code`,
      fix: "Convert the model in Python with transformers' from_pretrained(MODEL).save_pretrained(DIR), once for AutoModel and once for AutoTokenizer, then give DIR.",
      value: source,
    });
  }
  await hub?.rememberMissing();
  const name = hub ? source : basename(resolve(source));
  return { name, source: hub ? "hub" : "folder", config, tokenizer, ...weights };
}

/** `models/bert` has the form of a hub id, but beside a folder named `models` it is a mistyped path. */
function looksLikePath(source: string): boolean {
  return !isHubId(source) || (source.includes("/") && !source.includes("@") && existsSync(dirname(source)));
}

function folderFiles(folder: string): Files {
  return { read: async (file, load) => (existsSync(join(folder, file)) ? load(join(folder, file)) : undefined) };
}

async function readWeights(path: string, expected?: string): Promise<Pick<Backbone, "sha256" | "tensors">> {
  const bytes = await usable(path, () => readFile(path));
  const { tensors } = parseSafetensors(bytes, path);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  if (expected !== undefined && sha256 !== expected) {
    throw new ArgmineError("bad-model", {
      problem: `${path}: its SHA-256 is ${sha256}, not the expected ${expected}`,
      fix: "Use the very backbone that the model was trained on.",
      value: path,
    });
  }
  return { sha256, tensors };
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
    throw new ArgmineError("bad-model", {
      problem: `${path}: cannot be read (${reason(error)})`,
      fix: "Copy or download it again.",
      value: path,
      cause: error,
    });
  }
}
