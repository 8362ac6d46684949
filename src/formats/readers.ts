import { extname } from "node:path";
import { Readable } from "node:stream";
import { badInput } from "../errors.ts";
import { emptyFile } from "../io/files.ts";
import { HEAD_BYTES, type Head, isBlank, openInputFile } from "../io/input-file.ts";
import { Notices } from "../io/notices.ts";
import type { Outcome, Reader, ReaderOptions } from "../io/reader.ts";
import { isAif, isConll, isMicrotext, isSciarg } from "./graphs/shapes.ts";
import {
  COCHRANE,
  type Dialect,
  ENDNOTE_TAGGED,
  MEDLINE,
  OVID_LABELLED,
  REFWORKS,
  RIS,
  WEB_OF_SCIENCE,
} from "./records/dialects.ts";
import { isTable } from "./records/table-shape.ts";
import { readPlainText } from "./text/plain-text.ts";
import { refuseMedia, refuseNonDocument, refuseUnread } from "./unread-formats.ts";

export interface InputFormat {
  name: string;
  /** In lower case. A folder is searched for these. */
  extensions: string[];
  /** Whether an input starts as only this format does. It must not take an essay for its own. */
  test?: (head: Head, options: ReaderOptions) => boolean;
  /** It can hold components, so it serves as a corpus and for --given-spans. */
  annotated?: true;
  /** It can hold labelled sentences, whose bounds --given-spans keeps. */
  sentences?: true;
  /** It is not text, and its reader says what is wrong with a file that only has its extension. */
  binary?: true;
  load: () => Promise<Reader>;
}

const PLAIN_TEXT: InputFormat = { name: "text", extensions: [".txt", ".text"], load: async () => readPlainText };

