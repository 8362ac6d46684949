// What a document is annotated for. A corpus teaches, and is scored on, only that.
import { createDocument, type Document } from "./document.ts";

type Annotations = Pick<Document, "sentences" | "components" | "labels" | "layers" | "discourse">;

export function hasRoles({ sentences }: Pick<Document, "sentences">): boolean {
  return sentences.some(({ role }) => role !== undefined);
}

/** Whether this is a document of a sentence corpus: its sentences have roles, and it has no graph. */
export function hasOnlyRoles(document: Pick<Document, "sentences" | "components">): boolean {
  return document.components.length === 0 && hasRoles(document);
}

export function isAnnotated(document: Annotations): boolean {
  const { components, labels, layers, discourse } = document;
  return components.length > 0 || hasRoles(document) || (labels ?? layers ?? discourse) !== undefined;
}

/**
 * Whether it has a graph of its own to learn or to score. One with no annotation at all says that its text holds no
 * argument. The graph of one with `discourse` only restates that.
 */
export function hasGraph(document: Annotations): boolean {
  return !document.discourse && (document.components.length > 0 || !isAnnotated(document));
}

/** The text as it was read, with nothing that an annotator or a model added. */
export function unannotated({ id, text, meta, headings }: Document): Document {
  return { ...createDocument(id, text, meta), ...(headings && { headings }) };
}
