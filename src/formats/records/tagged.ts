import { tooLarge } from "../../io/files.ts";
import type { Input } from "../../io/open-file.ts";
import { badInput, type Outcome, type Reading } from "../reader.ts";
import { type Dialect, type Fields, MEDLINE, RIS } from "./dialects.ts";
import { linesOf, MAX_RECORD_LENGTH, RECORD_LIMIT } from "./lines.ts";
import { recordDocument } from "./record.ts";

/** What vendors write between records that nothing closes. */
const COUNTER = /^(?:<\d+\.? ?>|Record #(\d+) of (\d+)|Link to the Ovid Full Text.*)$/;

/** Reads RIS and its relatives, a record at a time. */
export async function* readTagged(dialect: Dialect, input: Input, { notices }: Reading): AsyncGenerator<Outcome> {
  const { path } = input;
  const records = new Records(dialect, path);
  let count = 0;
  for await (const lines of linesOf(input, notices)) {
    for (const line of lines) {
      const fields = records.add(line);
      if (fields) yield recordDocument(dialect.record(fields), path, ++count);
    }
  }
  const last = records.end();
  if (last) yield recordDocument(dialect.record(last), path, ++count);
  if (count > 0) return;
  throw badInput(path, `holds no record in ${dialect.name}`, "Export it again, and check the format that is chosen.");
}

/** Gathers lines into records. */
class Records {
  readonly #dialect: Dialect;
  readonly #path: string;
  #firstTag: string | undefined;
  /** The start of the latest record's first field, up to its value. It shows how this file writes a tag. */
  #model = "TY  ";
  #fields: Fields = new Map();
  #previous: Fields | undefined;
  /** The latest field, which an untagged line goes on with. */
  #open: { values: string[]; isList: boolean } | undefined;
  #length = 0;
  #line = 0;
  #startLine = 0;
  #isLineEnded = true;
  #wasClosed = false;
  /** The latest counter, such as "Record #2 of 3", said that more were to come. */
  #isMoreDue = false;

  constructor(dialect: Dialect, path: string) {
    this.#dialect = dialect;
    this.#path = path;
    this.#firstTag = dialect.firstTag;
  }

  /** Takes the next line, and gives the record that it completes. */
  add(line: string): Fields | undefined {
    this.#line++;
    this.#isLineEnded = line === "";
    this.#length += line.length + 1;
    if (this.#length > MAX_RECORD_LENGTH) throw tooLarge(`${this.#path}:${this.#startLine || 1}`, RECORD_LIMIT);
    if (line.trim() === "") return undefined;
    const field = this.#fieldIn(line);
    if (!field) {
      this.#goOn(line);
      return undefined;
    }
    const { tag, value } = field;
    if (tag === this.#dialect.lastTag) {
      this.#wasClosed = true;
      return this.#take();
    }
    this.#firstTag ??= tag;
    // Stray fields above the opening tag, such as Ovid's after "ER", make no record and are dropped.
    const isNew = tag === this.#firstTag && (this.#fields.has(tag) || !this.#isRecord());
    const complete = isNew ? this.#take() : undefined;
    if (this.#fields.size === 0) this.#startLine = this.#line;
    const values = this.#fields.get(tag) ?? [];
    values.push(value);
    this.#fields.set(tag, values);
    this.#open = { values, isList: this.#dialect.lists?.includes(tag) ?? false };
    return complete;
  }

  /** The record that the end of the input completes. */
  end(): Fields | undefined {
    if (!this.#isRecord() || !this.#isCut()) return this.#take();
    const problem = "the file ends in the middle of this record, so it was cut short";
    throw badInput(`${this.#path}:${this.#startLine}`, problem, "Export or download it again.");
  }

  #fieldIn(line: string): { tag: string; value: string } | undefined {
    // A mail program or a word processor may have changed the spaces and the hyphen.
    const match = this.#dialect.tag.exec(line.slice(0, 40).replaceAll("\u00A0", " ").replace(/[‐-—]/, "-"));
    if (!match) return undefined;
    const [start, written, gap] = match;
    const tag = written.trim().toUpperCase().replaceAll(" ", "_");
    const value = line.slice(start.length).trim();
    if (this.#dialect === RIS) {
      // In an abstract, a line may start "HR - 0.8" or "ER -positive". A tag is written as the record's first one is.
      const spelling = written + gap;
      if (tag === "TY" && /^[a-z]{3,8}(?: article)?$/i.test(value)) this.#model = spelling;
      const isUsual = /^[A-Z][A-Z\d] {2}$/.test(spelling) || (tag === "ER" && value === "");
      if (!isUsual && styleOf(spelling) !== styleOf(this.#model)) return undefined;
    }
    return { tag, value };
  }

  #goOn(line: string): void {
    const counter = COUNTER.exec(line.trim());
    if (counter?.[1]) this.#isMoreDue = counter[1] !== counter[2];
    if (!this.#open || counter) return;
    const { values, isList } = this.#open;
    if (isList) values.push(line.trim());
    else values[values.length - 1] += (/^\s/.test(line) ? " " : "\n") + line.trim();
  }

  #isRecord(): boolean {
    if (this.#fields.has(this.#firstTag ?? "")) return true;
    const { title, abstract } = this.#dialect.record(this.#fields);
    return Boolean(title || abstract?.length);
  }

  #take(): Fields | undefined {
    const fields = this.#fields.size > 0 && this.#isRecord() ? this.#fields : undefined;
    this.#previous = fields ?? this.#previous;
    this.#fields = new Map();
    this.#open = undefined;
    this.#length = 0;
    return fields;
  }

  #isCut(): boolean {
    // A file in which no record is closed was written that way.
    if (this.#dialect.lastTag) return this.#wasClosed || !this.#previous;
    if (this.#isMoreDue && !this.#isLineEnded) return true;
    if (this.#dialect !== MEDLINE || this.#fields.has("SO") || this.#fields.has("BTI")) return false;
    // PubMed ends each article with its source. One sign that this one should have had it is not enough.
    const signs = [this.#previous?.has("SO"), this.#fields.has("STAT"), !this.#isLineEnded];
    return signs.filter(Boolean).length >= 2;
  }
}

/** The spacing of a tag, and the case of its first letter. */
function styleOf(spelling: string): string {
  return spelling.replace(/[A-Z]\w/, "A").replace(/[a-z]\w/, "a");
}
