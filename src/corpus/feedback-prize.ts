// The Feedback Prize of 2021 (the PERSUADE corpus): `train.csv` has a row for each element, and `train/` the essays.
import { join, sep } from "node:path";
import { parse } from "csv-parse/sync";
import { byPosition, type Document, ELEMENT_TYPES, type Element, type Span } from "../document/document.ts";
import { labelKey } from "../document/label-key.ts";
import { countBelow } from "../document/offsets.ts";
import { ArgmineError, badInput, reason } from "../errors.ts";
import { headOf } from "../formats/graphs/shapes.ts";
import { textDocument } from "../formats/text/plain-text.ts";
import { decode } from "../io/decoding.ts";
import { readBytes } from "../io/files.ts";
import { stemOf } from "../io/ids.ts";
import type { Notices } from "../io/notices.ts";
import type { Outcome, Source } from "../io/reader.ts";
import { wrongSplit } from "./selection.ts";
import { isSplitList } from "./split-lists.ts";

const TABLE = "train.csv";
const AS_PUBLISHED = "Use the table as it is published, with id, discourse_start, discourse_end and discourse_type.";

type Row = Partial<Record<"id" | "discourse_start" | "discourse_end" | "discourse_type", string>>;

async function isFeedbackPrize(folder: string): Promise<boolean> {
  return /discourse_type/i.test(await headOf(join(folder, TABLE)));
}

/** A folder's files, less this corpus's `test/`, whose essays are published without labels and so make no split. */
export async function withoutUnlabelled(folder: string, files: string[], wanted?: string): Promise<string[]> {
  if (!(await isFeedbackPrize(folder))) return files;
  if (wanted === "test" && !files.some(isSplitList)) {
    const fix = `List some of the training essays, one id a line, in test-essays.txt beside ${TABLE}.`;
    throw wrongSplit(`${folder}#test`, "this corpus's test essays are published without labels", fix);
  }
  return files.filter((file) => !file.startsWith(join(folder, "test") + sep));
}

/** The essays among `files`, each with its `discourse`, if the folder is this corpus. */
export async function feedbackPrizeSources(folder: string, files: readonly string[]): Promise<Source[] | undefined> {
  const table = join(folder, TABLE);
  if (!(await isFeedbackPrize(folder))) return undefined;
  const essays = new Map(files.filter((file) => /\.txt$/i.test(file)).map((file) => [stemOf(file), file]));
  async function* read({ notices }: { notices: Notices }): AsyncGenerator<Outcome> {
    for (const [id, rows] of await rowsByEssay(table, notices)) {
      const path = essays.get(id);
      if (!path) continue;
      try {
        const essay = textDocument(path, decode(path, await readBytes(path), notices));
        yield { ...essay, genre: "essay", discourse: elementsOf(essay, rows, table) };
      } catch (error) {
        if (!(error instanceof ArgmineError)) throw error;
        yield error;
      }
    }
  }
  return [{ path: table, files: [table, ...essays.values()], read }];
}

async function rowsByEssay(table: string, notices: Notices): Promise<Map<string, Row[]>> {
  const text = decode(table, await readBytes(table), notices);
  const essays = new Map<string, Row[]>();
  try {
    const columns = (header: string[]): string[] => header.map((name) => name.trim().toLowerCase());
    for (const row of parse<Row>(text, { columns, skip_records_with_empty_values: true, skip_empty_lines: true })) {
      if (!row.id) throw new Error("a row has no id");
      essays.set(row.id, [...(essays.get(row.id) ?? []), row]);
    }
  } catch (error) {
    throw badInput(table, `not the Feedback Prize's table (${reason(error)})`, AS_PUBLISHED);
  }
  return essays;
}

function elementsOf({ id, text }: Document, rows: readonly Row[], table: string): Element[] {
  const snap = wordSnapper(text);
  const elements = rows.flatMap((row): Element[] => {
    const type = ELEMENT_TYPES.find((known) => labelKey(known) === labelKey(row.discourse_type ?? ""));
    const [start, end] = [row.discourse_start, row.discourse_end].map((offset) => Number.parseFloat(offset ?? ""));
    if (!type || !(start >= 0 && start < end))
      throw badInput(table, `a row of ${id} has no known type or no offsets`, AS_PUBLISHED);
    const span = snap({ start, end });
    return span.start < span.end ? [{ ...span, type }] : [];
  });
  return elements.sort(byPosition);
}

/** The offsets are often a character or two off. A span is the words of which it holds the middle. */
function wordSnapper(text: string): (span: Span) => Span {
  const words = Array.from(text.matchAll(/\S+/g), (word) => ({ start: word.index, end: word.index + word[0].length }));
  const middles = words.map(({ start, end }) => (start + end) / 2);
  return ({ start, end }) => ({
    start: words[countBelow(middles, start)]?.start ?? text.length,
    end: words[countBelow(middles, end) - 1]?.end ?? 0,
  });
}
