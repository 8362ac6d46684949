import { findOverlaps } from "../annotation/overlap.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { readCorpus } from "../formats/corpus.ts";
import { fail, warn } from "./report.ts";

/** The documents that are in none of the corpora at these paths. */
export async function without(documents: Document[], paths: readonly string[]): Promise<Document[]> {
  let kept = documents;
  for (const path of paths) {
    const overlaps = findOverlaps(kept, await readCorpus(path, { warn, fail, purpose: "score" }));
    const repeated = new Set(overlaps.map(({ document }) => document));
    kept = kept.filter((document) => !repeated.has(document));
    if (kept.length === 0) {
      const problem = `--exclude ${path}: every training document is in it`;
      throw new ArgmineError("usage", { problem, fix: "Name only held-out splits, as in PATH#test.", value: path });
    }
    if (repeated.size > 0) {
      const ids = overlaps.slice(0, 5).map(({ document }) => document.id);
      warn(
        `Left out of training, as they are also in ${path}: ${repeated.size} documents (${ids.join(", ")}${repeated.size > ids.length ? ", ..." : ""}).`,
      );
    }
  }
  return kept;
}
