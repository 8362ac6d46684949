import { GENRES, type Genre } from "../document/document.ts";
import { genreOf } from "../text/genre.ts";

/** What a document without a graph gives as its model. */
export function classifierName(): { name: string; version: string } {
  return { name: "genre", version: "1" };
}

/** The likeliest of these genres for an English text. */
export function genreOfText(text: string, among: readonly Genre[] = GENRES): Genre {
  return genreOf(text) === "essay" && among.includes("essay") ? "essay" : "research";
}
