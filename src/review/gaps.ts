// What an essay's graph lacks. A model gives no confidence for an absence, so each gap is as sure as the least sure of the
// findings that would close it if they were wrong.
import { byPosition, type Component, type Document, type Feedback, type Span } from "../document/document.ts";
import { isThesis } from "../document/labels.ts";
import { countBelow } from "../document/offsets.ts";
import { argues, citesOtherView, concedes, statesOwnView, turns } from "./cues.ts";
import { type Essay, essayOf, isObjection, type Paragraph, type Point, sureOf } from "./essay.ts";

export interface Gap {
  kind: Feedback["kind"];
  at: Span | Component;
  /** From 0 to 1. It orders the gaps of one kind, and is no probability. */
  sureness: number;
}

/** Less than this is a note or the first lines of a draft. */
const LEAST = { words: 100, components: 3, wordsInParagraph: 25 };
/** A sentence of this many words in which a model found nothing may hold what it missed. */
const WORDS_OF_A_POINT = 6;

/** An essay, and the words of a stretch of it that a model may have misread. An annotator has misread none. */
type EssayAsMined = Essay & { unchecked(start: number, end?: number): string };

/** Whether there is enough of an argument to ask about. A story is asked nothing, unless a person has marked its points. */
export function isArgument(document: Document, { words, points }: Essay = essayOf(document)): boolean {
  if (document.corrected && [...document.components, ...document.relations].some(({ corrected }) => corrected))
    return words > 0;
  return words >= LEAST.words && points.length >= LEAST.components && (!document.model || argues(document.text));
}

/** Every gap, however unsure, in text order. */
export function gapsIn(document: Document): Gap[] {
  const essay = essayOf(document);
  if (!isArgument(document, essay)) return [];
  const mined: EssayAsMined = {
    ...essay,
    unchecked: (start, end) => (document.model ? document.text.slice(start, end) : ""),
  };
  const { thesis, paragraphs } = essay;
  const body = paragraphs.filter(({ inBody }) => inBody);
  const gaps = [
    ...(thesis ? noOpposingView(mined, thesis) : noThesis(mined)),
    ...body.flatMap((paragraph) => withoutClaim(mined, paragraph)),
    // The opening announces claims and the close sums them up. Their reasons are in the body.
    ...(body.length > 0 ? body : paragraphs).flatMap((paragraph) => unsupportedClaims(mined, paragraph)),
    // Without a thesis there is no telling which side is the writer's.
    ...(thesis ? paragraphs.flatMap((paragraph) => unansweredObjection(mined, paragraph)) : []),
  ];
  return gaps.sort((a, b) => byPosition(a.at, b.at));
}

/** A thesis that was missed is mostly taken for a claim of the opening or the close. */
function noThesis({ paragraphs, points, unchecked }: EssayAsMined): Gap[] {
  const frame = paragraphs.filter(({ inBody }) => !inBody);
  const claims = frame.flatMap((paragraph) => paragraph.points.filter(isClaim));
  const surest = points.filter(isClaim).reduce((most, { component }) => Math.max(most, sureOf(component)), 0);
  const isStated = frame.some(({ sentences }) => statesOwnView(unchecked(sentences[0].start, sentences.at(-1)?.end)));
  const { sentences } = paragraphs.find(({ sentences }) => sentences.length > 1) ?? paragraphs[0];
  const at = paragraphs.length > 1 ? sentences[sentences.length - 1] : sentences[0];
  return [{ kind: "no-thesis", at, sureness: isStated ? 0 : Math.min(surest, least(claims, sureOfType)) }];
}

/** Any claim may be on the other side after all. One with no link to the thesis is on no known side. */
function noOpposingView({ points, paragraphs, unchecked }: EssayAsMined, thesis: Component): Gap[] {
  if (points.some(({ opposing }) => opposing)) return [];
  const isCited = citesOtherView(unchecked(paragraphs[0].sentences[0].start));
  return [{ kind: "no-opposing-view", at: thesis, sureness: isCited ? 0 : least(points.filter(isClaim), sureOfSide) }];
}

/** Any of its reasons may be the claim, and so may a sentence beside them that the model passed over. */
function withoutClaim(mined: EssayAsMined, paragraph: Paragraph): Gap[] {
  const { sentences, words, points } = paragraph;
  if (words < LEAST.wordsInParagraph || points.some((point) => isClaim(point) || isThesis(point.component))) return [];
  const isMissed = points.length > 0 && hasUnreadSentence(mined, paragraph);
  return [{ kind: "paragraph-without-claim", at: sentences[0], sureness: isMissed ? 0 : least(points, sureOfType) }];
}

/**
 * A model is seldom right that a claim has no share in the reasons of its paragraph, or that a sentence beside it gives
 * none. So a mined claim is asked about only where it stands alone, or among claims.
 */
function unsupportedClaims(mined: EssayAsMined, paragraph: Paragraph): Gap[] {
  const { points, inBody } = paragraph;
  const mayHaveReason = !points.every(isClaim) || hasUnreadSentence(mined, paragraph);
  const sureness = mayHaveReason ? 0 : least(points, sureOfType);
  return points.flatMap((point, i): Gap[] => {
    const { component, opposing, children, link } = point;
    // A claim that is attacked, and on no known side, may be the other side's.
    if (!isClaim(point) || opposing || children.some((child) => !child.opposing || !link)) return [];
    // In an essay of one paragraph, a claim beside the thesis announces or sums up.
    if (!inBody && [points[i - 1], points[i + 1]].some((other) => other && isThesis(other.component))) return [];
    return [{ kind: "unsupported-claim", at: component, sureness: component.confidence === undefined ? 1 : sureness }];
  });
}

/** An objection is answered if something attacks it or its reasons, or the writer's side goes on in its paragraph. */
function unansweredObjection({ unchecked }: EssayAsMined, { points, sentences }: Paragraph): Gap[] {
  const objection = points.slice(points.findLastIndex(({ opposing }) => !opposing) + 1).find(isObjection);
  if (!objection || isAttacked(objection)) return [];
  const { component } = objection;
  // A reason that follows "however" may be the answer itself.
  const own = sentences.findLast(({ start }) => start <= component.start);
  const isTurned = turns(unchecked(own && !isClaim(objection) ? own.start : component.start, sentences.at(-1)?.end));
  const isConceded = own && concedes(unchecked(own.start, component.end));
  const sureness = isConceded ? sureOfType(objection) : least([objection, ...points.filter(isClaim)], sureOfSide);
  return [{ kind: "unanswered-objection", at: component, sureness: isTurned ? 0 : sureness }];
}

function isAttacked(objection: Point): boolean {
  const beneath = new Set([objection]);
  for (const { children } of beneath) for (const child of children) beneath.add(child);
  return [...beneath].some(({ opposing }) => !opposing);
}

function hasUnreadSentence({ unchecked }: EssayAsMined, { sentences, points }: Paragraph): boolean {
  const starts = points.map(({ component }) => component.start);
  return sentences.some(({ start, end }) => {
    const isRead = points[countBelow(starts, end) - 1]?.component.end > start;
    return !isRead && unchecked(start, end).split(/\s+/).length >= WORDS_OF_A_POINT;
  });
}

function isClaim({ component }: Point): boolean {
  return component.type === "claim";
}

function sureOfType({ component }: Point): number {
  return sureOf(component);
}

function sureOfSide({ link }: Point): number {
  return link ? sureOf(link) : 0;
}

function least(points: readonly Point[], sureness: (point: Point) => number): number {
  return points.reduce((lowest, point) => Math.min(lowest, sureness(point)), 1);
}
