// Apart from edits.ts, which the page runs: Zod would break its Content-Security-Policy.
import { z } from "zod";
import { ELEMENT_TYPES } from "./document.ts";

const name = z.string().min(1);
const span = { start: z.int().nonnegative(), end: z.int().nonnegative() };
const ends = { from: name, to: name };
const at = z.int().nonnegative().describe("The start of the element.");
const element = z.enum(ELEMENT_TYPES);

/** One correction. Workspaces store these and undo replays them, so the meaning of a kind must never change. */
export const Edit = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("add-component"), ...span, type: name }),
  z.strictObject({ kind: z.literal("delete-component"), id: name }),
  z.strictObject({ kind: z.literal("resize-component"), id: name, ...span }),
  z.strictObject({ kind: z.literal("retype-component"), id: name, type: name }),
  z.strictObject({ kind: z.literal("add-relation"), ...ends, type: name }),
  z.strictObject({ kind: z.literal("delete-relation"), ...ends }),
  z.strictObject({ kind: z.literal("retype-relation"), ...ends, type: name }),
  z.strictObject({ kind: z.literal("reverse-relation"), ...ends }),
  /** `sentence` is an index into the document's sentences. */
  z.strictObject({ kind: z.literal("set-role"), sentence: z.int().nonnegative(), role: name }),
  z.strictObject({ kind: z.literal("add-element"), ...span, type: element }),
  z.strictObject({ kind: z.literal("delete-element"), at }),
  z.strictObject({ kind: z.literal("resize-element"), at, ...span }),
  z.strictObject({ kind: z.literal("retype-element"), at, type: element }),
]);
export type Edit = z.infer<typeof Edit>;
export type ElementEdit = Extract<Edit, { kind: `${string}-element` }>;
export type GraphEdit = Exclude<Edit, ElementEdit>;
