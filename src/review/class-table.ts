import type { Document, Feedback } from "../document/document.ts";
import { isObjection } from "../document/sides.ts";
import { essayOf } from "./essay.ts";
import { mainSentenceOf } from "./main-sentence.ts";

/** What a teacher sees of one essay beside the others. It describes, and holds no score. */
export interface ClassRow {
  id: string;
  /** The lines above the essay, such as a name, a date and a title, after those that its file or table states. */
  heading?: string;
  /** Its whole sentence. */
  thesis?: string;
  /** Of the prose, without the title, the name and the sources. */
  words: number;
  paragraphs: number;
  /** The claims and premises on the writer's side. */
  claims: number;
  reasons: number;
  /** The places where the other side comes in. */
  objections: number;
  questions: Feedback[];
}

export function classRowOf(document: Document): ClassRow {
  const { thesis, words, paragraphs, points } = essayOf(document);
  const own = (type: string): number =>
    points.filter(({ component, opposing }) => component.type === type && !opposing).length;
  return {
    id: document.id,
    heading: headingOf(document, paragraphs.at(0)?.sentences[0].start ?? 0),
    thesis: thesis && mainSentenceOf(document, thesis),
    words,
    paragraphs: paragraphs.length,
    claims: own("claim"),
    reasons: own("premise"),
    objections: points.filter(isObjection).length,
    questions: document.feedback ?? [],
  };
}

function headingOf({ text, meta: { authors = [], title = "" } }: Document, bodyStart: number): string | undefined {
  const lines = [...authors, title, ...text.slice(0, bodyStart).split(/[\r\n]+/)].map((line) => line.trim());
  return [...new Set(lines.filter(Boolean))].join("\n") || undefined;
}
