// What a format must offer to be written. formats/writers.ts lists those that do.
import type { Document } from "../document/document.ts";
import type { Notices } from "./notices.ts";

export interface WriterOptions {
  /** That of the page, for a format that people read. */
  width: number;
  /** Is told of what a format cannot hold. */
  notices: Notices;
  /** The run's inputs that could not be read or mined. It is whole once the last document has come. */
  failures?: readonly string[];
  /** What is missing because an upload has not been finished. */
  unread?: readonly string[];
  /** Where the file that a document was read from is kept, if that is not at its `meta.source`. */
  originalOf?: (document: Document) => string;
}

/** Writes one file, piece by piece. No documents give no pieces. */
export type FileWriter<Piece = string | Uint8Array> = (
  documents: AsyncIterable<Document>,
  options: WriterOptions,
) => AsyncIterable<Piece>;

/** Files that belong together, from name to content. */
export type Group = Record<string, string | Uint8Array>;

export interface FolderWriter {
  /** Of the files that it names after documents. */
  extensions: string[];
  /** The names of the files that describe all the documents. They come last. */
  shared?: string[];
  write(documents: AsyncIterable<Document>, options: WriterOptions): AsyncIterable<Group>;
}

/** A format, which is written as one file, as a folder, or as either. */
export interface Writer {
  name: string;
  /** The endings of `--out` that choose it. */
  extensions: string[];
  file?: FileWriter;
  folder?: FolderWriter;
  binary?: boolean;
  /** A file is one document's original with marks in it. So several documents need a folder or a zip file. */
  marksOriginals?: boolean;
}
