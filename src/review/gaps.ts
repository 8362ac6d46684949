// What an essay's graph lacks. A model gives no confidence for an absence, so each gap is as sure as the least sure of the
// findings that would close it if they were wrong.
import { byPosition, type Component, type Document, type Feedback, type Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { genreOf } from "../text/genre.ts";
import { argues, citesOtherView, statesOwnView, turns } from "./cues.ts";
import { type Essay, essayOf, isObjection, isThesis, type Paragraph, type Point, sureOf } from "./essay.ts";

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
type Reading = Essay & { unchecked(start: number, end?: number): string };

/** Whether there is enough of an argument to ask about. A story, a recipe or a research abstract is asked nothing. */
export function isArgument(document: Document, { words, points }: Essay = essayOf(document)): boolean {
  const { text, model } = document;
  if (words < LEAST.words || points.length < LEAST.components) return false;
  return !model || (argues(text) && genreOf(text) !== "abstract");
}

/** Every gap, however unsure, in text order. */
export function gapsIn(document: Document): Gap[] {
  const essay = essayOf(document);
  if (!isArgument(document, essay)) return [];
  const reading: Reading = {
    ...essay,
    unchecked: (start, end) => (document.model ? document.text.slice(start, end) : ""),
  };
  const { thesis, paragraphs } = essay;
  const body = paragraphs.filter(({ inBody }) => inBody);
  const gaps = [
    ...(thesis ? noOpposingView(reading, thesis) : noThesis(reading)),
    ...body.flatMap(withoutClaim),
    // The opening announces claims and the close sums them up. Their reasons are in the body.
    ...(body.length > 0 ? body : paragraphs).flatMap((paragraph) => unsupportedClaims(reading, paragraph)),
    // Without a thesis there is no telling which side is the writer's.
    ...(thesis ? paragraphs.flatMap((paragraph) => unansweredObjection(reading, paragraph)) : []),
  ];
  return gaps.sort((a, b) => byPosition(a.at, b.at));
}

/** A thesis that was missed is mostly taken for a claim of the opening or the close. */
function noThesis({ paragraphs, points, unchecked }: Reading): Gap[] {
  const frame = paragraphs.filter(({ inBody }) => !inBody);
  const claims = frame.flatMap((paragraph) => paragraph.points.filter(isClaim));
  const surest = points.filter(isClaim).reduce((most, { component }) => Math.max(most, sureOf(component)), 0);
  const isStated = frame.some(({ sentences }) => statesOwnView(unchecked(sentences[0].start, sentences.at(-1)?.end)));
  const { sentences } = paragraphs.find(({ sentences }) => sentences.length > 1) ?? paragraphs[0];
  const at = paragraphs.length > 1 ? sentences[sentences.length - 1] : sentences[0];
  return [{ kind: "no-thesis", at, sureness: isStated ? 0 : Math.min(surest, least(claims.map(componentOf))) }];
}

/** Any claim may be on the other side after all. One with no link to the thesis is on no known side. */
function noOpposingView({ points, paragraphs, unchecked }: Reading, thesis: Component): Gap[] {
  if (points.some(({ opposing }) => opposing)) return [];
  const stances = points.filter(isClaim).map(({ link }) => link ?? { confidence: 0 });
  const isCited = citesOtherView(unchecked(paragraphs[0].sentences[0].start));
  return [{ kind: "no-opposing-view", at: thesis, sureness: isCited ? 0 : least(stances) }];
}

/** Any of its reasons may be the claim. */
function withoutClaim({ sentences, words, points }: Paragraph): Gap[] {
  if (words < LEAST.wordsInParagraph || points.some((point) => isClaim(point) || isThesis(point.component))) return [];
  return [{ kind: "paragraph-without-claim", at: sentences[0], sureness: least(points.map(componentOf)) }];
}

/**
 * Its reason may be another claim of the paragraph, a neighbour that was linked to something else, or the next sentence,
 * if nothing was found in that.
 */
function unsupportedClaims({ unchecked }: Reading, { points, sentences, inBody }: Paragraph): Gap[] {
  const ofClaims = least(points.filter(isClaim).map(componentOf));
  const starts = sentences.map(({ start }) => start);
  return points.flatMap((point, i): Gap[] => {
    if (!isClaim(point) || point.opposing || point.children.some(({ opposing }) => !opposing)) return [];
    // One that is attacked, and on no known side, may be the other side's.
    if (!point.link && point.children.length > 0) return [];
    const [before, after] = [points[i - 1], points.at(i + 1)];
    const neighbours = [before, after].filter((one) => one !== undefined);
    // In an essay of one paragraph, such a claim announces or sums up.
    if (!inBody && neighbours.some(({ component }) => isThesis(component))) return [];
    const { component } = point;
    const next = sentences.at(countBelow(starts, component.end));
    const isBlank = next && !(after && after.component.start < next.end);
    const isMissed = isBlank && unchecked(next.start, next.end).split(/\s+/).length >= WORDS_OF_A_POINT;
    const links = neighbours.flatMap((one) => (isClaim(one) ? [] : (one.link ?? [])));
    return [{ kind: "unsupported-claim", at: component, sureness: isMissed ? 0 : Math.min(ofClaims, least(links)) }];
  });
}

/** An objection is answered if something attacks it or its reasons, or the writer's side goes on in its paragraph. */
function unansweredObjection({ unchecked }: Reading, { points, sentences }: Paragraph): Gap[] {
  const objection = points.slice(points.findLastIndex(({ opposing }) => !opposing) + 1).find(isObjection);
  if (!objection || isAttacked(objection)) return [];
  const { component, link = {} } = objection;
  const isTurned = turns(unchecked(component.end, sentences.at(-1)?.end));
  return [{ kind: "unanswered-objection", at: component, sureness: isTurned ? 0 : least([component, link]) }];
}

function isAttacked(objection: Point): boolean {
  const beneath = new Set([objection]);
  for (const { children } of beneath) for (const child of children) beneath.add(child);
  return [...beneath].some(({ opposing }) => !opposing);
}

function isClaim({ component }: Point): boolean {
  return component.type === "claim";
}

function componentOf({ component }: Point): Component {
  return component;
}

function least(findings: readonly { confidence?: number }[]): number {
  return findings.reduce((lowest, finding) => Math.min(lowest, sureOf(finding)), 1);
}
