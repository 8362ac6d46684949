import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { ArgmineError, reason } from "../errors.ts";
import { writeAtomically } from "../io/atomic-file.ts";
import { outOfMemory } from "../out-of-memory.ts";
import type { Value } from "../tensor/tensor.ts";
import { type Backbone, type BackboneOptions, loadPinnedBackbone } from "./backbone.ts";
import { cardOf } from "./card.ts";
import { MODEL_FORMAT, ModelInfo } from "./model-info.ts";
import { MODEL_SETS, membersOf } from "./model-sets.ts";
import { parseSafetensors, serializeSafetensors } from "./safetensors.ts";

export const DEFAULT_MODEL = "biomed";
/** The shipped model that tells genres apart. It finds no graph. */
export const CLASSIFIER = "genre";
export const INFO_FILE = "model.json";
const TOKENIZER_FILE = "tokenizer.json";
export const LEARNED_FILE = "weights.safetensors";
/** What training leaves as it was has a file of its own, which is the same for every model on that backbone. */
const FROZEN_FILE = "frozen.safetensors";
export const CARD_FILE = "README.md";
export const MODEL_FILES = [INFO_FILE, TOKENIZER_FILE, LEARNED_FILE, FROZEN_FILE, CARD_FILE];

const SHIPPED = fileURLToPath(new URL("../../models/", import.meta.url));

/** A model folder, read whole. It holds only data: loading one runs no code from it. */
export interface StoredModel {
  folder: string;
  info: ModelInfo;
  tokenizer: string;
  weights: Map<string, Value>;
  /** What an adapter was trained on. */
  backbone?: Backbone;
}

export interface ModelParts {
  info: Omit<ModelInfo, "format" | "files">;
  tokenizer: string;
  learned: ReadonlyMap<string, Value>;
  /** Left out for an adapter whose backbone can be fetched by its name. */
  frozen?: ReadonlyMap<string, Value>;
}

export function shippedModels(): string[] {
  return existsSync(SHIPPED) ? readdirSync(SHIPPED).filter((name) => existsSync(join(SHIPPED, name, INFO_FILE))) : [];
}

export function shippedFolder(name: string): string {
  return join(SHIPPED, name);
}

export function isShipped(model: string): boolean {
  return MODEL_SETS.has(model) || shippedModels().includes(model);
}

/** The folder of a shipped model's name, or of a path. A folder that shares a shipped name is reached as `./name`. */
export function modelFolder(model: string): string {
  const shipped = shippedModels();
  if (shipped.includes(model)) return shippedFolder(model);
  if (existsSync(join(model, INFO_FILE))) return model;
  const set = MODEL_SETS.get(model);
  if (set) {
    const problem = `${model}: it stands for several models, and one is needed here`;
    throw new ArgmineError("usage", { problem, fix: `Name one of them: ${set.adapters.join(", ")}.`, value: model });
  }
  const members = [...MODEL_SETS.values()].flatMap(({ adapters }) => adapters);
  const offered = [...shipped.filter((name) => name !== CLASSIFIER && !members.includes(name)), ...MODEL_SETS.keys()];
  const fix = `Give a folder that "argmine train" wrote, or a shipped model: ${offered.join(", ")}.`;
  throw existsSync(model)
    ? new ArgmineError("bad-model", {
        problem: `${model}: not a model folder, as it has no ${INFO_FILE}`,
        fix,
        value: model,
      })
    : new ArgmineError("not-found", { problem: `${model}: no such model or folder`, fix, value: model });
}

export async function readModelInfo(folder: string): Promise<ModelInfo> {
  const path = join(folder, INFO_FILE);
  const json: unknown = await readFile(path)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch((cause: unknown) => Promise.reject(damagedModel(path, reason(cause), cause)));
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? MODEL_FORMAT;
  if (format > MODEL_FORMAT) {
    const problem = `${path}: it has format ${format}, and this argmine reads up to ${MODEL_FORMAT}`;
    throw new ArgmineError("bad-model", { problem, fix: "Upgrade argmine.", value: path });
  }
  const parsed = ModelInfo.safeParse(json);
  if (!parsed.success) throw damagedModel(path, parsed.error);
  return parsed.data;
}

/** The info of each model that the names stand for. No weights are read. */
export function infosOf(models: readonly string[]): Promise<ModelInfo[]> {
  return Promise.all(membersOf(models).map((model) => readModelInfo(modelFolder(model))));
}

