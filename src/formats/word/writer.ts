import type { Document } from "../../document/document.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { newFile } from "./new-file.ts";
import { markedOriginal } from "./original/original.ts";
import { isWordFile, severalInOneFile } from "./word-file.ts";

/** A file goes to the writer of its text, so it never holds a second document. */
export async function* writeDocx(
  documents: AsyncIterable<Document>,
  options: WriterOptions,
): AsyncGenerator<Uint8Array> {
  let only: Document | undefined;
  for await (const document of documents) {
    if (only) throw severalInOneFile();
    only = document;
  }
  if (only) yield await fileOf(only, options);
}

export async function* writeDocxFolder(
  documents: AsyncIterable<Document>,
  options: WriterOptions,
): AsyncGenerator<Record<string, Uint8Array>> {
  for await (const document of documents) yield { [`${document.id}.docx`]: await fileOf(document, options) };
}

async function fileOf(document: Document, options: WriterOptions): Promise<Uint8Array> {
  const { source } = document.meta;
  if (document.corrected)
    options.notices.add(document.id, "its Word file has your corrections, but does not mark them as yours.");
  if (!isWordFile(source)) return newFile(document);
  const outcome = await markedOriginal(document, source, options);
  if (outcome instanceof Uint8Array) return outcome;
  options.notices.add(source, `${outcome.problem}, so its Word file has plain formatting. ${outcome.fix}`);
  return newFile(document);
}
