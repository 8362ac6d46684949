import { readdir, stat } from "node:fs/promises";
import type { Meta } from "../../document/document.ts";
import { ArgmineError, reason } from "../../errors.ts";
import { searchableOf } from "../../present/search.ts";
import type { Summary } from "../api.ts";
import { pathOf, readStored, SUFFIX, summaryOfStored } from "./stored.ts";

/** What is kept in memory of a stored document. */
export interface Card {
  summary: Summary;
  meta: Meta;
  added: number;
  searchable: string;
}

export interface Listing {
  /** In the order in which the documents came. */
  cards: Card[];
  damaged: string[];
}

/** How many files are open at once. */
const BATCH = 50;

/** Lists a workspace. The folder is the truth, since another server may write to it: a file is read again if it has changed. */
export class Catalogue {
  readonly #folder: string;
  #known = new Map<string, { stamp: string; card?: Card | ArgmineError }>();
  #last: Promise<unknown> = Promise.resolve();
  #next?: Promise<Listing>;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** A scan under way may have missed the caller's own write. All who ask meanwhile share the one after it. */
  list(): Promise<Listing> {
    this.#next ??= this.#last.then(() => {
      this.#next = undefined;
      return this.#scan();
    });
    this.#last = this.#next.catch(() => {});
    return this.#next;
  }

  async #scan(): Promise<Listing> {
    const ids = (await namesIn(this.#folder)).flatMap((name) =>
      // macOS leaves a "._" twin beside each file on a foreign disk.
      name.endsWith(SUFFIX) && !name.startsWith(".") ? name.slice(0, -SUFFIX.length) : [],
    );
    const known = new Map<string, { stamp: string; card?: Card | ArgmineError }>();
    const look = async (id: string): Promise<void> => {
      const entry = await stat(pathOf(this.#folder, id)).catch(() => undefined);
      const stamp = `${entry?.ino} ${entry?.ctimeMs} ${entry?.size}`;
      const old = this.#known.get(id);
      known.set(id, old?.stamp === stamp ? old : { stamp, card: await this.#cardOf(id).catch((error) => error) });
    };
    for (let start = 0; start < ids.length; start += BATCH)
      await Promise.all(ids.slice(start, start + BATCH).map(look));
    this.#known = known;
    const listing: Listing = { cards: [], damaged: [] };
    for (const id of ids) {
      const card = known.get(id)?.card;
      if (card instanceof Error) listing.damaged.push(card.message);
      else if (card) listing.cards.push(card);
    }
    listing.cards.sort((a, b) => a.added - b.added);
    return listing;
  }

  async #cardOf(id: string): Promise<Card | undefined> {
    const stored = await readStored(this.#folder, id);
    if (!stored) return undefined;
    const { document, added } = stored;
    return { summary: summaryOfStored(stored), meta: document.meta, added, searchable: searchableOf(document) };
  }
}

/** A workspace that nothing was saved in has no folder yet. */
export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") return [];
    const problem = `${folder}: cannot be used as the workspace (${reason(cause).split(",")[0]})`;
    throw new ArgmineError("bad-workspace", { problem, fix: "Give --workspace a folder.", value: folder, cause });
  });
}
