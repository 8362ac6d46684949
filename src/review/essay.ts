import { byPosition, type Component, type Document, type Relation, type Span } from "../document/document.ts";
import { mainOf } from "../document/main.ts";
import { countBelow } from "../document/offsets.ts";
import { structureIn } from "../text/structure.ts";

export interface Paragraph {
  sentences: Span[];
  words: number;
  /** Those that start in it, in text order. */
  points: Point[];
  /** It is neither the opening nor the close. */
  inBody: boolean;
}

/** A component, with its part in the essay's argument. */
export interface Point {
  component: Component;
  /** Its link towards the thesis. An annotated claim's `Stance` stands for one. */
  link?: Pick<Relation, "type" | "confidence" | "corrected">;
  parent?: Point;
  /** What supports or attacks it. */
  children: Point[];
  /** It speaks against the thesis: an odd number of attacks lies between them. */
  opposing: boolean;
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

/** Where the other side comes in. What supports it from there on is part of the same objection. */
export function isObjection({ opposing, parent }: Point): boolean {
  return opposing && !parent?.opposing;
}

/** What a person annotated or corrected has no confidence, and is taken as certain. */
export function sureOf({ confidence = 1 }: { confidence?: number }): number {
  return confidence;
}

/** The points in text order. */
export function pointsOf(document: Document): Point[] {
  const { components, relations } = document;
  const points = components.toSorted(byPosition).map((component): Point => {
    const stance = component.type === "claim" && component.attributes?.Stance;
    const link = typeof stance === "string" ? { type: /^against$/i.test(stance) ? "attack" : "support" } : undefined;
    return { component, link, children: [], opposing: false };
  });
  const byId = new Map(points.map((point) => [point.component.id, point]));
  for (const link of relations.toSorted((a, b) => sureOf(b) - sureOf(a))) {
    const [point, parent] = [byId.get(link.from), byId.get(link.to)];
    if (!point || !parent) continue;
    if (!point.parent) Object.assign(point, { link, parent });
    parent.children.push(point);
  }
  const reached = new Set(points.filter(({ parent }) => !parent));
  for (const point of reached) {
    point.opposing = (point.parent?.opposing ?? false) !== (point.link?.type === "attack");
    for (const child of point.children) if (child.parent === point) reached.add(child);
  }
  // A person may have made a thesis of what the model took for an objection. All in its tree then changes sides.
  let top = byId.get(document.main ?? "");
  if (top?.opposing) {
    while (top.parent) top = top.parent;
    const tree = new Set([top]);
    for (const point of tree) {
      point.opposing = !point.opposing;
      for (const child of point.children) if (child.parent === point) tree.add(child);
    }
  }
  return points;
}

function paragraphsOf(document: Document, points: readonly Point[]): Paragraph[] {
  const structure = structureIn(document);
  const sentenceStarts = structure.sentences.map(({ start }) => start);
  const paragraphs = structure.paragraphs.flatMap(({ start, end }): Paragraph[] => {
    const sentences = structure.sentences
      .slice(countBelow(sentenceStarts, start), countBelow(sentenceStarts, end))
      .map(({ start, end }) => ({ start, end }));
    const words = document.text.slice(start, end).split(/\s+/).length;
    return sentences.length > 0 ? [{ sentences, words, points: [], inBody: false }] : [];
  });
  const starts = paragraphs.map(({ sentences }) => sentences[0].start);
  for (const point of points) paragraphs[countBelow(starts, point.component.start + 1) - 1]?.points.push(point);

  // A lone line with no argument in it, such as the task, a greeting or a signature, does not open or close an essay.
  const isProse = ({ sentences, points }: Paragraph): boolean => sentences.length > 1 || points.length > 0;
  const [opening, close] = [paragraphs.findIndex(isProse), paragraphs.findLastIndex(isProse)];
  return paragraphs.map((paragraph, i) => ({ ...paragraph, inBody: opening < i && i < close }));
}
