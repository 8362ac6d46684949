// A workspace's file: one document, with what it takes to undo its corrections.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Document, Genre } from "../../document/document.ts";
import { Edit } from "../../document/edit-schema.ts";
import { applyEdit } from "../../document/edits.ts";
import { withMain } from "../../document/main.ts";
import { documentSchema } from "../../document/schema.ts";
import { ArgmineError, reason } from "../../errors.ts";
import { writeAtomically } from "../../io/atomic-file.ts";
import { titleOf } from "../../present/summary.ts";
import { feedbackOn } from "../../review/feedback.ts";
import type { Choice } from "../api.ts";

const FORMAT = 1;

/** No other file has this ending, so a workspace can share a folder with a person's own. */
export const SUFFIX = ".argmine.json";
/** That of the Word file which a document was read from. It is kept so that comments can be made on a copy. */
export const ORIGINAL_SUFFIX = ".argmine.docx";

const Stored = z.object({
  format: z.literal(FORMAT),
  revision: z.string(),
  /** When it first came, in milliseconds since 1970. It orders the list. */
  added: z.number(),
  document: documentSchema,
  /** The document before its edits, if there are any. */
  original: documentSchema.optional(),
  edits: z.array(Edit),
  /** Edits that were taken back and can be made again, the next one last. A new edit drops them. */
  undone: z.array(Edit).optional(),
  /** The same document with other corrections, which was uploaded. It waits here until a person chooses. */
  offered: documentSchema.optional(),
});
export type Stored = z.infer<typeof Stored>;

export function unedited(document: Document, added: number): Stored {
  return { format: FORMAT, revision: randomUUID(), added, document, edits: [] };
}

export function revised(stored: Stored): Stored {
  return { ...stored, revision: randomUUID() };
}

export function withEdit(stored: Stored, edit: Edit): Stored {
  const { document, original = document, edits } = stored;
  const edited = withFreshFeedback(applyEdit(document, edit), original);
  return revised({ ...stored, document: edited, original, edits: [...edits, edit], undone: undefined });
}

export function withoutLastEdit(stored: Stored): Stored {
  const { document, original = document } = stored;
  const edits = stored.edits.slice(0, -1);
  const back = revised({ ...stored, edits, undone: [...(stored.undone ?? []), ...stored.edits.slice(-1)] });
  if (edits.length === 0) return { ...back, document: original, original: undefined };
  return { ...back, document: withFreshFeedback(edits.reduce(applyEdit, original), original) };
}

/** Undefined if no edit has been undone since the last new one. */
export function withEditRedone(stored: Stored): Stored | undefined {
  const edit = stored.undone?.at(-1);
  return edit && { ...withEdit(stored, edit), undone: stored.undone?.slice(0, -1) };
}

function withFreshFeedback(document: Document, original: Document): Document {
  return document.feedback ? { ...document, feedback: feedbackOn(document, original) } : document;
}

/** The same graph and corrections, read as another genre's. */
export function withGenre(stored: Stored, genre: Genre): Stored {
  const original = stored.original && inGenre(stored.original, genre);
  return revised({ ...stored, document: inGenre(stored.document, genre, original), original });
}

export function inGenre({ feedback, ...graph }: Document, genre: Genre, original?: Document): Document {
  const chosen = graph.components.find(({ id, corrected }) => corrected && id === graph.main);
  const document = graph.genre === genre ? graph : withMain({ ...graph, genre }, chosen);
  return genre === "essay" ? { ...document, feedback: feedback ?? feedbackOn(document, original) } : document;
}

/** Its edits here, and those that it came with. */
export function correctionsOf({ document, original = document, edits }: Stored): number {
  return edits.length + marksIn(original);
}

/** A deletion leaves no mark but the document's own, so all of those together count as one. */
function marksIn({ sentences, components, relations, discourse, corrected }: Document): number {
  const marks = [...sentences, ...(discourse ?? components), ...relations].filter((item) => item.corrected).length;
  return Math.max(marks, Number(corrected === true));
}

export function choiceOf(stored: Stored): Choice | undefined {
  const { document, revision, offered } = stored;
  if (!offered) return undefined;
  return {
    id: document.id,
    revision,
    title: titleOf(document),
    here: correctionsOf(stored),
    uploaded: marksIn(offered),
  };
}

export function pathOf(folder: string, id: string): string {
  return join(folder, id + SUFFIX);
}

export function originalPathOf(folder: string, id: string): string {
  return join(folder, id + ORIGINAL_SUFFIX);
}

/** Undefined if there is no such file. The file's name is the id, so a person may rename or copy one. */
export async function readStored(folder: string, id: string): Promise<Stored | undefined> {
  const path = pathOf(folder, id);
  const damaged = (why: string, fix = "Restore it from a copy, or delete it."): ArgmineError =>
    new ArgmineError("bad-workspace", { problem: `${path}: cannot be read (${why})`, fix, value: path });
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    if (["ENOENT", "ENAMETOOLONG"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw damaged(reason(error));
  }
  const { data, error } = Stored.safeParse(json);
  if (data) return { ...data, document: { ...data.document, id }, original: data.original && { ...data.original, id } };
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? FORMAT;
  if (format > FORMAT) throw damaged(`it has format ${format}, and this argmine reads ${FORMAT}`, "Upgrade argmine.");
  throw damaged([z.core.toDotPath(error.issues[0].path), error.issues[0].message].filter(Boolean).join(": "));
}

export function writeStored(folder: string, stored: Stored): Promise<void> {
  return writeAtomically(pathOf(folder, stored.document.id), [`${JSON.stringify(stored)}\n`]);
}
