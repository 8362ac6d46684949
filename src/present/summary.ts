import { type Document, type Genre, isEssay } from "../document/document.ts";
import { isAgainst, isClaim } from "../document/labels.ts";
import { type ClassRow, classRowOf } from "../review/class-table.ts";
import { mainSentenceOf } from "../review/main-sentence.ts";

/** A line of the viewer's list, in a report and from the server alike. */
export interface Summary {
  id: string;
  title?: string;
  authors?: string[];
  year?: number;
  source?: string;
  /** Of a study whose copies were merged. */
  sources?: string[];
  model?: string;
  genre?: Genre;
  flags: string[];
  corrected: boolean;
  /** The main conclusion's whole sentence, else the start of the text. */
  gist: string;
  /** Whether the gist is a conclusion. */
  concluded: boolean;
  claims: number;
  premises: number;
  attacks: number;
  unsupportedClaims: number;
  /** Of its components and relations. Nearly every graph has one weak link, so the lowest would tell none apart. */
  medianConfidence?: number;
  /** An essay's row of the class table, with the kind of each question. */
  essay?: Omit<ClassRow, "id" | "questions"> & { questions: string[] };
}

const GIST_LENGTH = 300;
/** A conclusion's sentence may turn at its very end, so only a text without full stops is cut. */
const SENTENCE_LENGTH = 2000;
const TITLE_LENGTH = 56;

export function summaryOf(document: Document): Summary {
  const { id, meta, flags = [], components, relations } = document;
  const main = mainSentenceOf(document);
  const claims = components.filter(isClaim);
  const supported = new Set(relations.filter((relation) => !isAgainst(relation)).map(({ to }) => to));
  const confidences = [...components, ...relations].flatMap(({ confidence }) => confidence ?? []);
  return {
    id,
    title: titleOf(document),
    authors: meta.authors,
    year: meta.year,
    source: meta.source,
    sources: meta.sources,
    model: document.model?.name,
    genre: document.genre,
    flags,
    corrected: document.corrected === true,
    gist: main ? gistOf(main, SENTENCE_LENGTH) : gistOf(document.text),
    concluded: main !== undefined,
    claims: claims.length,
    premises: components.length - claims.length,
    attacks: relations.filter(isAgainst).length,
    // An essay restates its thesis, and names the other side's claims, with no need of reasons. Its feedback knows that.
    unsupportedClaims:
      document.feedback?.filter(({ kind }) => kind === "unsupported-claim").length ??
      claims.filter((claim) => !supported.has(claim.id)).length,
    medianConfidence: confidences.sort((a, b) => a - b).at(confidences.length >> 1),
    essay: isEssay(document) ? essayRowOf(document) : undefined,
  };
}

function essayRowOf(document: Document): Summary["essay"] {
  const { id: _id, heading, thesis, questions, ...counts } = classRowOf(document);
  return {
    heading: heading && gistOf(heading.replaceAll("\n", " · ")),
    thesis: thesis && gistOf(thesis, SENTENCE_LENGTH),
    ...counts,
    questions: questions.map(({ kind }) => kind),
  };
}

/** The first few words, as in `green-tea-and-sleep`. */
export function idFrom(text: string): string {
  const words = text.slice(0, 200).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["text"];
  return words.slice(0, 5).join("-").toLowerCase();
}

/** A text that was pasted without a title is named for its first words, which read better as they were written. */
export function titleOf({ id, meta, text }: Document): string | undefined {
  const isPasted = meta.source === undefined && id === idFrom(text);
  return meta.title ?? (isPasted ? gistOf(text.trim().split("\n", 1)[0], TITLE_LENGTH) : undefined);
}

function gistOf(text: string, length = GIST_LENGTH): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > length ? `${line.slice(0, length).replace(/ \S*$/, "").toWellFormed()}…` : line;
}
