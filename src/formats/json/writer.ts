import type { Document } from "../../document/document.ts";

/** One document is an object, and several are an array. */
export async function* writeJson(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  const item = (document: Document): string => JSON.stringify([document], null, 2).slice("[\n".length, -"\n]".length);
  let first: Document | undefined;
  let several = false;
  for await (const document of documents) {
    if (first) {
      yield `${several ? "" : `[\n${item(first)}`},\n${item(document)}`;
      several = true;
    }
    first ??= document;
  }
  if (first) yield several ? "\n]\n" : `${JSON.stringify(first, null, 2)}\n`;
}

export async function* writeJsonLines(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  for await (const document of documents) yield `${JSON.stringify(document)}\n`;
}
