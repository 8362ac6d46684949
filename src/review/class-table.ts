import type { Document, Feedback } from "../document/document.ts";
import { essayOf, isObjection } from "./essay.ts";

/** What a teacher sees of one essay beside the others. It describes, and holds no score. */
export interface ClassRow {
  id: string;
  title?: string;
  /** Quoted. */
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
    title: document.meta.title,
    thesis: thesis?.text,
    words,
    paragraphs: paragraphs.length,
    claims: own("claim"),
    reasons: own("premise"),
    objections: points.filter(isObjection).length,
    questions: document.feedback ?? [],
  };
}
