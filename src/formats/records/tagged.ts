import { ArgmineError, badInput } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { type Dialect, type Field, MEDLINE, RIS } from "./dialects.ts";
import { exportLines, MAX_RECORD_LENGTH, recordTooLarge } from "./export-lines.ts";
import { recordDocument } from "./record.ts";

/** What vendors write between records that nothing closes. */
const COUNTER = /^(?:<\d+\.? ?>|Record #(\d+) of (\d+)|Link to the Ovid Full Text.*)$/;

/** Reads RIS and its relatives, a record at a time. */
export async function* readTagged(
  dialect: Dialect,
  file: InputFile,
  { notices }: ReaderOptions,
): AsyncGenerator<Outcome> {
  const { path } = file;
  const records = new Records(dialect, path);
  let count = 0;
  function outcomeOf(record: Gathered): Outcome {
    count++;
    if (record instanceof ArgmineError) return record;
    return recordDocument({ ...dialect.record(record), isResearch: true }, path, count);
  }
  for await (const lines of exportLines(file, notices)) {
    for (const line of lines) {
      const record = records.add(line);
      if (record) yield outcomeOf(record);
    }
  }
  const last = records.end();
  if (last) yield outcomeOf(last);
  if (count > 0) return;
  throw badInput(path, `holds no record in ${dialect.name}`, "Export it again, and check the format that is chosen.");
}

interface PlacedField extends Field {
  line: number;
  /** How many blank lines stand right above it. The start of the file and a counter are as good as many. */
  gap: number;
}

type Gathered = Field[] | ArgmineError;

/** Gathers lines into records. */
class Records {
  readonly #dialect: Dialect;
  readonly #path: string;
  /** The start of the latest record's first field, up to its value. It shows how this file writes a tag. */
  #model = "TY  ";
  #fields: PlacedField[] = [];
  /** Where in `#fields` each tag stands that a record has only once. */
  #places = new Map<string, number>();
  #previous: Field[] | undefined;
  #length = 0;
  #line = 0;
  #gap = Infinity;
  #isLineEnded = true;
  #wasClosed = false;
  /** The latest counter, such as "Record #2 of 3", said that more were to come. */
  #isMoreDue = false;

  constructor(dialect: Dialect, path: string) {
    this.#dialect = dialect;
    this.#path = path;
  }

  /** Takes the next line, and gives the record that it completes. */
  add(line: string): Gathered | undefined {
    this.#line++;
    this.#isLineEnded = line === "";
    const counter = COUNTER.exec(line.trim());
    if (counter?.[1]) this.#isMoreDue = counter[1] !== counter[2];
    const found = this.#fieldIn(line);
    if (!found) {
      if (counter) this.#gap = Infinity;
      else if (line.trim() === "") this.#gap++;
      else this.#goOn(line);
      return undefined;
    }
    const field = { ...found, line: this.#line, gap: this.#gap };
    this.#gap = 0;
    if (field.tag === this.#dialect.lastTag) {
      this.#wasClosed = true;
      return this.#take();
    }
    const start = this.#startOfNext(field);
    const complete = start === undefined ? undefined : this.#take(start);
    this.#push(field, line.length);
    return complete;
  }

  /** The record that the end of the input completes. */
  end(): Gathered | undefined {
    if (!this.#isRecord(this.#fields) || !this.#isCut()) return this.#take();
    const problem = "the file ends in the middle of this record, so it was cut short";
    return badInput(`${this.#path}:${this.#fields[0].line}`, problem, "Export or download it again.");
  }

  /**
   * Where in the fields so far another record began, if this field shows that one has. Its opening tag may be missing or
   * come late, so a second title shows it too, and it began after the widest gap since the first.
   */
  #startOfNext(field: PlacedField): number | undefined {
    const { firstTags, lastTag } = this.#dialect;
    const fields = this.#fields;
    const isOpening = firstTags.includes(field.tag);
    const earlier = this.#places.get(field.tag);
    // Stray fields above the opening tag, such as Ovid's after "ER", make no record and are dropped.
    const isAfterStrays = isOpening && earlier === undefined && !this.#isRecord(fields);
    if (earlier === undefined && !isAfterStrays) return undefined;

    let start = fields.length;
    const gapAt = (index: number): number => (fields[index] ?? field).gap;
    if (!(isOpening && earlier === 0 && field.gap > 0)) {
      for (let index = start - 1; index > (earlier ?? -1); index--) if (gapAt(index) > gapAt(start)) start = index;
    }
    if (isOpening) return start;
    // A long title may be written as two fields.
    if (fields.at(-1)?.tag === field.tag) return field.gap > 0 && !lastTag ? start : undefined;
    return !lastTag || (gapAt(start) > 0 && !this.#wasClosed && gapAt(start) > gapAt(1)) ? start : undefined;
  }

  /** Of a record that is over the limit, only what shows where the next begins is kept. */
  #push(field: PlacedField, length: number): void {
    const { firstTags, titleTags } = this.#dialect;
    const isFirst = (firstTags.includes(field.tag) || titleTags.includes(field.tag)) && !this.#places.has(field.tag);
    if (isFirst) this.#places.set(field.tag, this.#fields.length);
    if (this.#length <= MAX_RECORD_LENGTH || isFirst) this.#fields.push(field);
    this.#length += length + 1;
  }

  #fieldIn(line: string): Field | undefined {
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

  /** An untagged line goes on with the latest field. */
  #goOn(line: string): void {
    const open = this.#fields.at(-1);
    if (!open) return;
    this.#gap = 0;
    if (this.#dialect.lists?.includes(open.tag)) {
      this.#push({ ...open, value: line.trim(), gap: 0 }, line.length);
      return;
    }
    this.#length += line.length + 1;
    if (this.#length <= MAX_RECORD_LENGTH) open.value += (/^\s/.test(line) ? " " : "\n") + line.trim();
  }

  #isRecord(fields: Field[]): boolean {
    if (fields.length === 0) return false;
    if (fields.some(({ tag }) => this.#dialect.firstTags.includes(tag))) return true;
    const { title, abstract } = this.#dialect.record(fields);
    return Boolean(title || abstract?.length);
  }

  /** The fields before `end` as a record, if they make one. The rest begin the next. */
  #take(end = this.#fields.length): Gathered | undefined {
    const [fields, rest] = [this.#fields.slice(0, end), this.#fields.slice(end)];
    const isTooLong = this.#length > MAX_RECORD_LENGTH && fields.length > 0;
    [this.#fields, this.#places, this.#length] = [[], new Map(), 0];
    for (const field of rest) this.#push(field, field.value.length);
    if (!isTooLong && !this.#isRecord(fields)) return undefined;
    this.#previous = fields;
    return isTooLong ? recordTooLarge(`${this.#path}:${fields[0].line}`) : fields;
  }

  #isCut(): boolean {
    if (this.#length > MAX_RECORD_LENGTH) return false;
    // A file in which no record is closed was written that way.
    if (this.#dialect.lastTag) return this.#wasClosed || !this.#previous;
    if (this.#isMoreDue && !this.#isLineEnded) return true;
    const has = (wanted: string, fields: Field[] = this.#fields): boolean => fields.some(({ tag }) => tag === wanted);
    if (this.#dialect !== MEDLINE || has("SO") || has("BTI")) return false;
    // PubMed ends each article with its source. One sign that this one should have had it is not enough.
    const signs = [has("SO", this.#previous ?? []), has("STAT"), !this.#isLineEnded];
    return signs.filter(Boolean).length >= 2;
  }
}

/** The spacing of a tag, and the case of its first letter. */
function styleOf(spelling: string): string {
  return spelling.replace(/[A-Z]\w/, "A").replace(/[a-z]\w/, "a");
}