/**
 * Uses the network only for an adapter whose backbone is not in the cache yet. `backbones` holds those that have been
 * read, by their hashes, so that several adapters can share one.
 */
export async function readModel(
  model: string,
  onProgress?: BackboneOptions["onProgress"],
  backbones = new Map<string, Backbone>(),
): Promise<StoredModel> {
  const folder = modelFolder(model);
  const info = await readModelInfo(folder);
  const read = async (file: string): Promise<Uint8Array> => {
    const path = await locate(folder, file, info.files[file]);
    const bytes = await readFile(path).catch((cause: unknown) =>
      Promise.reject(damagedModel(path, reason(cause), cause)),
    );
    if (hashOf([bytes]) !== info.files[file]) throw damagedModel(path, `its SHA-256 is not the one in ${INFO_FILE}`);
    return bytes;
  };
  const tensors = async (file: string): Promise<Map<string, Value>> =>
    parseSafetensors(await read(file), join(folder, file)).tensors;
  const isWhole = FROZEN_FILE in info.files;
  const [tokenizer, learned, frozen] = await Promise.all([
    TOKENIZER_FILE in info.files ? read(TOKENIZER_FILE) : undefined,
    tensors(LEARNED_FILE),
    isWhole ? tensors(FROZEN_FILE) : [],
  ]);
  const apart = isWhole ? undefined : info.backbone;
  if (apart && !backbones.has(apart.sha256))
    backbones.set(apart.sha256, await loadPinnedBackbone(apart, { onProgress }));
  return {
    folder,
    info,
    tokenizer: new TextDecoder().decode(tokenizer),
    weights: new Map([...frozen, ...learned]),
    backbone: apart && backbones.get(apart.sha256),
  };
}

/**
 * A folder may leave out its tokenizer and frozen weights if a shipped model has the same, so that models on one backbone
 * ship them once. They are found by their hashes, so such a folder works wherever it is copied to.
 */
async function locate(folder: string, file: string, sha256: string): Promise<string> {
  const own = join(folder, file);
  if (file === LEARNED_FILE || existsSync(own)) return own;
  for (const other of shippedModels().map(shippedFolder)) {
    if (existsSync(join(other, file)) && (await readModelInfo(other)).files[file] === sha256) return join(other, file);
  }
  return own;
}

export async function writeModel(folder: string, { info, tokenizer, learned, frozen }: ModelParts): Promise<void> {
  const contents = {
    ...(tokenizer !== "" && { [TOKENIZER_FILE]: [tokenizer] }),
    ...(frozen && { [FROZEN_FILE]: serializeSafetensors(frozen) }),
    [LEARNED_FILE]: serializeSafetensors(learned),
  };
  const card = (await hasEditedCard(folder)) ? "README-new.md" : CARD_FILE;
  const files: Record<string, string> = {};
  for (const [file, chunks] of Object.entries(contents)) {
    files[file] = hashOf(chunks);
    await writeAtomically(join(folder, file), chunks);
  }
  const whole: ModelInfo = { format: MODEL_FORMAT, ...info, files };
  await writeAtomically(join(folder, INFO_FILE), [`${JSON.stringify(whole, null, 2)}\n`]);
  await writeAtomically(join(folder, card), [cardOf(whole)]);
}

/** A run writes its model again as it goes, and must not replace what a person has written in the card meanwhile. */
async function hasEditedCard(folder: string): Promise<boolean> {
  if (![CARD_FILE, INFO_FILE].every((file) => existsSync(join(folder, file)))) return false;
  return (await readFile(join(folder, CARD_FILE), "utf8")) !== cardOf(await readModelInfo(folder));
}

/** A model is not blamed for a lack of memory. */
export function damagedModel(path: string, why: string | z.ZodError, cause?: unknown): ArgmineError {
  const words =
    typeof why === "string" ? why : [why.issues[0].path.join("."), why.issues[0].message].filter(Boolean).join(": ");
  return (
    outOfMemory(cause) ??
    new ArgmineError("bad-model", {
      problem: `${path}: the model is damaged (${words})`,
      fix: "Copy the whole folder again, or train it again.",
      value: path,
      cause,
    })
  );
}

export function hashOf(chunks: Iterable<Uint8Array | string>): string {
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}
