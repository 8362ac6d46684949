import { type Document, MAX_TEXT_LENGTH } from "../../document/document.ts";
import { typeOf } from "../../document/labels.ts";
import { documentSchema } from "../../document/schema.ts";
import { ArgmineError, badInput, reason } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import { tooLarge } from "../../io/files.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import { splitLines } from "../../io/lines.ts";
import type { Notices } from "../../io/notices.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { exportLines, MAX_RECORD_LENGTH, recordTooLarge } from "../records/export-lines.ts";
import { isJsonRecord, jsonRecordDocument } from "../records/json-record.ts";
import { at } from "../records/json-sources.ts";
import { sentenceReaderFor } from "../sentences/sentence-json.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";

/** A document needs five levels. The rest is for fields that pass through, and must be written out again. */
const MAX_NESTING = 64;

const SHAPE = 'Give each document the fields that "argmine convert --format json" writes.';

/** How many values are looked at to tell labelled sentences from documents and records. */
const FIRST_VALUES = 100;

type Item = Origin & { value: unknown };

/** Documents and records are given one by one. Labelled sentences are gathered first, as several make a document. */
export async function* readJson(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const held: (Item | ArgmineError)[] = [];
  const items = (): Item[] => held.filter((item): item is Item => !(item instanceof ArgmineError));
  const readerOfHeld = (): ReturnType<typeof sentenceReaderFor> =>
    options.textColumn === undefined ? sentenceReaderFor(items().slice(0, FIRST_VALUES)) : undefined;
  const released = (): Outcome[] =>
    held.splice(0).map((item) => (item instanceof ArgmineError ? item : toDocument(item.value, item, options)));
  let isStreamed = false;
  try {
    for await (const item of itemsOf(file, options.notices)) {
      if (held.push(item) === FIRST_VALUES) isStreamed = !readerOfHeld();
      if (isStreamed) yield* released();
    }
  } finally {
    // What came before any damage is still read.
    const readSentences = readerOfHeld();
    yield* readSentences ? held.filter((item) => item instanceof ArgmineError) : released();
    if (readSentences) yield* readSentences(file.path, items(), options.notices);
  }
}

/** One value, an array of them, or one a line. The content tells which, whatever the file is called. */
async function* itemsOf(file: InputFile, notices: Notices): AsyncGenerator<Item | ArgmineError> {
  const { path, head } = file;
  // In JSON lines an object starts and ends on one line, with no indent; in indented JSON none does.
  const isLines = (text: string): boolean =>
    !/^\s*\[/.test(text) && /(?:^|[\r\n])\{[^\r\n]*\}[ \t]*(?:[\r\n]|$)/.test(text);
  if (/^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/.test(head.text)) return yield* readLines(path, exportLines(file, notices));
  const text = decode(path, await file.bytes(), notices);
  const whole = parseValue(text);
  if ("fault" in whole) {
    if (isLines(text)) return yield* readLines(path, [splitLines(text)]);
    yield* readList(path, itemsBeforeFault(text));
    throw notJson(path, whole.fault);
  }
  const list = listIn(whole.value);
  if (!list) return yield { value: whole.value, path, place: path, number: 1, id: stemOf(path) };
  if (list.length === 0) throw badInput(path, "the array holds no document", "Write or export it again.");
  yield* readList(path, list);
}

function* readList(path: string, values: Iterable<unknown>): Generator<Item> {
  let number = 0;
  for (const value of values) {
    number++;
    yield { value, path, place: `${path}, document ${number}`, number };
  }
}

/** The objects that stand whole at the start of a damaged array. */
function* itemsBeforeFault(text: string): Generator<unknown> {
  if (!/^\s*\[/.test(text)) return;
  let isInString = false;
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/\\.|["{}]/g)) {
    if (mark === '"') isInString = !isInString;
    if (isInString) continue;
    if (mark === "{" && depth++ === 0) start = index;
    if (mark !== "}" || --depth !== 0) continue;
    const item = parseValue(text.slice(start, index + 1));
    if ("fault" in item) return;
    yield item.value;
  }
}

async function* readLines(
  path: string,
  batches: AsyncIterable<string[]> | Iterable<string[]>,
): AsyncGenerator<Item | ArgmineError> {
  let lineNumber = 0;
  let number = 0;
  for await (const lines of batches) {
    for (const line of lines) {
      const place = `${path}:${++lineNumber}`;
      if (line.trim() === "") continue;
      number++;
      if (line.length > MAX_RECORD_LENGTH) {
        yield recordTooLarge(place);
        continue;
      }
      const parsed = parseValue(line);
      yield "value" in parsed ? { value: parsed.value, path, place, number } : notJson(place, parsed.fault);
    }
  }
}

/** An array, or the one that an API wraps its records in. */
function listIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value !== "object" || value === null || "text" in value) return undefined;
  const lists = Object.entries(value).filter(([key]) =>
    /^(?:data|results|records|items|documents|papers|articles|studies|works)$/i.test(key),
  );
  // Crossref and Europe PMC go one level deeper.
  return [...lists.map(([, list]) => list), at(value, "message.items", "resultList.result")].find(Array.isArray);
}

