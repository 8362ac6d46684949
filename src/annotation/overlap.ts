import type { Document } from "../document/document.ts";

/** Runs of this many words are compared. Two different abstracts share a few stock phrases of that length at most. */
const RUN = 6;

/** The share of the shorter text's runs that makes two texts one. Headings, a title or another tokeniser cost far less. */
const SAME = 0.5;

export interface Overlap {
  document: Document;
  /** The held-out document that it repeats. */
  held: Document;
  by: "pmid" | "text";
}

/** The documents that are also among the held-out ones: by PMID, or by most of their wording, whatever its punctuation. */
export function findOverlaps(documents: readonly Document[], heldOut: readonly Document[]): Overlap[] {
  const byPmid = new Map(heldOut.flatMap((held) => (held.meta.pmid ? [[held.meta.pmid, held] as const] : [])));
  // A brat corpus has no field for a PMID, and may name its files by them.
  const byId = new Map(heldOut.map((held) => [held.id, held]));
  const holders = new Map<string, number[]>();
  const sizes = heldOut.map(({ text }, index) => {
    const runs = runsOf(text);
    for (const run of runs) if (!holders.get(run)?.push(index)) holders.set(run, [index]);
    return runs.size;
  });

  return documents.flatMap((document): Overlap[] => {
    const { pmid } = document.meta;
    const namesake = pmid ? (byPmid.get(pmid) ?? byId.get(pmid)) : byPmid.get(document.id);
    if (namesake) return [{ document, held: namesake, by: "pmid" }];
    const runs = runsOf(document.text);
    const shared = new Map<number, number>();
    for (const run of runs) for (const index of holders.get(run) ?? []) shared.set(index, (shared.get(index) ?? 0) + 1);
    const twin = [...shared].find(([index, count]) => count >= SAME * Math.min(runs.size, sizes[index]));
    return twin ? [{ document, held: heldOut[twin[0]], by: "text" }] : [];
  });
}

function runsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const count = words.length === 0 ? 0 : Math.max(1, words.length - RUN + 1);
  return new Set(Array.from({ length: count }, (_, start) => words.slice(start, start + RUN).join(" ")));
}
