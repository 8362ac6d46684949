import { hasOnlyRoles } from "../document/annotations.ts";
import { type Document, GENRES, type Genre } from "../document/document.ts";
import { genreOf } from "./genre.ts";
import { MODEL_OF_GENRE } from "./models.ts";

export interface Route {
  genre?: Genre;
  /** Without one, the document gets its sentences and no graph. */
  model?: string;
}

const WITH_GRAPH = GENRES.filter((genre) => MODEL_OF_GENRE[genre]);

/** How a document is mined when no model is named. */
export function routeOf(document: Document, givenSpans = false): Route {
  const genre = givenSpans ? genreOfAnnotated(document) : genreOf(document);
  return { genre, model: genre && MODEL_OF_GENRE[genre] };
}

/** Whoever gives spans has found an argument in the text, and only the research model gives sentences their roles. */
function genreOfAnnotated(document: Document): Genre {
  return (document.sentences && hasOnlyRoles(document) ? undefined : genreOf(document, WITH_GRAPH)) ?? "research";
}
