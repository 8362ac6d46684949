import type { Document } from "../document/document.ts";
import { mainOf } from "../document/main.ts";
import { overlap } from "../document/offsets.ts";
import { layOut } from "../text/layout.ts";

/**
 * The whole sentence, or sentences, that the main conclusion stands in. Show this wherever it stands alone: "Drug X is
 * effective;" misleads without "however, it should not be used".
 */
export function mainSentenceOf(document: Document, main = mainOf(document)): string | undefined {
  if (!main) return undefined;
  const { text, headings } = document;
  // An annotated document has no sentences.
  const sentences = document.sentences.length > 0 ? document.sentences : layOut(text, headings).sentences;
  const own = sentences.filter((sentence) => overlap(sentence, main));
  const start = Math.min(main.start, own.at(0)?.start ?? main.start);
  const end = Math.max(main.end, own.at(-1)?.end ?? main.end);
  return text.slice(start, end).trim();
}
