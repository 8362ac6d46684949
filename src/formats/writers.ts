import { extname } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { writeBrat } from "./brat-writer.ts";
import { writeJson, writeJsonLines } from "./json-writer.ts";
import { writeTrees } from "./tree.ts";

/** Writes one file, piece by piece. `width` is that of the page, for a format that people read. */
export type FileWriter = (documents: AsyncIterable<Document>, width: number) => AsyncIterable<string>;

/** Writes a folder, as groups of files that belong together, each from name to content. */
export type FolderWriter = (documents: AsyncIterable<Document>) => AsyncIterable<Record<string, string>>;

export type Writer = { name: string; extensions: string[] } & ({ file: FileWriter } | { folder: FolderWriter });

const WRITERS: Writer[] = [
  { name: "tree", extensions: ["", ".txt", ".tree"], file: writeTrees },
  { name: "json", extensions: [".json"], file: writeJson },
  { name: "jsonl", extensions: [".jsonl", ".ndjson"], file: writeJsonLines },
  { name: "brat", extensions: [], folder: writeBrat },
];

export const FORMAT_NAMES = WRITERS.map(({ name }) => name).join(", ");

/** The writer that is asked for by name, else the one for the extension of the output. */
export function writerFor(format: string | undefined, out = ""): Writer {
  const extension = extname(out).toLowerCase();
  const writer = WRITERS.find(({ name, extensions }) =>
    format === undefined ? extensions.includes(extension) : name === format.toLowerCase(),
  );
  if (writer) return writer;
  throw new ArgmineError("usage", {
    problem:
      format === undefined ? `${out}: no format is written as a ${extension} file` : `"${format}" is not a format`,
    fix: `Give --format one of ${FORMAT_NAMES}.`,
    value: format ?? out,
  });
}
