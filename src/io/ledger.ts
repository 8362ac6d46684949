// How argmine knows its own files. A folder that it writes into gets one hidden file of JSON lines: a header, then an
// entry for each output. It goes wherever the folder is moved or copied, and it holds digests, not names or text.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile, readdir, readFile, rename } from "node:fs/promises";
import { basename, join } from "node:path";
import { writeAtomically } from "./atomic-file.ts";
import { look } from "./find-files.ts";
import { parsedLine } from "./json-line.ts";
import { splitLines } from "./lines.ts";
import { whileLocked } from "./lock.ts";

const LEDGER = ".argmine-outputs";
const HEADER = { argmineOutputs: 1, about: "By these digests, argmine knows which files here it may replace." };

/** The bit of a folder such as /tmp, in which no user may replace another's file. */
const STICKY = 0o1000;

/** What is noted of an output. */
export interface Origin {
  /** How many results it holds. */
  results?: number;
  /** It is one of the files of a format that is written as a folder. */
  inFolder?: boolean;
  /** How many levels above it the nearest folder is that held one of its inputs. 0 is its own folder. */
  inputsAbove?: number;
}

/** `name` and `content` are digests. */
type Entry = Origin & { name: string; content: string };

export class Ledger {
  readonly #folder: string;
  readonly #path: string;
  /** By `name`, oldest first, as they were when the ledger was opened. */
  readonly #entries: Map<string, Entry[]>;
  #isPruned = false;

  private constructor(folder: string, path: string, entries: Map<string, Entry[]>) {
    this.#folder = folder;
    this.#path = path;
    this.#entries = entries;
  }

  static async of(folder: string): Promise<Ledger> {
    const isShared = ((await look(folder))?.mode ?? 0) & STICKY;
    const path = join(folder, isShared ? `${LEDGER}-${process.getuid?.()}` : LEDGER);
    return new Ledger(folder, path, await entriesAt(path));
  }

  /** Of the last output that had this name, whatever has been done to it since. */
  originOf(name: string): Origin | undefined {
    return this.#entries.get(keyOf(name))?.at(-1);
  }

  /** Of the file with this name, if it is just as argmine wrote it. */
  async originIfUnchanged(name: string): Promise<Origin | undefined> {
    const entries = this.#entries.get(keyOf(name));
    const content = entries && (await digestOfFile(join(this.#folder, name)).catch(() => undefined));
    return entries?.findLast((entry) => entry.content === content);
  }

  /** Renames a finished file to `path`, to which `name` may be a link. It is entered first, so that no crash leaves an output unknown. */
  async put(finished: string, path: string, origin: Origin, name = basename(path)): Promise<void> {
    const entry: Entry = { name: keyOf(name), content: await digestOfFile(finished), ...origin };
    // Runs with different outputs may share the folder.
    await whileLocked(`${this.#path}-lock`, async () => {
      if (!this.#isPruned) await this.#prune();
      await appendFile(this.#path, `${JSON.stringify(entry)}\n`);
      await rename(finished, path);
    });
  }

  /** Forgets files that are gone. Of the others it keeps two versions, since a crash may have kept the last from its place. */
  async #prune(): Promise<void> {
    const entries = await entriesAt(this.#path);
    const kept = (await readdir(this.#folder)).flatMap((name) => {
      const versions = new Map(
        entries
          .get(keyOf(name))
          ?.toReversed()
          .map((entry) => [entry.content, entry]),
      );
      return [...versions.values()].slice(0, 2).reverse();
    });
    await writeAtomically(this.#path, [[HEADER, ...kept].map((line) => `${JSON.stringify(line)}\n`).join("")]);
    this.#isPruned = true;
  }
}

/** A ledger that is missing or damaged only makes argmine more careful. */
async function entriesAt(path: string): Promise<Map<string, Entry[]>> {
  const entries = new Map<string, Entry[]>();
  for (const line of splitLines(await readFile(path, "utf8").catch(() => ""))) {
    const entry = parsedLine<Entry>(line);
    if (entry?.name) entries.set(entry.name, [...(entries.get(entry.name) ?? []), entry]);
  }
  return entries;
}

/** A copy through macOS may spell a name's accents in another way. */
function keyOf(name: string): string {
  return createHash("sha256").update(name.normalize()).digest("hex").slice(0, 16);
}

async function digestOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex").slice(0, 32);
}
