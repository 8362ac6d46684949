import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";

/** 128 bits of SHA-256 over a value's JSON. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

/**
 * The same for the same weights and settings, wherever their folders lie. The default model counts too, as it gives
 * what the named ones do not. With none named, the classifier and the model of every genre count.
 */
export async function modelFingerprint(models: readonly string[] = []): Promise<string> {
  const { CLASSIFIER, DEFAULT_MODEL, infosOf } = await import("../store/model-folder.ts");
  const { MODEL_OF_GENRE } = await import("../genre/models.ts");
  const routed = [CLASSIFIER, ...Object.values(MODEL_OF_GENRE).flatMap((model) => model ?? [])];
  const identities: unknown[] = [];
  for (const info of await infosOf(models.length > 0 ? [...models, DEFAULT_MODEL] : routed)) {
    const { name, version, method, labels, profile, english, settings, calibration, backbone, files } = info;
    identities.push([name, version, method, labels, profile, english, settings, calibration, backbone?.sha256, files]);
  }
  return digestOf(identities);
}

/** Of files' names and contents, in order. A pipe can be read only once, and what cannot be read is reported elsewhere. */
export async function filesFingerprint(paths: readonly string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const path of paths) {
    const entry = await stat(path).catch(() => undefined);
    if (!entry?.isFile()) continue;
    hash.update(`${basename(path)}\0${entry.size}\0`);
    try {
      for await (const chunk of createReadStream(path, { start: 0 })) hash.update(chunk);
    } catch {
      hash.update("unreadable");
    }
  }
  return hash.digest("hex").slice(0, 32);
}
