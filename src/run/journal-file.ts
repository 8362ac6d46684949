// A journal is JSON lines, and only ever grows: a header, then an entry for each document, numbered from 0. A line that
// a crash or a full disk has cut short does not parse, and is passed over.
import { appendFileSync, createReadStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import type { Document } from "../document/document.ts";
import { ArgmineError, reason } from "../errors.ts";
import { parsedLine } from "../io/json-line.ts";
import { linesOf } from "../io/lines.ts";
import type { Failure } from "../miner/pool-messages.ts";

export const JOURNAL_VERSION = 1;

/** Each line is with the system at once, which is enough for a killed process. This bounds what a power cut loses. */
const SYNC_MS = 1000;

/** What a run's results depend on. */
export interface Identity {
  input: string;
  model: string;
  /** By their names on the command line. */
  options: Record<string, string | boolean | undefined>;
}

export interface Header extends Identity {
  argmineJournal: number;
}

/** `of` is a digest of the document that was read. `mined` has empty `meta` and `text`, which the input gives again. */
export type Entry = { n: number; of: string } & ({ mined: Document } | { failure: Required<Failure> });

export async function headerOf(path: string): Promise<Header | undefined> {
  for await (const line of objectsIn<Header>(path)) return typeof line.argmineJournal === "number" ? line : undefined;
  return undefined;
}

/** The entries from the first on, as far as none is missing. Of two with one number, the first counts. */
export async function* entriesOf(path: string): AsyncGenerator<Entry> {
  let next = 0;
  for await (const line of objectsIn<Entry>(path)) {
    if (line.n !== next || !("mined" in line || "failure" in line)) continue;
    next++;
    yield line;
  }
}

async function* objectsIn<T>(path: string): AsyncGenerator<T> {
  try {
    for await (const line of linesOf(createReadStream(path, "utf8"))) {
      const object = parsedLine<T>(line);
      if (object) yield object;
    }
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return;
    const problem = `${path}: the journal cannot be read (${reason(cause).split(",")[0]})`;
    throw new ArgmineError("bad-input", { problem, fix: "Check that you may read it.", value: path, cause });
  }
}

/** Adds to a journal, which is made only when there is a first entry. */
export class JournalWriter {
  readonly #path: string;
  readonly #opening: string;
  #file?: FileHandle;
  #syncedAt = performance.now();

  /** With an identity it starts a journal. Without, it goes on with one, on a new line. */
  constructor(path: string, identity?: Identity) {
    this.#path = path;
    this.#opening = identity ? `${JSON.stringify({ argmineJournal: JOURNAL_VERSION, ...identity })}\n` : "\n";
  }

  async add(entry: Entry): Promise<void> {
    try {
      const opening = this.#file ? "" : this.#opening;
      this.#file ??= await open(this.#path, "a", 0o600);
      appendFileSync(this.#file.fd, `${opening}${JSON.stringify(entry)}\n`);
      if (performance.now() - this.#syncedAt < SYNC_MS) return;
      await this.#file.datasync();
      this.#syncedAt = performance.now();
    } catch (cause) {
      const problem = `${this.#path}: the run's journal cannot be written (${reason(cause).split(",")[0]})`;
      throw new ArgmineError("write-failed", { problem, fix: "Make room on the disk.", value: this.#path, cause });
    }
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }
}
