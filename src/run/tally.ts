import type { Document, Flag } from "../document/document.ts";

/** What keeps a document from having a graph. */
const UNMINED: Flag[] = ["no-abstract", "not-english", "scanned", "failed"];

export interface Counts {
  read: number;
  mined: number;
  withoutAbstract: number;
  notEnglish: number;
  scanned: number;
  duplicates: number;
  /** Copies that a workspace merged into other documents. They are not among those read. */
  merged: number;
  /** Files and records that could not be read, and documents that were read but could not be mined. */
  failed: number;
}

/** Accounts for every record of a run. */
export class Tally {
  #read = 0;
  #mined = 0;
  #merged = 0;
  #failures = 0;
  #hasEssays = false;
  readonly #flags = new Map<Flag, number>();

  add({ flags = [], feedback, meta }: Pick<Document, "flags" | "feedback" | "meta">): void {
    this.#merged += meta.mergedCopies ?? 0;
    this.#hasEssays ||= feedback !== undefined;
    this.#read++;
    if (!flags.some((flag) => UNMINED.includes(flag))) this.#mined++;
    for (const flag of flags) this.#flags.set(flag, this.#count(flag) + 1);
  }

  /** A record or a file that could not be read or mined. */
  fail(): void {
    this.#failures++;
  }

  get counts(): Counts {
    return {
      read: this.#read,
      mined: this.#mined,
      withoutAbstract: this.#count("no-abstract"),
      notEnglish: this.#count("not-english"),
      scanned: this.#count("scanned"),
      duplicates: this.#count("duplicate"),
      merged: this.#merged,
      failed: this.#failures,
    };
  }

  /** Nothing was read but one document, with nothing to say of it, or one failure that has had its line. */
  get isTrivial(): boolean {
    return this.#read + this.#failures <= 1 && this.#mined === this.#read && !this.#flags.has("duplicate");
  }

  line(isMined: boolean): string {
    const ifAny = (flag: Flag, words: string): string[] =>
      this.#flags.has(flag) ? [`${this.#count(flag)} ${words}`] : [];
    const duplicates = this.#count("duplicate");
    return [
      `${this.#read} read`,
      ...(isMined ? [`${this.#mined} mined`] : []),
      ...(this.#hasEssays ? ifAny("no-abstract", "without text") : [`${this.#count("no-abstract")} without abstract`]),
      ...ifAny("not-english", "not in English"),
      ...ifAny("scanned", "scanned"),
      ...(this.#hasEssays && duplicates === 0
        ? []
        : [`${duplicates} ${duplicates === 1 ? "duplicate" : "duplicates"}`]),
      `${this.#failures} failed`,
    ].join(", ");
  }

  #count(flag: Flag): number {
    return this.#flags.get(flag) ?? 0;
  }
}
