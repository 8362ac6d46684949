import { badInput } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { exportLines, MAX_RECORD_LENGTH, recordTooLarge } from "./export-lines.ts";
import { withoutLatex } from "./latex.ts";
import { linkedDoi, type RawRecord, recordDocument } from "./record.ts";

/** An entry starts a line. Taking that as its end too keeps one stray brace from swallowing the rest of the file. */
const ENTRY_START = /^[ \t]{0,8}\}?,?[ \t]?@[a-z]+[ \t]*[{(]/i;

/** What may follow a value: another field, another piece, or the end of the entry. */
const AFTER_VALUE =
  /^\s*(?:(?:,[\s,]*|(?<=\n\s*))[^\s=,{}"][^=,{}"\n]{0,40}=|#\s*[\w"{]|,?\s*\n\s*%|,?\s*[})][\s,]*(?:$|@|\n))/;
const FIELD_ON_NEXT_LINE = /^,[ \t]*\n\s*[\w-]+\s*=\s*["{]/;

/** How many braces or quotation marks in one value are taken for text. */
const MAX_INNER_MARKS = 200;

type Fields = Map<string, string>;

/** Reads BibTeX as databases write it, an entry at a time: with a bare `%`, a lone `$`, or spaces in a field's name. */
export async function* readBibtex(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const macros: Fields = new Map();
  let count = 0;
  for await (const { text, line } of stretchesOf(file, options)) {
    if (text.length > MAX_RECORD_LENGTH) {
      count++;
      yield recordTooLarge(`${path}:${line}`);
      continue;
    }
    const starts = /^[ \t]*%.*|@([a-z]+)[ \t]*[{(]/gim;
    for (let start = starts.exec(text); start; start = starts.exec(text)) {
      const type = start[1]?.toLowerCase();
      if (!type || type === "comment" || type === "preamble") continue;
      const entry = parseEntry(text, starts.lastIndex, macros);
      if (!entry) {
        count++;
        const problem = "this entry is never closed, so a brace is missing or the file was cut short";
        yield badInput(`${path}:${line}`, problem, "Mend it there, or export the file again.");
        break;
      }
      starts.lastIndex = entry.end;
      if (type !== "string") yield recordDocument(entryRecord(entry.fields), path, ++count);
      else for (const [name, value] of entry.fields) macros.set(name, value.slice(0, 1000));
    }
  }
  if (count === 0) throw badInput(path, "holds no BibTeX entry", "Export it again.");
}

/** The text from each line that starts an entry to the next. One that is over the limit is not whole. */
async function* stretchesOf(
  file: InputFile,
  { notices }: ReaderOptions,
): AsyncGenerator<{ text: string; line: number }> {
  let stretch = { text: "", line: 1 };
  let number = 0;
  for await (const lines of exportLines(file, notices)) {
    for (const line of lines) {
      number++;
      if (ENTRY_START.test(line)) {
        const at = line.indexOf("@");
        yield { ...stretch, text: stretch.text + line.slice(0, at) };
        stretch = { text: `${line.slice(at)}\n`, line: number };
      } else if (stretch.text.length <= MAX_RECORD_LENGTH) stretch.text += `${line}\n`;
    }
  }
  yield stretch;
}

/** The fields from just inside an entry's opening bracket, and where it ends; undefined if it never does. */
function parseEntry(text: string, from: number, macros: Fields): { fields: Fields; end: number } | undefined {
  const fields: Fields = new Map();
  const closing = text[from - 1] === "(" ? ")" : "}";
  // What stands before a comma is the key, or nothing; before an equals sign, a field's name.
  const marks = /^[ \t]*%.*|[,=})]/gm;
  marks.lastIndex = from;
  let nameStart = from;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === closing) return { fields, end: marks.lastIndex };
    if (mark[0] === "=") {
      const name = text.slice(nameStart, mark.index).trim().toLowerCase();
      const parsed = parseValue(text, marks.lastIndex, macros);
      if (!parsed) return undefined;
      const earlier = name === "abstract" ? fields.get(name) : undefined;
      if (earlier) fields.set(name, `${earlier}\n\n${parsed.value}`);
      else if (!fields.get(name)) fields.set(name, parsed.value);
      marks.lastIndex = parsed.end;
    }
    nameStart = marks.lastIndex;
  }
  return undefined;
}

/** A value is pieces joined by `#`, each in braces, in quotes, or a bare number or macro. */
function parseValue(text: string, from: number, macros: Fields): { value: string; end: number } | undefined {
  const piece = /\s*(?:([{"])|([^\s,#})]*))/y;
  const join = /\s*#/y;
  let value = "";
  for (let at = from; value.length <= MAX_RECORD_LENGTH; at = join.lastIndex) {
    piece.lastIndex = at;
    const [, opening, word = ""] = piece.exec(text) ?? [];
    const end = opening ? endOfGroup(text, piece.lastIndex, opening) : piece.lastIndex;
    if (end === undefined) return undefined;
    value += opening ? text.slice(piece.lastIndex, end - 1) : (macros.get(word.toLowerCase()) ?? word);
    join.lastIndex = end;
    if (!join.test(text)) return { value, end };
  }
  return undefined;
}

/**
 * Just past the brace or quotation mark that closes a value. Databases leave those in a text as they are, so the closing
 * one is known by what follows it: another field, another piece, or the end of the entry.
 */
function endOfGroup(text: string, from: number, opening: string): number | undefined {
  const marks = /\\[\\{"]|\\\}(?!,?\n)|[{}"]/g;
  marks.lastIndex = from;
  const closing = opening === "{" ? "}" : '"';
  const passed: number[] = [];
  let depth = 0;
  for (let mark = marks.exec(text); mark && passed.length < MAX_INNER_MARKS; mark = marks.exec(text)) {
    const end = marks.lastIndex;
    if (mark[0] === closing) {
      const after = text.slice(end, end + 200);
      // In `said "yes", p = 0.01`, what follows the second mark only looks like a field.
      const isSure = closing === "}" || passed.length % 2 === 0 || /^\s*,?\s*\n|^[^=]*=\s*["{]|^,?\s*\}/.test(after);
      if (depth === 0 && isSure && AFTER_VALUE.test(after)) return end;
      if (closing === '"' && FIELD_ON_NEXT_LINE.test(after)) return end;
      if (depth === 0) passed.push(end);
    }
    if (mark[0] === "{") depth++;
    else if (mark[0] === "}" && depth > 0) depth--;
  }
  return passed.at(0);
}

function entryRecord(fields: Fields): RawRecord {
  const raw = (...names: string[]): string => names.map((name) => fields.get(name)).find(Boolean) ?? "";
  // As in LaTeX, only a blank line ends a paragraph.
  const unwrapped = (value: string): string => value.replace(/\s+/g, (gap) => (/\n.*\n/s.test(gap) ? "\n" : " "));
  const link = linkedDoi(["url", "howpublished", "note"].map((name) => raw(name).replace(/[\\{}]/g, "")).join("\n"));
  const isPubMed = /^pubmed$/i.test(raw("eprinttype"));
  return {
    title: withoutLatex(unwrapped(raw("title"))),
    abstract: withoutLatex(unwrapped(raw("abstract", "abstractnote"))).split("\n"),
    // Braces keep a name whole: "{Food and Drug Administration}".
    authors: unwrapped(raw("author"))
      .split(/ and (?![^{}]{0,200}\})/i)
      .map(withoutLatex),
    year: raw("year", "date"),
    journal: withoutLatex(unwrapped(raw("journal", "journaltitle", "booktitle"))),
    doi: (raw("doi") || link)?.replace(/\\textunderscore ?/g, "_").replace(/[\\{}]/g, ""),
    pmid:
      raw("pmid", "pubmed_id", "pubmed-id", "pubmedid") ||
      (isPubMed ? raw("eprint") : /PMID: ?\d+/.exec(raw("note"))?.[0]),
    publicationTypes: [withoutLatex(unwrapped(raw("document_type", "type", "publication_type")))],
    retraction: { notes: ["note", "annote", "keywords", "pubstate", "status"].map((name) => raw(name)) },
    isResearch: true,
  };
}
