import type { Document, Flag } from "../../document/document.ts";
import { cautionsOf, findingOf } from "../../present/wording.ts";
import { type Highlight, LOOKS } from "./highlights.ts";
import { legend } from "./markup.ts";

/** The paragraphs above the text. They name only the looks that are used, so they are no checklist to be graded by. */
export function legendOf(document: Document, highlights: readonly Highlight[], isOriginal: boolean): string {
  const used = new Set(highlights.map(({ look }) => look));
  // A duplicate's note would name another writer's file, and the original has its tables and sources.
  const isTold = (flag: Flag): boolean => flag !== "duplicate" && !(isOriginal && flag.endsWith("-left-out"));
  const notes = cautionsOf({ ...document, meta: {}, flags: document.flags?.filter(isTold) });
  // Any further sentence is advice for whoever runs the command.
  if (used.size === 0) notes.push(findingOf(document)?.replace(/(?<=\.) .*/, "") ?? "Nothing is highlighted.");
  else if (document.model) notes.push("A program highlighted this text, and it can be wrong.");
  if (document.feedback?.length) notes.push("The questions are in the comments.");
  if (document.genre !== "research") notes.push("Nothing here is a grade.");
  return legend(
    LOOKS.filter((look) => used.has(look)),
    notes,
  );
}
