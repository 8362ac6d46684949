import type { Outcome } from "../../io/reader.ts";
import { layoutOf, rowRecord } from "./columns.ts";
import { flatRecord, type Json } from "./json-sources.ts";
import { recordDocument } from "./record.ts";

/** Keys that only a document in our own shape has. */
const OWN_KEYS = ["meta", "sentences", "components", "relations", "layers", "discourse"];

/** Whether an object is a plain record, such as `{ "title": …, "abstract": … }`. A bare `text` is a document. */
export function isJsonRecord(value: Json, textColumn?: string): boolean {
  if ("schema" in value || ("text" in value && OWN_KEYS.some((key) => key in value))) return false;
  const keys = Object.keys(flatRecord(value));
  const layout = layoutOf(keys, textColumn);
  const { abstract, title, doi, pmid } = layout;
  const hasOtherText = abstract !== undefined && keys[abstract] !== "text";
  if (hasOtherText || (title ?? doi ?? pmid) !== undefined) return true;
  if ("text" in value) return false;
  // All that an item of CSL must have is an id and a type.
  const isItem = typeof value.type === "string" || "URL" in value || Object.keys(layout).length > 0;
  return textColumn !== undefined || (isItem && !OWN_KEYS.some((key) => key in value));
}

/** The keys are read as a table's headers are. An `id` is kept as the document's. */
export function jsonRecordDocument(given: Json, path: string, number: number, textColumn?: string): Outcome {
  const value = flatRecord(given);
  const { id, ...rest } = value;
  const hasId = (typeof id === "string" && id !== "") || typeof id === "number";
  const keys = Object.keys(hasId ? rest : value);
  const layout = layoutOf(keys, textColumn);
  const cells = keys.map((key, index) => textOf(value[key], index === layout.abstract ? "\n" : "; ").trim());
  const record = rowRecord(keys, layout, cells);
  const authors = value[keys[layout.authors ?? -1]];
  if (Array.isArray(authors)) record.authors = authors.map((author) => textOf(author, " "));
  // Crossref links a study and the notice of its retraction both ways.
  const isLinked = (key: string): boolean => /\btype: retraction\b/.test(textOf(value[key], " "));
  record.retraction = {
    ...record.retraction,
    ...(isLinked("updated-by") ? { isRetracted: true } : { isNotice: isLinked("update-to") }),
  };
  const outcome = recordDocument(record, path, number);
  return hasId && !(outcome instanceof Error) ? { ...outcome, id: String(id) } : outcome;
}

/** Crossref, Zotero and Europe PMC write a title as a list, and a name, a date or the types as an object. */
function textOf(value: unknown, separator: string): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map((item) => textOf(item, separator)).join(separator);
  const { family, given, name, literal, pubType, "date-parts": date } = value as Json;
  if (pubType) return textOf(pubType, separator);
  if (family) return textOf(given ? [family, given] : family, ", ");
  if (date) return textOf(date, "-");
  if (name ?? literal) return textOf(name ?? literal, separator);
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${textOf(item, " ")}`)
    .join(separator);
}
