import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { ArgmineError, reason } from "../errors.ts";
import { writeAtomically } from "../io/atomic-file.ts";

export interface DownloadProgress {
  file: string;
  loaded: number;
  /** Absent where the hub does not give the size. */
  total?: number;
}

export interface HubOptions {
  onProgress?: (progress: DownloadProgress) => void;
  /** How long the hub may send nothing before the download is given up. */
  stallSeconds?: number;
}

/** `name` or `owner/name`, then an optional `@revision`. No part starts with a dot, so none can leave the cache. */
const HUB_ID = /^((?:\w[\w.-]{0,95}\/)?\w[\w.-]{0,95})(?:@(\w[\w./-]{0,127}))?$/;

export function isHubId(source: string): boolean {
  return HUB_ID.test(source) && !source.includes("..");
}

export function cacheFolder(): string {
  return process.env.ARGMINE_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "argmine");
}

/** One revision of a repository on a model hub, read through a cache that never asks the hub twice. */
export class HubRepository {
  readonly #source: string;
  readonly #route: string;
  readonly #folder: string;
  readonly #options: HubOptions;
  readonly #missing: string[] = [];

  constructor(source: string, options: HubOptions = {}) {
    if (!isHubId(source)) {
      throw new ArgmineError("usage", {
        problem: `${JSON.stringify(source)} is not a hub id`,
        fix: "Write it as owner/name or owner/name@revision.",
        value: source,
      });
    }
    const [id, revision = "main"] = source.split("@");
    this.#source = source;
    this.#route = `${id}/resolve/${encodeURIComponent(revision)}`;
    this.#folder = join(cacheFolder(), "hub", `${id}@${encodeURIComponent(revision)}`);
    this.#options = options;
  }

  /**
   * What `load` makes of the cached file, or undefined where the repository has no such file. `load` is also the check:
   * a cached file that it refuses is downloaded again, and a download that it refuses is not kept.
   */
  async read<T>(file: string, load: (path: string) => Promise<T>, sha256?: string): Promise<T | undefined> {
    const path = join(this.#folder, file);
    if (existsSync(`${path}.missing`)) return undefined;
    let refusal: ArgmineError | undefined;
    if (existsSync(path)) {
      try {
        return await load(path);
      } catch (error) {
        refusal = asRefusal(error);
      }
    }
    const found = await this.#download(file, path, sha256).catch((error: unknown) => {
      if (!refusal || !(error instanceof ArgmineError) || error.code !== "download-failed") throw error;
      throw new ArgmineError("bad-model", { ...error, problem: `${refusal.problem}, and ${error.problem}` });
    });
    if (!found) {
      this.#missing.push(path);
      return undefined;
    }
    try {
      return await load(path);
    } catch (error) {
      const { problem } = asRefusal(error);
      await rm(path, { force: true });
      throw this.#failure(
        file,
        `what arrived is unusable (${problem.replace(`${path}: `, "")})`,
        "Try again, and check that no proxy or sign-in page answers in the hub's place.",
      );
    }
  }

  /** Records the files that the repository lacks. Call it once the rest has proved enough: they are not asked for again. */
  async rememberMissing(): Promise<void> {
    for (const path of this.#missing.splice(0)) await writeAtomically(`${path}.missing`, []);
  }

  /** False where the hub answers that there is no such file. */
  async #download(file: string, path: string, sha256?: string): Promise<boolean> {
    const { stallSeconds = 60 } = this.#options;
    const connection = new AbortController();
    const stall = setTimeout(
      () => connection.abort(new Error(`nothing arrived for ${stallSeconds} seconds`)),
      stallSeconds * 1000,
    );
    try {
      const response = await this.#request(file, connection.signal);
      if (response.status === 404) return false;
      if (response.status !== 200) throw this.#refused(file, response.status);
      await writeAtomically(path, this.#receive(file, response, stall, sha256));
      return true;
    } finally {
      clearTimeout(stall);
      connection.abort();
    }
  }

  async #request(file: string, signal: AbortSignal): Promise<Response> {
    const endpoint = process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
    const token = process.env.HF_TOKEN?.trim();
    // Both are checked here because fetch's own complaints would quote the secret.
    const url = URL.parse(`${endpoint.replace(/\/$/, "")}/${this.#route}/${file}`);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw this.#failure(file, "HF_ENDPOINT is not a plain web address", "Set it to https://HOST, or unset it.");
    }
    if (token && /[^!-~]/.test(token)) {
      throw this.#failure(file, "HF_TOKEN holds a character that no token has", "Set it to the token alone.");
    }
    // Uncompressed, the bytes add up to Content-Length. fetch drops Authorization at a redirect to another origin.
    const headers = { "accept-encoding": "identity", ...(token && { authorization: `Bearer ${token}` }) };
    try {
      return await fetch(url, { headers, signal });
    } catch (error) {
      throw this.#failure(
        file,
        `${url.host} cannot be reached (${networkReason(error)})`,
        "Check the connection, set HF_ENDPOINT to a mirror, or give a folder that holds the model.",
        error,
      );
    }
  }

  async *#receive(file: string, response: Response, stall: NodeJS.Timeout, sha256?: string): AsyncIterable<Uint8Array> {
    const total = Number(response.headers.get("content-length")) || undefined;
    const hash = createHash("sha256");
    let loaded = 0;
    try {
      for await (const chunk of response.body ?? []) {
        stall.refresh();
        hash.update(chunk);
        loaded += chunk.length;
        this.#options.onProgress?.({ file, loaded, total });
        yield chunk;
      }
    } catch (error) {
      const what = `it broke off after ${loaded}${total ? ` of ${total}` : ""} bytes (${networkReason(error)})`;
      throw this.#failure(file, what, "Check the connection and try again.", error);
    }
    const arrived = hash.digest("hex");
    if (sha256 !== undefined && arrived !== sha256) {
      throw new ArgmineError("bad-model", {
        problem: `${this.#source}: the hub's ${file} has the SHA-256 ${arrived}, not the expected ${sha256}`,
        fix: "Try again; if the repository has changed, name the earlier revision as owner/name@revision.",
        value: this.#source,
      });
    }
  }

  #refused(file: string, status: number): ArgmineError {
    // The hub answers 401, not 404, to an unknown id, so as not to reveal which private models exist.
    const fix =
      status === 401 || status === 403
        ? "Check the id; for a private or gated model, set HF_TOKEN to a token that may read it."
        : "Try again later, or set HF_ENDPOINT to a mirror.";
    return this.#failure(file, `the hub answered ${status}`, fix);
  }

  #failure(file: string, what: string, fix: string, cause?: unknown): ArgmineError {
    const problem = `${file} of ${this.#source} could not be downloaded: ${what}`;
    return new ArgmineError("download-failed", { problem, fix, value: this.#source, cause });
  }
}

function asRefusal(error: unknown): ArgmineError {
  if (error instanceof ArgmineError && error.code === "bad-model") return error;
  throw error;
}

/** fetch says only "fetch failed" or "terminated", and keeps the reason in its cause. */
function networkReason(error: unknown): string {
  return (error instanceof Error && error.cause !== undefined && reason(error.cause)) || reason(error);
}
