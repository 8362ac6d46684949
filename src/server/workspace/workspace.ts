import { mkdir, rm, rmdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Document } from "../../document/document.ts";
import { ArgmineError, reason } from "../../errors.ts";
import { writeAtomically } from "../../io/atomic-file.ts";
import { readBytes } from "../../io/files.ts";
import { look } from "../../io/find-files.ts";
import { Ids } from "../../io/ids.ts";
import { whileLocked } from "../../io/lock.ts";
import { type Account, accountOf } from "./account.ts";
import { type Arrival, arrivalAt, type Earlier, isSame } from "./arrivals.ts";
import { Catalogue, type Listing, namesIn } from "./catalogue.ts";
import { FAILURES_FILE, type Failure, readFailures, sentAgainIn, writeFailures } from "./failures.ts";
import { withStanding } from "./rows.ts";
import {
  ORIGINAL_SUFFIX,
  originalPathOf,
  pathOf,
  readStored,
  type Stored,
  SUFFIX,
  unedited,
  writeStored,
} from "./stored.ts";

const LOCK = ".argmine-lock";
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

  /** The list as it was last seen. */
  latest(): Promise<Listing> {
    return this.#catalogue.latest();
  }

  async accountOf(listing: Listing): Promise<Account> {
    return accountOf(listing, await readFailures(this.folder));
  }

  async get(id: string): Promise<Stored> {
    const stored = /[/\\\0]/.test(id) ? undefined : await readStored(this.folder, id);
    if (stored) return stored;
    const problem = `${id.slice(0, 200)}: the workspace has no such document`;
    throw new ArgmineError("not-found", { problem, fix: "It may have been deleted. Look in the list.", value: id });
  }

  /**
   * Saves a document under its id, or with a suffix if another has that. One that is there already is not stored twice:
   * `arrivalAt` says what becomes of it. The Word file at `original` is kept beside it.
   */
  add(marked: Document, earlier?: Earlier, original?: string): Promise<Arrival> {
    const document = withStanding(marked);
    return this.exclusively(async () => {
      const { id, there } = await this.#placeFor(document, earlier);
      this.#lastAdded = Math.max(Date.now(), this.#lastAdded + 1);
      const arrival: Arrival = there
        ? arrivalAt(there, document)
        : { stored: unedited({ ...document, id }, this.#lastAdded), fate: document.corrected ? "taken" : "new" };
      if (original) await writeAtomically(originalPathOf(this.folder, id), [await readBytes(original)]);
      if (arrival.stored !== there) await writeStored(this.folder, arrival.stored);
      if (!document.corrected) earlier?.match(id);
      return arrival;
    });
  }

  async #placeFor(document: Document, earlier?: Earlier): Promise<{ id: string; there?: Stored }> {
    const read = (id: string): Promise<Stored | undefined | "damaged"> =>
      readStored(this.folder, id).catch(() => "damaged" as const);
    const holds = (there: Stored | undefined | "damaged"): there is Stored =>
      typeof there === "object" && isSame(there.document, document);
    const ids = new Ids();
    for (;;) {
      const id = ids.claim(document.id);
      const there = await read(id);
      if (holds(there)) return { id, there };
      if (there !== undefined) continue;
      // Its id depends on what came with it, so last time it may have got another.
      const otherId = earlier?.idOf(document);
      const other = otherId === undefined ? undefined : await read(otherId);
      return holds(other) ? { id: other.document.id, there: other } : { id };
    }
  }

  /** Saves a change to a document that is still at the revision which its author saw. */
  change(id: string, revision: string, change: (stored: Stored) => Stored): Promise<Stored> {
    return this.exclusively(async () => {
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

  /** The copies that were merged into it go too, or the next of them would take its row. */
  delete(id: string): Promise<void> {
    return this.exclusively(async () => {
      await this.get(id);
      const merged = (await this.list()).rows.find(({ card }) => card.summary.id === id)?.merged ?? [];
      for (const gone of [...merged.map(({ summary }) => summary.id), id]) {
        await rm(originalPathOf(this.folder, gone), { force: true });
        await rm(pathOf(this.folder, gone));
      }
    });
  }

  /** What was wrong with these files when they came before is forgotten, as they have come again. */
  replaceFailures(files: readonly string[], failures: readonly Failure[]): Promise<void> {
    const againAs = sentAgainIn([...files, ...failures.map(({ file }) => file)]);
    return this.exclusively(async () => {
      const others = (await readFailures(this.folder)).filter(({ file }) => againAs(file) === undefined);
      await writeFailures(this.folder, [...others, ...failures]);
    });
  }

  addFailures(failures: readonly Failure[]): Promise<void> {
    return this.exclusively(async () => {
      const all = [...(await readFailures(this.folder)), ...failures];
      await writeFailures(this.folder, [...new Map(all.map((failure) => [failure.message, failure])).values()]);
    });
  }

  async forgetFailures(): Promise<void> {
    if (await look(this.folder)) await this.exclusively(() => writeFailures(this.folder, []));
  }

  /** Deletes argmine's files and no others, then the folder if that leaves it empty. */
  async erase(): Promise<void> {
    if (!(await look(this.folder))) return;
    await this.exclusively(async () => {
      for (const name of await namesIn(this.folder)) {
        if (
          name.endsWith(SUFFIX) ||
          name.endsWith(ORIGINAL_SUFFIX) ||
          name === FAILURES_FILE ||
          UNFINISHED_WRITE.test(name)
        )
          await rm(join(this.folder, name), { force: true });
      }
    });
    await this.#inTurn(() => rmdir(this.folder).catch(() => {}));
    await this.list();
  }

  /** Resolves once every change that was asked for is on disk. */
  async settled(): Promise<void> {
    await this.#writing;
  }

  /** Does work that writes in the folder, while no server does any other. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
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
