import { createHash } from "node:crypto";
import type { Document, Meta } from "../document/document.ts";
import { DiskMap } from "../io/disk-map.ts";

/** Under this many letters a title, such as "Editorial" or "Authors' reply", may be that of many papers in a year. */
const DISTINCT_TITLE = 25;

/** Finds the documents of a run that are the same study: by DOI, by PMID, or by title and year. */
export class Duplicates {
  /** The id of the first document of the study that each key belongs to. */
  readonly #firstByKey = new DiskMap<string>();

  /** The document, flagged if an earlier one is the same study. */
  check(document: Document): Document {
    const keys = keysOf(document.meta);
    const known = keys.map((key) => this.#firstByKey.get(key));
    const first = known.find((id) => id !== undefined);
    for (const [index, key] of keys.entries())
      if (known[index] === undefined) this.#firstByKey.set(key, first ?? document.id);
    if (first === undefined) return document;
    const flags = [...new Set([...(document.flags ?? []), "duplicate" as const])];
    return { ...document, meta: { ...document.meta, duplicateOf: first }, flags };
  }
}

function keysOf({ doi, pmid, title = "", year, authors }: Meta): string[] {
  const letters = lettersOf(title);
  const surname = lettersOf(authors?.at(0)?.split(/[ ,]/)[0] ?? "");
  const keys = [
    doi && `doi ${doi.toLowerCase()}`,
    pmid && `pmid ${pmid}`,
    letters && year && `title ${letters} ${year} ${letters.length < DISTINCT_TITLE ? surname : ""}`,
  ];
  // A digest is short, and unlike a slice of a string it does not keep the text around it in memory.
  return keys.flatMap((key) => (key ? createHash("sha256").update(key).digest().toString("latin1", 0, 12) : []));
}

/** Databases differ in case, accents, punctuation and spacing. */
function lettersOf(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
