import { parse } from "node:path";
import { createDocument, type Document, MAX_TEXT_LENGTH } from "../document/document.ts";
import { decode, type Limit, readBytes, tooLarge } from "./files.ts";
import { badInput, type Reading, type Source } from "./reader.ts";

// A UTF-16 unit takes at most three bytes, as does a byte order mark.
export const TEXT_LIMIT: Limit = {
  bytes: 3 * MAX_TEXT_LENGTH + 3,
  name: `${MAX_TEXT_LENGTH.toLocaleString("en")} characters a document`,
};

/** The whole of a file's text as one document, named after the file. */
export function textDocument(path: string, text: string): Document {
  if (text.length > MAX_TEXT_LENGTH) throw tooLarge(path, TEXT_LIMIT);
  return createDocument(parse(path).name, text, { source: path });
}

export function parsePlainText(path: string, text: string, { annotations }: Reading): Document {
  if (annotations === "spans") {
    const fix = "Put a brat .ann file beside the text, or leave out --given-spans.";
    throw badInput(path, "plain text has no component spans to take", fix);
  }
  return textDocument(path, text);
}

export function plainTextSource(path: string): Source {
  return {
    path,
    files: [path],
    async *read(reading) {
      yield parsePlainText(path, decode(path, await readBytes(path, TEXT_LIMIT), reading.notices), reading);
    },
  };
}
