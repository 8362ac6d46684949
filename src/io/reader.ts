// What a format must offer to be read. formats/readers.ts lists those that do.
import type { Document, Genre } from "../document/document.ts";
import type { Split } from "../document/split.ts";
import type { ArgmineError } from "../errors.ts";
import type { InputFile } from "./input-file.ts";
import type { Notices } from "./notices.ts";

/** A document, or why one could not be read. */
export type Outcome = Document | ArgmineError;

export interface ReaderOptions {
  /** How much of a stored graph is wanted. What is not wanted is not checked, so damage there does no harm. */
  annotations: "all" | "spans" | "none";
  /** Of a full paper, take the whole text, section by section, and not only the abstract. */
  wholeText?: boolean;
  /** The header of the table column, or the JSON key, that holds the text, where it is not a usual one. */
  textColumn?: string;
  /** What the texts are meant to be. One that plainly is not gets a warning, and an essay is never read as a paper. */
  genre?: Genre;
  notices: Notices;
}

/** Reads one format. It yields a failure for a bad record and goes on; it throws when the rest of the input is lost. */
export type Reader = (file: InputFile, options: ReaderOptions) => AsyncIterable<Outcome>;

/** One input, not yet opened. */
export interface Source {
  /** The file that names it: for a brat pair, the `.txt`. */
  path: string;
  /** Every file that belongs to it. No output may replace one. */
  files: string[];
  /** It holds only this split of the documents in those files. */
  split?: Split;
  /** Yields a failure for a bad record and goes on; throws when the rest of the source is lost. */
  read(options: ReaderOptions): AsyncIterable<Outcome>;
}
