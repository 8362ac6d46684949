import type { Document, Genre, Meta } from "../document/document.ts";
import { isEnglish } from "../text/language.ts";
import { genreOfText } from "./classifier.ts";

/**
 * The genre that a person or a reader gave the document, else that of its record, else that of its text. A text that is
 * empty or in another language shows none. With `among`, it is one of those.
 */
export function genreOf(
  { genre, meta, text }: Pick<Document, "genre" | "meta" | "text">,
  among?: readonly Genre[],
): Genre | undefined {
  if (genre && (!among || among.includes(genre))) return genre;
  // An editorial in a database export reads like an essay, but its reviewer wants it beside the other studies.
  if (meta && isPublished(meta)) return "research";
  return /\p{L}/u.test(text) && isEnglish(text) ? genreOfText(text, among) : undefined;
}

/** A journal alone is not enough, since a table's column called "source" is read as one. */
function isPublished({ doi, pmid, journal, year, authors, title }: Meta): boolean {
  return Boolean(doi || pmid || (journal && (year || authors || title)));
}
