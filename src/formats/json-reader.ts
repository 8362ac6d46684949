import { parse } from "node:path";
import { type Document, MAX_TEXT_LENGTH } from "../document/document.ts";
import { documentSchema } from "../document/schema.ts";
import { type ArgmineError, reason } from "../errors.ts";
import { decode, numberedLines, tooLarge } from "./files.ts";
import type { Input } from "./input.ts";
import { typeOf } from "./labels.ts";
import { TEXT_LIMIT } from "./plain-text.ts";
import { badInput, type Outcome, type Reading } from "./reader.ts";

/** A document needs five levels. The rest is for fields that pass through, and must be written out again. */
const MAX_NESTING = 64;

const SHAPE = 'Give each document the fields that "argmine convert --format json" writes.';

export async function* readJson(input: Input, reading: Reading): AsyncGenerator<Outcome> {
  yield* parseJson(input.path, decode(input.path, await input.bytes(), reading.notices), reading);
}

/** One document, an array of them, or one a line. The content tells which, whatever the file is called. */
export function* parseJson(path: string, text: string, reading: Reading): Generator<Outcome> {
  const { name } = parse(path);
  const whole = parseValue(text);
  if ("value" in whole) {
    if (!Array.isArray(whole.value)) yield toDocument(whole.value, path, name, path, reading);
    else if (whole.value.length === 0) throw badInput(path, "the array holds no document", "Write or export it again.");
    else {
      for (const [index, value] of whole.value.entries()) {
        yield toDocument(value, `${path}, document ${index + 1}`, `${name}-${index + 1}`, path, reading);
      }
    }
    return;
  }
  if (text.trim() === "") throw badInput(path, "the file is empty", "Write or export it again.");
  // In JSON lines an object starts and ends on one line, with no indent; in indented JSON none does.
  if (text.trimStart().startsWith("[") || !/(?:^|[\r\n])\{[^\r\n]*\}[ \t]*(?:[\r\n]|$)/.test(text))
    throw notJson(path, whole.fault);
  let count = 0;
  for (const [number, line] of numberedLines(text)) {
    const parsed = parseValue(line);
    const place = `${path}:${number}`;
    count++;
    yield "value" in parsed
      ? toDocument(parsed.value, place, `${name}-${count}`, path, reading)
      : notJson(place, parsed.fault);
  }
}

function parseValue(text: string): { value: unknown } | { fault: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { fault: reason(error) };
  }
}

function notJson(place: string, fault: string): ArgmineError {
  return badInput(place, `not valid JSON (${fault})`, "Mend it there, or write the file again if it was cut short.");
}

function toDocument(value: unknown, place: string, defaultId: string, source: string, reading: Reading): Outcome {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return badInput(place, "not a document, which is an object with a text", SHAPE);
  }
  if (isTooDeep(value)) return badInput(place, `nested more than ${MAX_NESTING} levels deep`, SHAPE);
  const record: Record<string, unknown> = { id: defaultId, meta: { source }, ...withoutNulls(value) };
  if (typeof record.id === "number") record.id = String(record.id);
  if (typeof record.text === "string" && record.text.length > MAX_TEXT_LENGTH) return tooLarge(place, TEXT_LIMIT);
  const { data, error } = documentSchema.safeParse(wanted(record, reading));
  if (data) return withShippedTypes(data);
  const [{ path, message }] = error.issues;
  const field = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return badInput(place, `${field.slice(1)}: ${message}`, SHAPE);
}

function isTooDeep(value: unknown, depth = 1): boolean {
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

function wanted(record: Record<string, unknown>, { annotations }: Reading): Record<string, unknown> {
  if (annotations === "all") return record;
  const { schema, id, meta, text, components } = record;
  return annotations === "spans" ? { schema, id, meta, text, components } : { schema, id, meta, text };
}

function withShippedTypes(document: Document): Document {
  return {
    ...document,
    components: document.components.map((component) => ({ ...component, ...typeOf("component", component.type) })),
    relations: document.relations.map((relation) => ({ ...relation, ...typeOf("relation", relation.type) })),
  };
}
