import type { Document } from "../document/document.ts";
import { type Genre, genreOf } from "../text/genre.ts";

const ADVICE: Record<Genre, string> = {
  essay: "reads like an essay, but the model is for research abstracts. Try --model essay.",
  abstract: "reads like a research abstract, but the model is for essays. Try --model biomed.",
};

/** What to tell a user whose text plainly is not of the genre that the model was made for. */
export function misfitOf({ text, meta: { doi, pmid, journal } }: Document, expected: Genre): string | undefined {
  // An editorial in a database export reads like an essay, but its reviewer has the right model.
  if (expected === "abstract" && (doi || pmid || journal)) return undefined;
  const genre = genreOf(text);
  return genre && genre !== expected ? ADVICE[genre] : undefined;
}