function parseValue(text: string): { value: unknown } | { fault: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    // Python writes NaN for a data frame's empty cell, such as a missing abstract.
    let isInString = false;
    const mended = text.replace(/\\.|"|\bNaN\b/g, (mark) => {
      if (mark === '"') isInString = !isInString;
      return mark === "NaN" && !isInString ? "null" : mark;
    });
    return mended === text ? { fault: reason(error) } : parseValue(mended);
  }
}

function notJson(place: string, fault: string): ArgmineError {
  return badInput(place, `not valid JSON (${fault})`, "Mend it there, or write the file again if it was cut short.");
}

interface Origin {
  path: string;
  /** For a message. */
  place: string;
  number: number;
  /** For a document that has none, if it is not `<file>-<number>`. */
  id?: string;
}

export function toDocument(
  value: unknown,
  { path: source, place, number, id }: Origin,
  options: ReaderOptions,
): Outcome {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return badInput(place, "not a document, which is an object with a text", SHAPE);
  }
  if (isTooDeep(value)) return badInput(place, `nested more than ${MAX_NESTING} levels deep`, SHAPE);
  const fields: Record<string, unknown> = { ...value };
  if (isJsonRecord(fields, options.textColumn)) {
    if (options.annotations !== "spans") return jsonRecordDocument(fields, source, number, options.textColumn);
    return badInput(place, "a plain record has no component spans to take", "Leave out --given-spans.");
  }
  const record: Record<string, unknown> = {
    id: id ?? `${stemOf(source)}-${number}`,
    meta: { source },
    ...withoutNulls(value),
  };
  // Other tools give a text a list of labels, which have no names.
  if (Array.isArray(record.labels)) delete record.labels;
  if (typeof record.id === "number") record.id = String(record.id);
  if (typeof record.text === "string" && record.text.length > MAX_TEXT_LENGTH) return tooLarge(place, TEXT_LIMIT);
  const { data, error } = documentSchema.safeParse(wanted(record, options));
  if (data) return withShippedTypes(data);
  const [{ path, message }] = error.issues;
  const field = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return badInput(place, `${field.slice(1)}: ${message}`, SHAPE);
}

export function isTooDeep(value: unknown, depth = 1): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_NESTING || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

/** Python and R write null for a field that has no value. */
function withoutNulls(value: object): object {
  const clean = (child: unknown): unknown => (typeof child === "object" && child ? withoutNulls(child) : child);
  if (Array.isArray(value)) return value.map(clean);
  const fields = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(fields.map(([key, child]) => [key, clean(child)]));
}

function wanted(record: Record<string, unknown>, { annotations }: ReaderOptions): Record<string, unknown> {
  if (annotations === "all") return record;
  const { schema, id, meta, flags, genre, text, sections, sentences, components } = record;
  // What an earlier miner said of the document is no fact about its text.
  const kept = Array.isArray(flags) ? flags.filter((flag) => flag !== "failed" && flag !== "not-english") : [];
  const plain = {
    schema,
    id,
    meta,
    ...(kept.length > 0 && { flags: kept }),
    ...(genre !== undefined && { genre }),
    text,
    ...(sections !== undefined && { sections }),
  };
  if (annotations === "none") return plain;
  // The spans of a sentence corpus are its sentences.
  const spans = Array.isArray(components) && components.length > 0 ? { components } : { sentences };
  return { ...plain, ...spans, ...(record.layers !== undefined && { layers: record.layers }) };
}

function withShippedTypes(document: Document): Document {
  return {
    ...document,
    components: document.components.map((component) => ({ ...component, ...typeOf("component", component.type) })),
    relations: document.relations.map((relation) => ({ ...relation, ...typeOf("relation", relation.type) })),
  };
}
