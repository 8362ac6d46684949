import { createDocument, type Document, MAX_TEXT_LENGTH } from "../../document/document.ts";
import { decode } from "../../io/decoding.ts";
import { type Limit, tooLarge } from "../../io/files.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { ReaderOptions } from "../../io/reader.ts";
import { endsInSources } from "../../text/layout.ts";

// A UTF-16 unit takes at most three bytes, as does a byte order mark.
export const TEXT_LIMIT: Limit = {
  bytes: 3 * MAX_TEXT_LENGTH + 3,
  name: `${MAX_TEXT_LENGTH.toLocaleString("en")} characters a document`,
};

/** The whole of a file's text as one document, named after the file. */
export function textDocument(path: string, text: string): Document {
  if (text.length > MAX_TEXT_LENGTH) throw tooLarge(path, TEXT_LIMIT);
  return createDocument(stemOf(path), text, { source: path });
}

export async function* readPlainText(file: InputFile, { notices }: ReaderOptions): AsyncGenerator<Document> {
  const document = textDocument(file.path, decode(file.path, await file.bytes(TEXT_LIMIT), notices));
  yield endsInSources(document.text) ? { ...document, flags: ["sources-left-out"] } : document;
}
