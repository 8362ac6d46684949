import { createDocument, type Document } from "../src/document/document.ts";

/** A document of a sentence corpus, from lines of the form `role: sentence`. */
export function labelled(id: string, ...lines: string[]): Document {
  const document = createDocument(id, "");
  for (const line of lines) {
    const [role, sentence] = line.split(": ");
    if (document.text) document.text += " ";
    document.sentences.push({ start: document.text.length, end: document.text.length + sentence.length, role });
    document.text += sentence;
  }
  return document;
}
