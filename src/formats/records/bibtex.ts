import { tooLarge } from "../../io/files.ts";
import type { Input } from "../../io/open-file.ts";
import { badInput, type Outcome, type Reading } from "../reader.ts";
import { withoutLatex } from "./latex.ts";
import { linesOf, MAX_RECORD_LENGTH, RECORD_LIMIT } from "./lines.ts";
import { type RawRecord, recordDocument } from "./record.ts";

/** An entry starts a line. Taking that as its end too keeps one stray brace from swallowing the rest of the file. */
const ENTRY_START = /^[ \t]{0,8}\}?,?[ \t]?@[a-z]+[ \t]*[{(]/i;

type Fields = Map<string, string>;

/** Reads BibTeX as databases write it, an entry at a time: with a bare `%`, a lone `$`, or spaces in a field's name. */
export async function* readBibtex(input: Input, reading: Reading): AsyncGenerator<Outcome> {
  const { path } = input;
  const macros: Fields = new Map();
  let count = 0;
  for await (const { text, line } of stretchesOf(input, reading)) {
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

/** The text from each line that starts an entry to the next. */
async function* stretchesOf(input: Input, { notices }: Reading): AsyncGenerator<{ text: string; line: number }> {
  let stretch = { text: "", line: 1 };
  let number = 0;
  for await (const lines of linesOf(input, notices)) {
    for (const line of lines) {
      number++;
      if (ENTRY_START.test(line)) {
        const at = line.indexOf("@");
        yield { ...stretch, text: stretch.text + line.slice(0, at) };
        stretch = { text: `${line.slice(at)}\n`, line: number };
      } else stretch.text += `${line}\n`;
      if (stretch.text.length > MAX_RECORD_LENGTH) throw tooLarge(`${input.path}:${stretch.line}`, RECORD_LIMIT);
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

function endOfGroup(text: string, from: number, opening: string): number | undefined {
  const marks = /\\[\\{"]|\\\}(?!,?\n)|[{}"]/g;
  marks.lastIndex = from;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (depth === 0 && mark[0] === (opening === "{" ? "}" : '"')) return marks.lastIndex;
    if (mark[0] === "{") depth++;
    else if (mark[0] === "}") depth--;
  }
  return undefined;
}

function entryRecord(fields: Fields): RawRecord {
  const raw = (...names: string[]): string => names.map((name) => fields.get(name)).find(Boolean) ?? "";
  // As in LaTeX, only a blank line ends a paragraph.
  const unwrapped = (value: string): string => value.replace(/\s+/g, (gap) => (/\n.*\n/s.test(gap) ? "\n" : " "));
  const link = /doi\.org\/\S+/.exec(raw("url"))?.[0];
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
  };
}
