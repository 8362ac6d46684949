// An upload lies in a folder of its own until it is mined, with what it takes to say how far it came and to go on.
import { appendFile, readdir, readFile, rm, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../io/atomic-file.ts";
import { splitLines } from "../../io/lines.ts";
import { tryLock, type Unlock } from "../../io/lock.ts";
import { FATES } from "../workspace/arrivals.ts";
import { Failure } from "../workspace/failures.ts";

const Manifest = z.object({
  format: z.literal(1),
  /** When it began, in milliseconds since 1970. */
  started: z.number(),
  /** The form's fields that say how to read and mine. */
  settings: z.record(z.string(), z.string()),
  /** The files that the sender announced. */
  expected: z.array(z.string()),
  /** The files that were saved, in order. It is missing until the sending has ended. */
  files: z.array(z.string()).optional(),
  unsaved: z.array(Failure),
  /** How many documents each file holds, in order. It is missing until all have been read. */
  documents: z.array(z.tuple([z.string(), z.number()])).optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** A document that is in the workspace: its id there, and what became of it. */
const Saved = z.tuple([z.string(), z.enum(FATES)]);
export type Saved = z.infer<typeof Saved>;

export class UploadFolder {
  readonly path: string;
  /** Holds the files that arrived whole. */
  readonly files: string;
  /** Takes the documents that are read from them, one a line. */
  readonly spool: string;
  #unlock?: Unlock;

  constructor(path: string) {
    this.path = path;
    this.files = join(path, "files");
    this.spool = join(path, "read.jsonl");
  }

  /** False if a server is at work on it, or it is gone. The claim ends with the process, however that ends. */
  async claim(): Promise<boolean> {
    try {
      const unlock = await tryLock(join(this.path, "lock"));
      this.#unlock ??= unlock;
      return unlock !== undefined;
    } catch (error) {
      // A full disk must not keep a person from their downloads. Where the lock cannot be made, nobody holds it.
      return (error as NodeJS.ErrnoException).code !== "ENOENT";
    }
  }

  release(): void {
    this.#unlock?.();
    this.#unlock = undefined;
  }

  async discard(): Promise<void> {
    // The manifest goes first, so that what a crash leaves of the rest is not taken for an upload.
    await rm(join(this.path, "upload.json"), { force: true });
    this.release();
    await rm(this.path, { recursive: true, force: true });
  }

  writeManifest(manifest: Manifest): Promise<void> {
    return writeAtomically(join(this.path, "upload.json"), [JSON.stringify(manifest)]);
  }

  /** Undefined if no file had begun to arrive. */
  async manifest(): Promise<Manifest | undefined> {
    return parsed(Manifest, await readFile(join(this.path, "upload.json"), "utf8").catch(() => ""));
  }

  /** Each starts a line, so that one which a crash has cut spoils no other. */
  noteSaved(saved: Saved): Promise<void> {
    return appendFile(join(this.path, "saved.jsonl"), `\n${JSON.stringify(saved)}`);
  }

  async saved(): Promise<Saved[]> {
    const lines = splitLines(await readFile(join(this.path, "saved.jsonl"), "utf8").catch(() => ""));
    return lines.map((line) => parsed(Saved, line)).filter((saved) => saved !== undefined);
  }

  /** With forward slashes. */
  async arrived(): Promise<string[]> {
    const entries = await readdir(this.files, { recursive: true, withFileTypes: true }).catch(() => []);
    const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
    return paths.map((path) => path.slice(this.files.length + 1).replaceAll(sep, "/")).sort();
  }

  async sizeOf(file: string): Promise<number | undefined> {
    return (await stat(join(this.files, file)).catch(() => undefined))?.size;
  }
}

function parsed<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
