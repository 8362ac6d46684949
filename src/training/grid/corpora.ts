import { join } from "node:path";
import type { Document } from "../../document/document.ts";
import { writeAtomically } from "../../io/atomic-file.ts";
import { hashOf } from "../../store/model-folder.ts";

/** A corpus as it was when the grid started. */
export interface Corpus {
  documents: readonly Document[];
  hash: string;
  /** The copy that the runs read, so that an edit to the original cannot reach a grid that is under way. */
  path: string;
}

/** Copies documents into `out`. The hash leaves out where they were read from, so a corpus may move. */
export async function copyCorpus(documents: readonly Document[], out: string): Promise<Corpus> {
  const lines = documents.map((one) => `${JSON.stringify({ ...one, meta: { ...one.meta, source: undefined } })}\n`);
  const hash = hashOf(lines).slice(0, 12);
  const path = join(out, "corpora", `${hash}.jsonl`);
  await writeAtomically(path, lines);
  return { documents, hash, path };
}
