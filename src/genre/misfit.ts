import type { Document, Genre } from "../document/document.ts";
import { genreOf } from "./genre.ts";

/** By the genre of the text, then that of the model. */
const MISFITS: Partial<Record<`${Genre} ${Genre}`, string>> = {
  "essay research":
    "reads like an essay, but the model is for research abstracts. Leave out --model, or try --model school.",
  "research essay":
    "reads like a research abstract, but the model is for essays. Leave out --model, or try --model biomed.",
};

/** A sentence or two may come from either genre. */
const LEAST_LENGTH = 300;

/** What to tell a user whose text is not of the genre that the named model was made for. */
export function misfitOf(document: Document, expected: Genre): string | undefined {
  if (document.text.length < LEAST_LENGTH || genreOf(document) === expected) return undefined;
  const genre = genreOf({ text: document.text, meta: {} });
  return genre ? MISFITS[`${genre} ${expected}`] : undefined;
}
