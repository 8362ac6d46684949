import { extname } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { FileWriter, Writer, WriterOptions } from "../io/writer.ts";
import { writeBrat } from "./brat/writer.ts";
import { writeAif, writeXaif } from "./graphs/aif-writer.ts";
import { writeArgdown } from "./graphs/argdown.ts";
import { writeConll } from "./graphs/conll-writer.ts";
import { writeDot, writeMermaid } from "./graphs/diagrams.ts";
import { writeMarkdown } from "./graphs/markdown.ts";
import { writeJson, writeJsonLines } from "./json/writer.ts";
import { writeSentences } from "./sentences/sentence-writer.ts";
import { writeCsv } from "./sheets/csv.ts";
import { writeReview } from "./sheets/review.ts";
import { writeTrees } from "./text/tree.ts";

export const WRITERS: Writer[] = [
  { name: "tree", extensions: ["", ".txt", ".tree"], file: writeTrees },
  { name: "xlsx", extensions: [".xlsx"], file: writeReview, binary: true },
  { name: "csv", extensions: [".csv"], file: writeCsv },
  {
    name: "html",
    extensions: [".html", ".htm"],
    file: onDemand(async () => (await import("./report/writer.ts")).writeReport),
  },
  {
    name: "docx",
    extensions: [".docx"],
    file: onDemand(async () => (await import("./word/writer.ts")).writeDocx),
    folder: { extensions: [".docx"], write: onDemand(async () => (await import("./word/writer.ts")).writeDocxFolder) },
    binary: true,
    marksOriginals: true,
  },
  { name: "sentences", extensions: [".sentences.csv"], file: writeSentences },
  { name: "json", extensions: [".json"], file: writeJson },
  { name: "jsonl", extensions: [".jsonl", ".ndjson"], file: writeJsonLines },
  {
    name: "brat",
    extensions: [],
    folder: { extensions: [".txt", ".ann"], shared: ["annotation.conf"], write: writeBrat },
  },
  { name: "aif", extensions: [".aif", ".aif.json"], ...fileOrFolder(writeAif, ".json") },
  { name: "xaif", extensions: [".xaif", ".xaif.json"], ...fileOrFolder(writeXaif, ".json") },
  { name: "argdown", extensions: [".argdown", ".ad"], ...fileOrFolder(writeArgdown, ".argdown") },
  { name: "conll", extensions: [".conll", ".dat"], ...fileOrFolder(writeConll, ".conll") },
  { name: "dot", extensions: [".dot", ".gv"], ...fileOrFolder(writeDot, ".dot") },
  { name: "mermaid", extensions: [".mmd", ".mermaid"], ...fileOrFolder(writeMermaid, ".mmd") },
  { name: "markdown", extensions: [".md", ".markdown"], ...fileOrFolder(writeMarkdown, ".md") },
];

export const FORMAT_NAMES = WRITERS.map(({ name }) => name).join(", ");

/** The writer that is asked for by name or by its extension (`md`), else the one for the ending of the output. */
export function writerFor(format: string | undefined, out = ""): Writer {
  const extension = extname(out).toLowerCase();
  const endingIn = (ending: string) => WRITERS.find(({ extensions }) => extensions.includes(ending.toLowerCase()));
  const writer =
    format === undefined
      ? (endingIn(out.match(/\.\w+\.\w+$/)?.[0] ?? extension) ?? endingIn(extension))
      : (WRITERS.find(({ name }) => name === format.toLowerCase()) ?? endingIn(`.${format}`));
  if (writer) return writer;
  throw new ArgmineError("usage", {
    problem:
      format === undefined ? `${out}: no format is written as a ${extension} file` : `"${format}" is not a format`,
    fix: `Give --format one of ${FORMAT_NAMES}.`,
    value: format ?? out,
  });
}

/** For a writer that brings a compressor, a tagger or a reader, which other formats should not wait for. */
function onDemand<Piece>(load: () => Promise<FileWriter<Piece>>): FileWriter<Piece> {
  return async function* (documents, options) {
    yield* (await load())(documents, options);
  };
}

/** A format that holds a whole run in one file, or each document in a file of its own. */
function fileOrFolder(file: FileWriter<string>, extension: string): Pick<Writer, "file" | "folder"> {
  async function* alone(document: Document): AsyncGenerator<Document> {
    yield document;
  }
  async function* write(
    documents: AsyncIterable<Document>,
    options: WriterOptions,
  ): AsyncGenerator<Record<string, string>> {
    for await (const document of documents) {
      let content = "";
      for await (const piece of file(alone(document), options)) content += piece;
      if (content !== "") yield { [document.id + extension]: content };
    }
  }
  return { file, folder: { extensions: [extension], write } };
}
