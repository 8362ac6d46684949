import { readdir, stat } from "node:fs/promises";
import type { Document, Flag } from "../../document/document.ts";
import { ArgmineError, reason } from "../../errors.ts";
import type { Summary } from "../api.ts";
import { type Card, cardOf } from "./card.ts";
import { type Rows, rowsOf, withStanding } from "./rows.ts";
import { pathOf, readStored, SUFFIX } from "./stored.ts";

export interface Listing extends Rows {
  /** Of every copy, in the order in which they came. */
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
  #latest?: Listing;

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

  /** For a caller whose write has moved no study. It saves looking at every file. */
  async latest(): Promise<Listing> {
    return this.#latest ?? this.list();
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
    const isAsBefore = known.size === this.#known.size && ids.every((id) => known.get(id) === this.#known.get(id));
    if (isAsBefore && this.#latest) return this.#latest;
    this.#known = known;
    const [cards, damaged]: [Card[], string[]] = [[], []];
    for (const id of ids) {
      const card = known.get(id)?.card;
      if (card instanceof Error) damaged.push(card.message);
      else if (card) cards.push(card);
    }
    cards.sort((a, b) => a.added - b.added);
    this.#latest = { cards, damaged, ...rowsOf(cards) };
    return this.#latest;
  }

  async #cardOf(id: string): Promise<Card | undefined> {
    const stored = await readStored(this.#folder, id);
    return stored && cardOf(stored);
  }
}

/** What a card's document says of itself, in the light of the other copies of its study. */
export function standingIn({ standings }: Rows, { summary, study }: Card): Pick<Document, "meta" | "flags"> {
  return withStanding({ meta: study.meta, flags: summary.flags as Flag[] }, standings.get(summary.id));
}

export function summaryIn(rows: Rows, card: Card): Summary {
  const { summary } = card;
  const { meta, flags = [] } = standingIn(rows, card);
  const { title = summary.title, authors, year, sources } = meta;
  return { ...summary, title, authors, year, sources, flags };
}

/** A workspace that nothing was saved in has no folder yet. */
export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") return [];
    const problem = `${folder}: cannot be used as the workspace (${reason(cause).split(",")[0]})`;
    throw new ArgmineError("bad-workspace", { problem, fix: "Give --workspace a folder.", value: folder, cause });
  });
}
