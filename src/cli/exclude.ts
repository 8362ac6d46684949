import { findOverlaps } from "../annotation/overlap.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { readDocuments } from "../run/documents.ts";
import { warn } from "./report.ts";

/** The documents that are in none of these inputs. One that cannot be read whole stops the run, as it might hide a leak. */
export async function without(documents: Document[], paths: readonly string[]): Promise<Document[]> {
  let kept = documents;
  for (const path of paths) {
    const heldOut: Document[] = [];
    for await (const document of readDocuments(path, { onWarning: warn })) heldOut.push(document);
    const overlaps = findOverlaps(kept, heldOut);
    const repeated = new Set(overlaps.map(({ document }) => document));
    kept = kept.filter((document) => !repeated.has(document));
    if (kept.length === 0) {
      const problem = `--exclude ${path}: every training document is in it`;
      throw new ArgmineError("usage", { problem, fix: "Name only held-out splits, as in PATH#test.", value: path });
    }
    if (repeated.size > 0) {
      const ids = overlaps.slice(0, 5).map(({ document }) => document.id);
      warn(
        `Documents left out of training, as they are also in ${path}: ${repeated.size} (${ids.join(", ")}${repeated.size > ids.length ? ", ..." : ""}).`,
      );
    }
  }
  return kept;
}
