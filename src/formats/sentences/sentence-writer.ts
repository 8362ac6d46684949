import type { Document } from "../../document/document.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { layOut } from "../../text/layout.ts";
import { csvLine } from "../sheets/csv.ts";

const HEADERS = ["document", "position", "sentence", "label", "confidence"];

/** A CSV row for each sentence, as `train` and `agree` read them. Without roles, it is a sheet for an annotator to fill. */
export async function* writeSentences(
  documents: AsyncIterable<Document>,
  { notices }: WriterOptions,
): AsyncGenerator<string> {
  let head = `\uFEFF${csvLine(HEADERS, "the header", notices)}`;
  for await (const { id, text, sentences } of documents) {
    const spans: Document["sentences"] = sentences.length > 0 ? sentences : layOut(text).sentences;
    const rows = spans.map(({ start, end, role, confidence, corrected }, index) => {
      const words = text.slice(start, end).replace(/\s+/g, " ");
      return csvLine([id, index + 1, words, role, corrected ? "corrected" : confidence], id, notices);
    });
    yield head + rows.join("");
    head = "";
  }
}
