// The routes under /api/documents.
import { setImmediate as breathe } from "node:timers/promises";
import { Hono } from "hono";
import { createDocument } from "../document/document.ts";
import type { Edit } from "../document/edit-schema.ts";
import { isElementEdit } from "../document/edits.ts";
import { ArgmineError } from "../errors.ts";
import { isPlainText } from "../formats/readers.ts";
import { searchFor } from "../present/search.ts";
import { idFrom, summaryOf } from "../present/summary.ts";
import { framingWords } from "../text/framing.ts";
import * as api from "./api.ts";
import { type Imports, PASTED } from "./imports/imports.ts";
import { unmined } from "./imports/run.ts";
import type { OfferedModels } from "./models.ts";
import { FieldError, wrongField } from "./refusal.ts";
import { type Env, jsonOf, queryOf } from "./request.ts";
import { Earlier } from "./workspace/arrivals.ts";
import { summaryIn } from "./workspace/catalogue.ts";
import { withStanding } from "./workspace/rows.ts";
import {
  correctionsOf,
  revised,
  type Stored,
  unedited,
  withEdit,
  withEditRedone,
  withGenre,
  withoutLastEdit,
} from "./workspace/stored.ts";
import type { Workspace } from "./workspace/workspace.ts";

export function documentRoutes(workspace: Workspace, models: OfferedModels, imports: Imports): Hono<Env> {
  const labelsOf = ({ document, original }: Stored): api.Labels => models.labelsFor(original ?? document);
  const entryOf = async (stored: Stored, listing = workspace.latest()): Promise<api.Entry> => {
    const { revision, edits, undone = [] } = stored;
    const document = withStanding(stored.document, (await listing).standings.get(stored.document.id));
    const steps = { edits: edits.length, corrections: correctionsOf(stored), undone: undone.length };
    return { document, revision, ...steps, labels: labelsOf(stored), summary: { ...summaryOf(document), revision } };
  };
  const routes = new Hono<Env>();

  routes.get("/", async (c) => {
    const matches = searchFor(queryOf(c, api.ListQuery).q ?? "");
    const listing = await workspace.list();
    const found = listing.rows.filter(({ card, merged }) =>
      [card, ...merged].some(({ searchable }) => matches(searchable)),
    );
    return c.json({ documents: found.map(({ card }) => summaryIn(listing, card)) } satisfies api.List);
  });

  routes.post("/", async (c) => {
    const { text, model, ...request } = await jsonOf(c, api.PasteRequest);
    if (text.trim() === "") throw wrongField("text", { problem: "it is empty", fix: "Paste a text." });
    if (!isPlainText(PASTED, text)) return c.json(await imports.startWithText(text, model), 202);
    const title = request.title?.trim() || undefined;
    const document = createDocument(idFrom(title ?? text), text, { title });
    const earlier = new Earlier((await workspace.list()).cards);
    const input = unmined(document, earlier.genreOf(document));
    const mined = await models.minerNamed(model)(input, { signal: c.req.raw.signal });
    return c.json(await entryOf((await workspace.add(mined, earlier)).stored, workspace.list()));
  });

  routes.get("/:id", async (c) => c.json(await entryOf(await workspace.get(c.req.param("id")), workspace.list())));

  routes.delete("/:id", async (c) => {
    await workspace.delete(c.req.param("id"));
    return c.body(null, 204);
  });

  routes.get("/:id/words", async (c) => {
    const { text, sentences } = (await workspace.get(c.req.param("id"))).document;
    const words: api.Words["words"][] = [];
    for (const sentence of sentences) {
      words.push(framingWords(text, sentence));
      // Tagging a whole paper takes seconds, in which other requests must be answered.
      await breathe();
    }
    return c.json({ words: words.flat() } satisfies api.Words);
  });

  routes.post("/:id/edits", async (c) => {
    const { revision, edit } = await jsonOf(c, api.EditRequest);
    const change = (stored: Stored): Stored => corrected(stored, edit, labelsOf(stored));
    return c.json(await entryOf(await workspace.change(c.req.param("id"), revision, change)));
  });

  routes.post("/:id/undo", async (c) => {
    const { revision } = await jsonOf(c, api.UndoRequest);
    const change = (stored: Stored): Stored => {
      if (stored.edits.length > 0) return withoutLastEdit(stored);
      throw wrongField("revision", { problem: "it has no edit to undo", fix: "Make one first." });
    };
    return c.json(await entryOf(await workspace.change(c.req.param("id"), revision, change)));
  });

  routes.post("/:id/redo", async (c) => {
    const { revision } = await jsonOf(c, api.UndoRequest);
    const change = (stored: Stored): Stored => {
      const redone = withEditRedone(stored);
      if (redone) return redone;
      throw wrongField("revision", { problem: "it has no edit to redo", fix: "Undo one first." });
    };
    return c.json(await entryOf(await workspace.change(c.req.param("id"), revision, change)));
  });

  routes.post("/:id/genre", async (c) => {
    const { revision, genre, corrections } = await jsonOf(c, api.GenreRequest);
    const { document } = await workspace.get(c.req.param("id"));
    if (document.corrected && corrections === undefined) {
      const problem = `${document.id} has corrections, which mining it again would lose`;
      throw wrongField("corrections", { problem, fix: "Give keep or discard." });
    }
    const isKept = document.corrected && corrections === "keep";
    const mined = isKept
      ? undefined
      : await models.minerOfGenre(genre)(unmined(document, genre), { signal: c.req.raw.signal });
    const change = (stored: Stored): Stored =>
      withGenre(mined ? { ...unedited(mined, stored.added), offered: stored.offered } : stored, genre);
    return c.json(await entryOf(await workspace.change(document.id, revision, change), workspace.list()));
  });

  routes.post("/:id/choice", async (c) => {
    const { revision, take } = await jsonOf(c, api.ChoiceRequest);
    const change = ({ offered, ...stored }: Stored): Stored => {
      if (!offered) throw wrongField("take", { problem: "no other copy waits", fix: "Upload a corrected one first." });
      return take === "here" ? revised(stored) : unedited({ ...offered, id: stored.document.id }, stored.added);
    };
    return c.json(await entryOf(await workspace.change(c.req.param("id"), revision, change)));
  });

  return routes;
}

/** A label is held to the scheme, since a misspelt one would become a class of the next model. */
function corrected(stored: Stored, edit: Edit, labels: api.Labels): Stored {
  const hold = (field: string, label: string, scheme: string[]): void => {
    if (!scheme.includes(label))
      throw wrongField(`edit.${field}`, { problem: "no such label", fix: `Give one of ${scheme.join(", ")}.` });
  };
  if ("role" in edit) hold("role", edit.role, labels.roles);
  if ("type" in edit && !isElementEdit(edit)) hold("type", edit.type, "from" in edit ? labels.relations : labels.types);
  try {
    return withEdit(stored, edit);
  } catch (error) {
    throw error instanceof ArgmineError ? new FieldError(`edit.${error.value}`, error) : error;
  }
}
