import type { Document } from "../document/document.ts";
import { type ClassRow, classRowOf } from "../review/class-table.ts";
import { isEssay } from "../review/essay.ts";
import { isAgainst } from "./labels.ts";
import { isClaim, outlineOf } from "./outline.ts";
import { quoteOf } from "./wording.ts";

/** A line of the viewer's list, in a report and from the server alike. */
export interface Summary {
  id: string;
  title?: string;
  authors?: string[];
  year?: number;
  source?: string;
  model?: string;
  flags: string[];
  corrected: boolean;
  /** The start of the main conclusion, else of the text. */
  gist: string;
  /** Whether the gist is a conclusion. */
  concluded: boolean;
  claims: number;
  premises: number;
  attacks: number;
  unsupportedClaims: number;
  /** Of its components and relations. */
  lowestConfidence?: number;
  /** An essay's row of the class table, with the kind of each question. */
  essay?: Pick<ClassRow, "thesis" | "words" | "paragraphs" | "claims" | "reasons" | "objections"> & {
    questions: string[];
  };
}

const GIST_LENGTH = 300;

export function summaryOf(document: Document): Summary {
  const { id, meta, flags = [], components, relations } = document;
  const { main } = outlineOf(document);
  const claims = components.filter(isClaim);
  const supported = new Set(relations.filter((relation) => !isAgainst(relation)).map(({ to }) => to));
  const confidences = [...components, ...relations].flatMap(({ confidence }) => confidence ?? []);
  return {
    id,
    title: meta.title,
    authors: meta.authors,
    year: meta.year,
    source: meta.source,
    model: document.model?.name,
    flags,
    corrected: document.corrected === true,
    gist: gistOf(main ? quoteOf(main) : document.text),
    concluded: main !== undefined,
    claims: claims.length,
    premises: components.length - claims.length,
    attacks: relations.filter(isAgainst).length,
    // An essay restates its thesis, and names the other side's claims, with no need of reasons. Its feedback knows that.
    unsupportedClaims:
      document.feedback?.filter(({ kind }) => kind === "unsupported-claim").length ??
      claims.filter((claim) => !supported.has(claim.id)).length,
    lowestConfidence: confidences.length > 0 ? confidences.reduce((a, b) => Math.min(a, b)) : undefined,
    essay: isEssay(document) ? essayRowOf(document) : undefined,
  };
}

function essayRowOf(document: Document): Summary["essay"] {
  const { thesis, words, paragraphs, claims, reasons, objections, questions } = classRowOf(document);
  const kinds = questions.map(({ kind }) => kind);
  return { thesis: thesis && gistOf(thesis), words, paragraphs, claims, reasons, objections, questions: kinds };
}

function gistOf(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > GIST_LENGTH ? `${line.slice(0, GIST_LENGTH).replace(/ \S*$/, "").toWellFormed()}…` : line;
}

/** What a search looks in. */
export function searchableOf({ id, meta, text }: Document): string {
  return plain([id, meta.title, meta.authors?.join(" "), meta.year, meta.journal, meta.doi, text].join("\n"));
}

/** A test of `searchableOf`'s result: it holds every word of the query, whatever the letter case and accents. */
export function searchFor(query: string): (searchable: string) => boolean {
  const words = plain(query).match(/\S+/g) ?? [];
  return (searchable) => words.every((word) => searchable.includes(word));
}

function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]/g, "")
    .replaceAll("’", "'")
    .toLowerCase();
}