/** Tests are tried in this order, so a special case stands above the general one. brat, being two files, is not here. */
const INPUT_FORMATS: InputFormat[] = [
  {
    name: "AIF",
    extensions: [".json", ".aif", ".xaif"],
    test: ({ text }) => isAif(text),
    annotated: true,
    load: async () => (await import("./graphs/aif-reader.ts")).readAif,
  },
  {
    name: "CoNLL",
    extensions: [".conll", ".dat"],
    test: ({ text }) => isConll(text),
    annotated: true,
    load: async () => (await import("./graphs/conll-reader.ts")).readConll,
  },
  {
    name: "json",
    extensions: [".json", ".jsonl", ".ndjson"],
    test: ({ text }) => /^\s*(?:\[\s*)?\{\s*"/.test(text),
    annotated: true,
    load: async () => (await import("./json/reader.ts")).readJson,
  },
  {
    name: "labelled sentences",
    extensions: [],
    sentences: true,
    test: ({ text }) => /^\s*###[^\r\n#]{0,40}[\r\n]+[^\t\r\n]{1,40}\t/.test(text),
    load: async () => (await import("./sentences/piboso.ts")).readPiboso,
  },
  {
    name: "SciARG",
    extensions: [".tsv"],
    test: ({ text }) => isSciarg(text),
    annotated: true,
    load: async () => (await import("./graphs/sciarg.ts")).readSciarg,
  },
  {
    name: "a microtext",
    extensions: [".xml"],
    test: ({ text }) => isMicrotext(text),
    annotated: true,
    load: async () => (await import("./xml/arggraph.ts")).readMicrotexts,
  },
  {
    name: "PDF",
    binary: true,
    extensions: [".pdf"],
    test: ({ text }) => /^\s*%PDF-\d/.test(text),
    load: async () => (await import("./papers/pdf.ts")).readPdf,
  },
  {
    name: "DOCX",
    binary: true,
    extensions: [".docx", ".docm", ".doc"],
    test: ({ bytes, text }) => text.startsWith("PK\x03\x04") && /word\/(?:doc|_rels)/.test(bytes.toString("latin1")),
    load: async () => (await import("./papers/docx.ts")).readDocx,
  },
  {
    name: "ODT",
    binary: true,
    extensions: [".odt"],
    test: ({ text }) => /^PK[\s\S]{0,80}mimetypeapplication\/vnd\.oasis\.opendocument\.text/.test(text),
    load: async () => (await import("./papers/odt.ts")).readOdt,
  },
  {
    name: "RTF",
    binary: true,
    extensions: [".rtf"],
    test: ({ text }) => /^\s*\{\\rtf/.test(text),
    load: async () => (await import("./papers/rtf.ts")).readRtf,
  },
  {
    name: "XML",
    extensions: [".xml", ".nxml", ".jats"],
    test: ({ text }) =>
      /^\s*<(?:\?xml |(?:!DOCTYPE )?(?:Pubmed|pmc-articleset)|!DOCTYPE article|xml>|records>|article\b[^>]*>\s*<front)/.test(
        text,
      ),
    load: async () => (await import("./xml/xml-reader.ts")).readXml,
  },
  {
    name: "Markdown",
    extensions: [".md", ".markdown", ".qmd", ".rmd"],
    load: async () => (await import("./papers/markdown.ts")).readMarkdown,
  },
  {
    name: "XLSX",
    sentences: true,
    binary: true,
    extensions: [".xlsx", ".xlsm", ".xls", ".ods"],
    test: ({ bytes, text }) => text.startsWith("PK\x03\x04") && /xl\/(?:work|_rels)/.test(bytes.toString("latin1")),
    load: async () => (await import("./records/xlsx.ts")).readXlsx,
  },
  tagged(RIS, ".ris"),
  tagged(MEDLINE, ".nbib", ".medline", ".ovd"),
  tagged(WEB_OF_SCIENCE, ".ciw", ".isi"),
  tagged(ENDNOTE_TAGGED, ".enw"),
  tagged(COCHRANE),
  tagged(OVID_LABELLED),
  tagged(REFWORKS),
  {
    name: "BibTeX",
    extensions: [".bib", ".bibtex"],
    test: ({ text }) => opensExport(text, /^[ \t]{0,8}@[a-z]+ ?[{(][^\r\n=]{0,200}\s{0,20}[\w-]{1,30}\s{0,20}=/im),
    load: async () => (await import("./records/bibtex.ts")).readBibtex,
  },
  {
    name: "a table",
    sentences: true,
    extensions: [".csv", ".tsv", ".tab"],
    test: ({ text }, { textColumn }) => isTable(text, textColumn),
    load: async () => (await import("./records/csv.ts")).readCsv,
  },
  PLAIN_TEXT,
];

function tagged(dialect: Dialect, ...extensions: string[]): InputFormat {
  return {
    name: dialect.name,
    extensions,
    test: ({ text }) => opensExport(text, dialect.opening),
    load: async () => (await import("./records/tagged.ts")).readTagged.bind(undefined, dialect),
  };
}

/** Whether a text comes to a first record. Above it there may be a heading, a search or a comment, but no prose. */
function opensExport(text: string, opening: RegExp): boolean {
  const start = text.search(opening);
  const isProse = (line: string): boolean => /^(?![A-Z\d]{2,4} *-)\p{L}(?:\S* ){8}.*\p{Ll}[.?!]$/u.test(line.trim());
  if (start < 0) return false;
  const above = text.slice(0, start).split(/[\r\n]/);
  return !above.some(isProse);
}

/** In lower case, and without a last `.gz`. */
export function extensionOf(path: string): string {
  return extname(path.replace(/\.gz$/i, "")).toLowerCase();
}

/** Of the formats that share an extension, the last is the general one. */
export function formatByExtension(path: string): InputFormat | undefined {
  return INPUT_FORMATS.findLast(({ extensions }) => extensions.includes(extensionOf(path)));
}

/** Content decides, since a database may save any format as `.txt`. The extension serves where content says nothing. */
function formatFor(path: string, head: Head, options: ReaderOptions): InputFormat {
  refuseNonDocument(path, head);
  const fitting = INPUT_FORMATS.filter(({ test }) => test?.(head, options));
  const named = fitting.find(({ extensions }) => extensions.includes(extensionOf(path)));
  if (fitting.length > 0) return named ?? fitting[0];
  const format = formatByExtension(path) ?? PLAIN_TEXT;
  if (!format.binary) refuseUnread(path, head);
  return format;
}

/** Whether a text without a file's name is prose, and not such as an export. It throws for a format that is not read. */
export function isPlainText(place: string, text: string): boolean {
  const start = text.slice(0, HEAD_BYTES).replace(/^\uFEFF/, "");
  const options: ReaderOptions = { annotations: "all", notices: new Notices() };
  return formatFor(place, { bytes: Buffer.from(start), text: start }, options) === PLAIN_TEXT;
}

/** The documents in a file or a pipe, whatever its format. */
export async function* readInputFile(
  path: string,
  stream: AsyncIterable<Uint8Array>,
  options: ReaderOptions,
): AsyncGenerator<Outcome> {
  try {
    const file = await openInputFile(path, stream);
    await refuseMedia(path, file.head);
    const format = formatFor(path, file.head, options);
    if (format !== PLAIN_TEXT && isBlank(file.head)) throw emptyFile(path);
    if (options.annotations === "spans" && !format.annotated && !format.sentences) {
      const fix = "Put a brat .ann file beside the text, or leave out --given-spans.";
      throw badInput(path, `${format === PLAIN_TEXT ? "plain text" : format.name} has no component spans to take`, fix);
    }
    yield* (await format.load())(file, options);
  } finally {
    if (stream instanceof Readable) stream.destroy();
  }
}
