import { existsSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { ArgmineError } from "../errors.ts";
import { writeAtomically } from "../io/atomic-file.ts";
import { COMMIT, type Download, type DownloadOptions, download, downloadFault } from "./download.ts";

export type { DownloadProgress } from "./download.ts";

export interface HubOptions extends DownloadOptions {
  /** The commit to download from, in place of the one that the revision stands for today. */
  commit?: string;
  /** Keeps the files under the commit's name, for when the revision's folder holds those of another. */
  isApart?: boolean;
}

/** In a cached repository, names the commit that its files came from. */
const COMMIT_FILE = "commit";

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
  readonly folder: string;
  readonly #source: string;
  readonly #id: string;
  readonly #revision: string;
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
    [this.#id, this.#revision = "main"] = source.split("@");
    this.#source = source;
    this.#options = options;
    const version = (options.isApart && options.commit) || encodeURIComponent(this.#revision);
    this.folder = join(cacheFolder(), "hub", `${this.#id}@${version}`);
  }

  /** Unknown for files that were copied into the cache, or that came from a hub which names no commits. */
  get commit(): string | undefined {
    const path = join(this.folder, COMMIT_FILE);
    return existsSync(path) ? COMMIT.exec(readFileSync(path, "utf8"))?.[0] : undefined;
  }

  /**
   * What `load` makes of the cached file, or undefined where the repository has no such file. `load` is also the check:
   * a cached file that it refuses is downloaded again, and a download that it refuses is not kept.
   */
  async read<T>(file: string, load: (path: string) => Promise<T>, sha256?: string): Promise<T | undefined> {
    const path = join(this.folder, file);
    let refusal: ArgmineError | undefined;
    if (existsSync(path)) {
      try {
        return await load(path);
      } catch (error) {
        refusal = asRefusal(error);
      }
    } else if (existsSync(`${path}.missing`)) return undefined;
    const wanted = { source: this.#source, id: this.#id, revision: this.#revision, file, path, sha256 };
    const found = await this.#download(wanted).catch((error: unknown) => {
      if (!refusal || !(error instanceof ArgmineError) || error.code !== "download-failed") throw error;
      throw new ArgmineError("bad-model", { ...error, problem: `${refusal.problem}, and ${error.problem}` });
    });
    if (!found) {
      this.#missing.push(path);
      return undefined;
    }
    const loaded = await load(path).catch(async (error: unknown) => {
      const what = `what arrived is unusable (${asRefusal(error).problem.replace(`${path}: `, "")})`;
      await rm(path, { force: true });
      const fix = "Try again, and check that no proxy or sign-in page answers in the hub's place.";
      throw new ArgmineError("download-failed", downloadFault(wanted, what, fix));
    });
    if (found.commit) await writeAtomically(join(this.folder, COMMIT_FILE), [found.commit]);
    return loaded;
  }

  /** Records the files that the repository lacks. Call it once the rest has proved enough: they are not asked for again. */
  async rememberMissing(): Promise<void> {
    for (const path of this.#missing.splice(0)) await writeAtomically(`${path}.missing`, []);
  }

  /** A mirror may hold a branch and none of its history. The weights' hash then tells whether the branch will do. */
  async #download(wanted: Download): ReturnType<typeof download> {
    const { commit } = this.#options;
    const pinned = commit && (await download({ ...wanted, revision: commit }, this.#options));
    return pinned || download(wanted, this.#options);
  }
}

function asRefusal(error: unknown): ArgmineError {
  if (error instanceof ArgmineError && error.code === "bad-model") return error;
  throw error;
}
