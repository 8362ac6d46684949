import type { Outcome } from "../reader.ts";
import { layoutOf, rowRecord } from "./columns.ts";
import { recordDocument } from "./record.ts";

type Json = Record<string, unknown>;

/** Keys that only a document in our own shape has. */
const OWN_KEYS = ["meta", "sentences", "components", "relations"];

/** Whether an object is a plain record, such as `{ "title": …, "abstract": … }`. A bare `text` is a document. */
export function isJsonRecord(value: Json, textColumn?: string): boolean {
  if ("schema" in value || ("text" in value && OWN_KEYS.some((key) => key in value))) return false;
  const keys = Object.keys(withAbstract(value));
  const layout = layoutOf(keys, textColumn);
  const { abstract, title, doi, pmid } = layout;
  const hasOtherText = abstract !== undefined && keys[abstract] !== "text";
  return hasOtherText || (title ?? doi ?? pmid) !== undefined || (textColumn !== undefined && !("text" in value));
}

/** The keys are read as a table's headers are. An `id` is kept as the document's. */
export function jsonRecordDocument(given: Json, path: string, number: number, textColumn?: string): Outcome {
  const value = withAbstract(given);
  const { id, ...rest } = value;
  const hasId = (typeof id === "string" && id !== "") || typeof id === "number";
  const keys = Object.keys(hasId ? rest : value);
  const layout = layoutOf(keys, textColumn);
  const cells = keys.map((key, index) => textOf(value[key], index === layout.abstract ? "\n" : "; ").trim());
  const record = rowRecord(keys, layout, cells);
  const authors = value[keys[layout.authors ?? -1]];
  if (Array.isArray(authors)) record.authors = authors.map((author) => textOf(author, " "));
  const outcome = recordDocument(record, path, number);
  return hasId && !(outcome instanceof Error) ? { ...outcome, id: String(id) } : outcome;
}

/** An abstract may come as a list of sections, each with a text and perhaps a heading, under either key. */
function withAbstract(value: Json): Json {
  const { sections, ...rest } = value;
  const list = rest.abstract ?? sections;
  if (!Array.isArray(list) || "text" in rest || !list.every((section) => typeof section?.text === "string"))
    return value;
  const lines = list.map(({ heading, label, title, text }) => {
    const name = String(heading ?? label ?? title ?? "")
      .trim()
      .replace(/^\[(.*)\]$|[:.—]$/, "$1");
    return /^(?:abstract|unlabell?ed)?$/i.test(name) ? text : `${name}: ${text}`;
  });
  return { ...(list === sections ? rest : value), abstract: lines.join("\n") };
}

/** Crossref, Zotero and others write a title as a list, and a name or a date as an object. */
function textOf(value: unknown, separator: string): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map((item) => textOf(item, separator)).join(separator);
  const { family, given, name, literal, "date-parts": date } = value as Json;
  if (family) return textOf(given ? [family, given] : family, ", ");
  if (date) return textOf(date, "-");
  if (name ?? literal) return textOf(name ?? literal, separator);
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${textOf(item, " ")}`)
    .join(separator);
}
