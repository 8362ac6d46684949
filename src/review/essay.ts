import type { Component, Document, Span } from "../document/document.ts";
import { mainOf } from "../document/main.ts";
import { countBelow, wordCount } from "../document/offsets.ts";
import { type Point, pointsOf } from "../document/sides.ts";
import { structureIn } from "../text/structure.ts";

export interface Paragraph {
  sentences: Span[];
  words: number;
  /** Those that start in it, in text order. */
  points: Point[];
  /** It is neither the opening nor the close. */
  inBody: boolean;
}

/** An essay as a teacher reads it: its prose in paragraphs, without title, name or sources, and who is on which side. */
export interface Essay {
  paragraphs: Paragraph[];
  points: Point[];
  thesis?: Component;
  words: number;
}

export function essayOf(document: Document): Essay {
  const points = pointsOf(document);
  const paragraphs = paragraphsOf(document, points);
  return {
    paragraphs,
    points,
    thesis: thesisOf(document),
    words: paragraphs.reduce((sum, { words }) => sum + words, 0),
  };
}

export function thesisOf(document: Document): Component | undefined {
  return mainOf({ ...document, genre: "essay" });
}

function paragraphsOf(document: Document, points: readonly Point[]): Paragraph[] {
  const structure = structureIn(document);
  const sentenceStarts = structure.sentences.map(({ start }) => start);
  const paragraphs = structure.paragraphs.flatMap(({ start, end }): Paragraph[] => {
    const sentences = structure.sentences
      .slice(countBelow(sentenceStarts, start), countBelow(sentenceStarts, end))
      .map(({ start, end }) => ({ start, end }));
    const words = wordCount(document.text, { start, end });
    return sentences.length > 0 ? [{ sentences, words, points: [], inBody: false }] : [];
  });
  const starts = paragraphs.map(({ sentences }) => sentences[0].start);
  for (const point of points) paragraphs[countBelow(starts, point.component.start + 1) - 1]?.points.push(point);

  // A lone line with no argument in it, such as the task, a greeting or a signature, does not open or close an essay.
  const isProse = ({ sentences, points }: Paragraph): boolean => sentences.length > 1 || points.length > 0;
  const [opening, close] = [paragraphs.findIndex(isProse), paragraphs.findLastIndex(isProse)];
  return paragraphs.map((paragraph, i) => ({ ...paragraph, inBody: opening < i && i < close }));
}
