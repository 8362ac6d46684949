// The routes under /api/documents.
import { setImmediate as breathe } from "node:timers/promises";
import { Hono } from "hono";
import { createDocument } from "../document/document.ts";
import type { Edit } from "../document/edit-schema.ts";
import { ArgmineError } from "../errors.ts";
import { searchFor } from "../present/search.ts";
import { idFrom } from "../present/summary.ts";
import { framingWords } from "../text/framing.ts";
import * as api from "./api.ts";
import type { OfferedModels } from "./models.ts";
import { FieldError, wrongField } from "./refusal.ts";
import { type Env, jsonOf, queryOf } from "./request.ts";
import { type Stored, summaryOfStored, withEdit, withEditRedone, withoutLastEdit } from "./workspace/stored.ts";
import type { Workspace } from "./workspace/workspace.ts";

export function documentRoutes(workspace: Workspace, models: OfferedModels): Hono<Env> {
  const labelsOf = ({ document, original }: Stored): api.Labels => models.labelsFor(original ?? document);
  const entryOf = (stored: Stored): api.Entry => {
    const { document, revision, edits, undone = [] } = stored;
    return {
      document,
      revision,
      edits: edits.length,
      undone: undone.length,
      labels: labelsOf(stored),
      summary: summaryOfStored(stored),
    };
  };
  const routes = new Hono<Env>();

  routes.get("/", async (c) => {
    const matches = searchFor(queryOf(c, api.ListQuery).q ?? "");
    const found = (await workspace.list()).cards.filter(({ searchable }) => matches(searchable));
    return c.json({ documents: found.map(({ summary }) => summary) } satisfies api.List);
  });

  routes.post("/", async (c) => {
    const { text, model, ...request } = await jsonOf(c, api.PasteRequest);
    if (text.trim() === "") throw wrongField("text", { problem: "it is empty", fix: "Paste a text." });
    const title = request.title?.trim() || undefined;
    const document = createDocument(idFrom(title ?? text), text, { title });
    const mined = await models.minerNamed(model)(document, { signal: c.req.raw.signal });
    return c.json(entryOf((await workspace.add(mined)).stored));
  });

  routes.get("/:id", async (c) => c.json(entryOf(await workspace.get(c.req.param("id")))));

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
    return c.json(entryOf(await workspace.change(c.req.param("id"), revision, change)));
  });

  routes.post("/:id/undo", async (c) => {
    const { revision } = await jsonOf(c, api.UndoRequest);
    const change = (stored: Stored): Stored => {
      if (stored.edits.length > 0) return withoutLastEdit(stored);
      throw wrongField("revision", { problem: "it has no edit to undo", fix: "Make one first." });
    };
    return c.json(entryOf(await workspace.change(c.req.param("id"), revision, change)));
  });

  routes.post("/:id/redo", async (c) => {
    const { revision } = await jsonOf(c, api.UndoRequest);
    const change = (stored: Stored): Stored => {
      const redone = withEditRedone(stored);
      if (redone) return redone;
      throw wrongField("revision", { problem: "it has no edit to redo", fix: "Undo one first." });
    };
    return c.json(entryOf(await workspace.change(c.req.param("id"), revision, change)));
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
  if ("type" in edit) hold("type", edit.type, "from" in edit ? labels.relations : labels.types);
  try {
    return withEdit(stored, edit);
  } catch (error) {
    throw error instanceof ArgmineError ? new FieldError(`edit.${error.value}`, error) : error;
  }
}
