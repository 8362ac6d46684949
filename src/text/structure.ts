import type { Document, Span } from "../document/document.ts";
import { type Layout, layOut } from "./layout.ts";

export type Structure = Pick<Document, "sentences" | "headings"> & { paragraphs: Span[] };

/** A layout as a Document holds it. Boilerplate has the role `other`, and is in no paragraph of its own. */
export function structureOf({ sentences, headings }: Layout): Structure {
  const paragraphs = new Map<number, Span>();
  for (const { start, end, paragraph, boilerplate } of sentences) {
    if (!boilerplate) paragraphs.set(paragraph, { start: paragraphs.get(paragraph)?.start ?? start, end });
  }
  return {
    sentences: sentences.map(({ start, end, boilerplate }) =>
      boilerplate ? { start, end, role: "other" } : { start, end },
    ),
    ...(headings.length > 0 && { headings }),
    paragraphs: [...paragraphs.values()],
  };
}

/** A mined document holds its structure. That of any other is found from its text. */
export function structureIn({ text, sentences, headings, paragraphs }: Document): Structure {
  return paragraphs ? { sentences, headings, paragraphs } : structureOf(layOut(text, headings));
}
