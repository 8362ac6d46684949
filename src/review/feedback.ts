import { byPosition, type Component, type Document, type Feedback, type Span } from "../document/document.ts";
import { type Essay, essayOf, isObjection, isThesis, type Paragraph, type Point, sureOf } from "./essay.ts";

type Kind = Feedback["kind"];

/** Something that the graph lacks. */
export interface Gap {
  kind: Kind;
  at: Span | Component;
  /** From 0 to 1: that of the least sure finding which, if wrong, would close the gap. It is no probability. */
  sureness: number;
}

const QUESTIONS: Record<Kind, string> = {
  "no-thesis": "What do you most want your reader to believe? Could you say it in one sentence, near here?",
  "unsupported-claim": "What reason or example would help a reader to believe this?",
  "paragraph-without-claim": "What is the point of the paragraph that starts here? Could one sentence say it?",
  "no-opposing-view": "What might someone who disagrees with this say, and how would you reply?",
  "unanswered-objection": "This seems to speak against your view. How would you answer it?",
};

/** A question is held back below these. */
export const THRESHOLDS: Record<Kind, number> = {
  "no-thesis": 0.5,
  "unsupported-claim": 0.5,
  "paragraph-without-claim": 0.5,
  "no-opposing-view": 0.5,
  "unanswered-objection": 0.5,
};

/** Less than this is a note, a draft's first lines or no argument, and is asked nothing. */
const LEAST = { words: 100, components: 3, wordsInParagraph: 25 };

/** Questions for an essay's writer, in text order. The graph may be mined, corrected or annotated. */
export function feedbackOn(document: Document): Feedback[] {
  return gapsIn(document)
    .filter(({ kind, sureness }) => sureness >= THRESHOLDS[kind])
    .map(({ kind, at }) => ({
      kind,
      question: QUESTIONS[kind],
      start: at.start,
      end: at.end,
      quote: document.text.slice(at.start, at.end),
      ...("id" in at && { component: at.id }),
    }));
}

export function isArgument({ words, points }: Essay): boolean {
  return words >= LEAST.words && points.length >= LEAST.components;
}

/** Every gap, however unsure, in text order. */
export function gapsIn(document: Document): Gap[] {
  const essay = essayOf(document);
  if (!isArgument(essay)) return [];
  const gaps = [
    ...(essay.thesis ? noOpposingView(essay, essay.thesis, document.text) : noThesis(essay)),
    ...essay.paragraphs.flatMap((paragraph) => [
      ...(paragraph.inBody ? withoutClaim(paragraph) : []),
      ...(paragraph.inBody || !essay.paragraphs.some(({ inBody }) => inBody) ? unsupportedClaims(paragraph) : []),
      ...unansweredObjections(paragraph),
    ]),
  ];
  return gaps.sort((a, b) => byPosition(a.at, b.at));
}

function noThesis({ paragraphs, points }: Essay): Gap[] {
  return [
    { kind: "no-thesis", at: paragraphs[0].sentences[0], sureness: least(points.map(({ component }) => component)) },
  ];
}

function noOpposingView({ points }: Essay, thesis: Component, _text: string): Gap[] {
  if (points.some(({ opposing }) => opposing)) return [];
  const stances = points.filter(isClaim).map(({ link }) => link ?? { confidence: 0 });
  return [{ kind: "no-opposing-view", at: thesis, sureness: least(stances) }];
}

function withoutClaim({ sentences, words, points }: Paragraph): Gap[] {
  if (words < LEAST.wordsInParagraph || points.some((point) => isClaim(point) || isThesis(point.component))) return [];
  return [
    { kind: "paragraph-without-claim", at: sentences[0], sureness: least(points.map(({ component }) => component)) },
  ];
}

function unsupportedClaims({ points }: Paragraph): Gap[] {
  return points
    .filter((point) => isClaim(point) && !point.opposing && point.children.length === 0)
    .map(({ component }) => ({ kind: "unsupported-claim", at: component, sureness: sureOf(component) }));
}

function unansweredObjections({ points }: Paragraph): Gap[] {
  return points
    .slice(points.findLastIndex(({ opposing }) => !opposing) + 1)
    .filter(isObjection)
    .map(({ component, link = {} }) => ({
      kind: "unanswered-objection",
      at: component,
      sureness: least([component, link]),
    }));
}

function isClaim({ component }: Point): boolean {
  return component.type === "claim";
}

function least(findings: readonly { confidence?: number }[]): number {
  return findings.reduce((lowest, finding) => Math.min(lowest, sureOf(finding)), 1);
}
