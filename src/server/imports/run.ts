import { setTimeout as sleep } from "node:timers/promises";
import { createDocument, type Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { Notices } from "../../io/notices.ts";
import { Duplicates } from "../../review/duplicates.ts";
import { documentOf, mineInOrder, placeOf, type Work } from "../../run/mine-in-order.ts";
import type { Import } from "../api.ts";
import type { Mine } from "../models.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Order, readUpload, spooled } from "./reader.ts";

/** Progress is asked for often, so it must stay small even if every record of an export is bad. */
const MAX_LINES = 500;

const WAIT_WHEN_BUSY_MS = 50;

type Take = (document: Document, notices: Notices) => unknown;

export interface Job {
  progress: Import;
  /** It holds the uploaded files. */
  folder: string;
  order: Omit<Order, "skip">;
  mine: Mine;
  /** How many documents to have mined at once. With few, other requests need not wait long. */
  window: () => number;
}

/** Gives the number of documents. A file or a record that cannot be read is told of, and the rest go on. */
export async function readFiles({ progress, folder, order }: Job, signal: AbortSignal): Promise<number> {
  const fail = (line: string): void => addLine(progress.failures, line);
  const warn = (line: string): void => addLine(progress.warnings, line);
  progress.total = await readUpload(folder, order, { fail, warn, signal });
  return progress.total;
}

/** Mines what was read, and gives each document to `take` in order. One that cannot be mined is flagged. */
export async function mineFiles(job: Job, take: Take, signal: AbortSignal): Promise<void> {
  const { progress, order, window, mine } = job;
  const notices = new Notices();
  const work: Work = { window, mine: (document) => minedOrCorrected(document, mine, signal) };
  try {
    for await (const attempt of mineInOrder<never>(spooled(order.spool), async () => work, signal)) {
      const document = documentOf(attempt);
      if ("error" in attempt) addLine(progress.failures, attempt.error.message);
      if (document.flags?.includes("not-english"))
        notices.add(placeOf(document), "not in English, so flagged and given no graph. Mine a translation instead.");
      await take(document, notices);
      progress.done++;
    }
  } finally {
    notices.flush((line) => addLine(progress.warnings, line));
  }
}

export async function savingIn(workspace: Workspace, { progress, order }: Job): Promise<Take> {
  const flagDuplicate = order.genre === "essay" ? undefined : await duplicatesIn(workspace);
  return async (document, notices) => {
    const { stored, kept } = await workspace.add(document, flagDuplicate);
    if (kept) notices.add(placeOf(document), "already here with corrections, which were kept.");
    progress.first ??= stored.document.id;
    progress.kept += Number(kept);
  };
}

export function addLine(lines: string[], line: string): void {
  if (lines.length < MAX_LINES) lines.push(line);
  else lines[MAX_LINES] = `There are more than these ${MAX_LINES}. "argmine mine" lists them all.`;
}

/** A corrected document, such as one downloaded from another workspace, is taken as it is. */
async function minedOrCorrected(document: Document, mine: Mine, signal: AbortSignal): Promise<Document> {
  if (document.corrected) return document;
  const { id, text, meta, flags, sections, headings } = document;
  for (;;) {
    try {
      return await mine({ ...createDocument(id, text, meta), flags, sections, headings }, { signal });
    } catch (error) {
      if (!(error instanceof ArgmineError && error.code === "busy")) throw error;
      await sleep(WAIT_WHEN_BUSY_MS, undefined, { signal });
    }
  }
}

/** Flags a study that the workspace holds already, whichever upload brought it. */
async function duplicatesIn(workspace: Workspace): Promise<(document: Document) => Document> {
  const duplicates = new Duplicates();
  for (const { summary, meta } of (await workspace.list()).cards)
    duplicates.check(createDocument(summary.id, "", meta));
  return (document) => {
    const checked = duplicates.check(document);
    return checked.meta.duplicateOf === document.id ? document : checked;
  };
}
