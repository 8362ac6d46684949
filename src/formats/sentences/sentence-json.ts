import { splitNamed } from "../../document/split.ts";
import { badInput } from "../../errors.ts";
import { stemOf } from "../../io/ids.ts";
import type { Notices } from "../../io/notices.ts";
import type { Outcome } from "../../io/reader.ts";
import { pmidIn } from "../records/record.ts";
import { ccsaDocuments, isCcsa } from "./ccsa.ts";
import { CLAIM_LABELS, type LabelledSentence, type LabelledText, labelledDocuments } from "./labelled.ts";
import { holdsSentences, sentenceColumns } from "./sentence-columns.ts";
import { sentenceTableDocuments } from "./sentence-table.ts";

type Json = Record<string, unknown>;

/** One value of a JSON file, and its place for a message. */
interface Item {
  value: unknown;
  place: string;
}

type SentenceReader = (path: string, items: readonly Item[], notices: Notices) => Iterable<Outcome>;

/** More keys than any table of sentences has. It keeps a file of ever new keys from making a square of cells. */
const MOST_KEYS = 100;

/** The reader for a JSON file that starts with these values, if they are labelled sentences. */
export function sentenceReaderFor(items: readonly Item[]): SentenceReader | undefined {
  const objects = items.map(({ value }) => value).filter(isObject);
  if (objects.length === 0 || objects.some(isDocument)) return undefined;
  if (items.length === 1 && isCcsa(objects[0])) return (path) => ccsaDocuments(path, objects[0]);
  if (objects.some(listOf)) return listDocuments;
  if (objects.some(({ sentences }) => Array.isArray(sentences))) return undefined;
  const { headers, rows } = tableOf(objects);
  return holdsSentences(headers, rows) ? rowDocuments : undefined;
}

function isDocument(object: Json): boolean {
  return ["schema", "components", "layers", "discourse"].some((key) => key in object) || isObject(object.labels);
}

/** An object for each sentence, whose keys are read as a table's headers are. */
function* rowDocuments(path: string, items: readonly Item[], notices: Notices): Generator<Outcome> {
  const objects: Json[] = [];
  for (const { value, place } of items) {
    const labels = isObject(value) && Object.values(value)[sentenceColumns(Object.keys(value))?.label ?? -1];
    if (!isObject(value)) yield badInput(place, "not an object", 'Write {"sentence": "...", "label": "..."}.');
    else if (Array.isArray(labels) && labels.length > 1) yield badInput(place, "several labels", "Keep one of them.");
    else objects.push(value);
  }
  const { headers, rows } = tableOf(objects);
  const columns = sentenceColumns(headers);
  if (!columns) throw badInput(path, "the objects name no sentence", 'Give each the keys "sentence" and "label".');
  yield* sentenceTableDocuments(path, { headers, columns, rows }, notices);
}

/** An object for each document, with a list of sentences, as in CSAbstruct and biomedical-claims. */
function* listDocuments(path: string, items: readonly Item[]): Generator<Outcome> {
  const lists: { object: Json; sentences: LabelledSentence[]; number: number }[] = [];
  for (const [index, { value: object, place }] of items.entries()) {
    const sentences = isObject(object) && listOf(object);
    const labels = (isObject(object) && labelsOf(object)) || undefined;
    if (!sentences) {
      yield badInput(place, "no list of sentences", 'Write {"sentences": ["..."], "labels": ["..."]}.');
    } else if (labels && labels.length !== sentences.length) {
      yield badInput(place, `${sentences.length} sentences, but ${labels.length} labels`, "Give each sentence one.");
    } else {
      lists.push({ object, sentences, number: index + 1 });
    }
  }
  const isClaims = lists.every(
    ({ object, sentences }) => "paper_id" in object && sentences.every(({ label }) => label === "0" || label === "1"),
  );
  const ids = lists.map(({ object }) => cellOf(ID_KEYS.map((key) => object[key]).find((id) => id != null)));
  // Every abstract of CSAbstruct has the id 0.
  const hasIds = ids.length === 1 || new Set(ids).size > 1;
  const texts = lists.map(({ object, sentences, number }, index): LabelledText => {
    const pmid = pmidIn(cellOf(isClaims ? object.paper_id : object.pmid));
    const [title, journal] = [object.title, object.journal].map(cellOf);
    const split = splitNamed(cellOf(object.split));
    return {
      id: (hasIds && ids[index]) || `${stemOf(path)}-${number}`,
      meta: { ...(title && { title }), ...(journal && { journal }), ...(pmid && { pmid }), ...(split && { split }) },
      sentences: isClaims ? sentences.map((one) => ({ ...one, label: CLAIM_LABELS[Number(one.label)] })) : sentences,
    };
  });
  yield* labelledDocuments(path, texts);
}

const ID_KEYS = ["id", "doc_id", "document_id", "paper_id", "abstract_id", "pmid", "document", "doc"];

/** Sentences that are strings, or objects with their own text. Those that are offsets belong to our own documents. */
function listOf(object: Json): LabelledSentence[] | undefined {
  const { sentences } = object;
  if (!Array.isArray(sentences) || sentences.length === 0) return undefined;
  const labels = labelsOf(object);
  if (sentences.every((text) => typeof text === "string"))
    return sentences.map((text, index) => ({ text, label: cellOf(labels?.[index]) }));
  if (!sentences.every(isObject) || "start" in sentences[0]) return undefined;
  const { headers, rows } = tableOf(sentences);
  const columns = sentenceColumns(headers);
  return columns && rows.map((row) => ({ text: row[columns.text], label: row[columns.label ?? -1] }));
}

function labelsOf(object: Json): unknown[] | undefined {
  return [object.labels, object.roles, object.tags, object.label].find(Array.isArray);
}

function tableOf(objects: readonly Json[]): { headers: string[]; rows: string[][] } {
  const headers = [...new Set(objects.flatMap(Object.keys))].slice(0, MOST_KEYS);
  return { headers, rows: objects.map((object) => headers.map((key) => cellOf(object[key]))) };
}

/** Annotation tools write a label as a list of one. */
function cellOf(value: unknown): string {
  const single = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return /^(?:string|number|boolean)$/.test(typeof single) ? String(single).trim() : "";
}

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
