import { mkdir, mkdtemp, rm, rmdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Document } from "../../document/document.ts";
import { ArgmineError, reason } from "../../errors.ts";
import { isRunning } from "../../io/atomic-file.ts";
import { look } from "../../io/find-files.ts";
import { Ids } from "../../io/ids.ts";
import { Catalogue, type Listing, namesIn } from "./catalogue.ts";
import { whileLocked } from "./lock.ts";
import { pathOf, readStored, type Stored, SUFFIX, unedited, writeStored } from "./stored.ts";

const LOCK = ".argmine-lock";
const UPLOAD = /^\.argmine-upload-(\d+)-/;
const UNFINISHED_WRITE = /^\.argmine-.*\.tmp$/;

/**
 * A folder of documents and their corrections. Every change reads and replaces one file under a lock that all servers
 * on the folder share, so none can overwrite what it has not seen.
 */
export class Workspace {
  readonly folder: string;
  readonly #catalogue: Catalogue;
  #writing: Promise<unknown> = Promise.resolve();
  #lastAdded = 0;

  constructor(folder: string) {
    this.folder = resolve(folder);
    this.#catalogue = new Catalogue(this.folder);
  }

  list(): Promise<Listing> {
    return this.#catalogue.list();
  }

  async get(id: string): Promise<Stored> {
    const stored = /[/\\\0]/.test(id) ? undefined : await readStored(this.folder, id);
    if (stored) return stored;
    const problem = `${id.slice(0, 200)}: the workspace has no such document`;
    throw new ArgmineError("not-found", { problem, fix: "It may have been deleted. Look in the list.", value: id });
  }

  /**
   * Saves a document under its id, or with a suffix if another has that. The same document mined again replaces the
   * earlier graph, unless that has corrections: then it is `kept`. `finish` sees the id that the document gets.
   */
  add(document: Document, finish = (named: Document): Document => named): Promise<{ stored: Stored; kept: boolean }> {
    return this.#exclusively(async () => {
      const ids = new Ids();
      for (;;) {
        const id = ids.claim(document.id);
        const there = await readStored(this.folder, id).catch(() => "damaged" as const);
        if (there === "damaged" || (there && !isSame(there.document, document))) continue;
        if (there?.document.corrected) return { stored: there, kept: true };
        if (there && document.flags?.includes("failed")) return { stored: there, kept: false };
        this.#lastAdded = Math.max(Date.now(), this.#lastAdded + 1);
        const stored = unedited(finish({ ...document, id }), there?.added ?? this.#lastAdded);
        await writeStored(this.folder, stored);
        return { stored, kept: false };
      }
    });
  }

  /** Saves a change to a document that is still at the revision which its author saw. */
  change(id: string, revision: string, change: (stored: Stored) => Stored): Promise<Stored> {
    return this.#exclusively(async () => {
      const stored = await this.get(id);
      if (stored.revision !== revision) {
        const problem = `${id} has been changed elsewhere, perhaps in another tab, so this change was not made`;
        throw new ArgmineError("conflict", { problem, fix: "Load it again, and repeat the change.", value: revision });
      }
      const changed = change(stored);
      await writeStored(this.folder, changed);
      return changed;
    });
  }

  delete(id: string): Promise<void> {
    return this.#exclusively(async () => {
      await this.get(id);
      await rm(pathOf(this.folder, id));
    });
  }

  /** Deletes argmine's files and no others, then the folder if that leaves it empty. */
  async erase(): Promise<void> {
    if (!(await look(this.folder))) return;
    await this.#exclusively(async () => {
      for (const name of await namesIn(this.folder)) {
        if (name.endsWith(SUFFIX) || UNFINISHED_WRITE.test(name)) await rm(join(this.folder, name), { force: true });
      }
    });
    await this.discardAbandonedUploads();
    await this.#inTurn(() => rmdir(this.folder).catch(() => {}));
    await this.list();
  }

  /** A new folder for an upload. It lies in the workspace, so that a person's texts are stored in one place only. */
  uploadFolder(): Promise<string> {
    return this.#exclusively(() => mkdtemp(join(this.folder, `.argmine-upload-${process.pid}-`)));
  }

  /** Those that a killed server left behind. */
  async discardAbandonedUploads(): Promise<void> {
    for (const name of await namesIn(this.folder)) {
      const owner = UPLOAD.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) await rm(join(this.folder, name), { recursive: true, force: true });
    }
  }

  /** Resolves once every change that was asked for is on disk. */
  async settled(): Promise<void> {
    await this.#writing;
  }

  #exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      try {
        await mkdir(this.folder, { recursive: true, mode: 0o700 });
        return await whileLocked(join(this.folder, LOCK), work);
      } catch (cause) {
        if (!(cause instanceof Error && "syscall" in cause)) throw cause;
        const problem = `${this.folder}: the workspace cannot be written (${reason(cause).split(",")[0]})`;
        const fix = "Make room there, or give --workspace a folder that you may write to.";
        throw new ArgmineError("write-failed", { problem, fix, value: this.folder, cause });
      }
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#writing.then(work);
    this.#writing = result.catch(() => {});
    return result;
  }
}

/**
 * A study that two exports hold is two documents, as it is to `argmine mine`. A file's folder makes no difference.
 * A record that came without text is the same when it comes with it, as it does once its table's column is named.
 */
function isSame(stored: Document, added: Document): boolean {
  const [fileA, fileB] = [stored, added].map(({ meta }) => basename(meta.source ?? ""));
  return [added.text, ""].includes(stored.text) && stored.meta.title === added.meta.title && fileA === fileB;
}
