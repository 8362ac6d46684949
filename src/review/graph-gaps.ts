// What a whole essay lacks, where it has a graph and no elements. Such a model gives no confidence for an absence.
import { type Component, sureOf } from "../document/document.ts";
import { isObjection, type Point } from "../document/sides.ts";
import type { Essay, Paragraph } from "./essay.ts";
import { type Gap, isClaim, least, placeForThesis, sureOfType } from "./gap.ts";

export function graphGaps(essay: Essay): Gap[] {
  const { thesis, paragraphs } = essay;
  // Without a thesis there is no telling which side is the writer's.
  return thesis ? [...noOpposingView(essay, thesis), ...paragraphs.flatMap(unansweredObjection)] : [noThesis(essay)];
}

/** A thesis that was missed is mostly taken for a claim of the opening or the close. */
function noThesis(essay: Essay): Gap {
  const inFrame = essay.paragraphs.flatMap(({ inBody, points }) => (inBody ? [] : points.filter(isClaim)));
  const surest = essay.points.filter(isClaim).reduce((most, point) => Math.max(most, sureOfType(point)), 0);
  return { kind: "no-thesis", at: placeForThesis(essay), sureness: Math.min(surest, least(inFrame, sureOfType)) };
}

/** Any claim may be on the other side after all. One with no link to the thesis is on no known side. */
function noOpposingView({ points }: Essay, thesis: Component): Gap[] {
  if (points.some(({ opposing }) => opposing)) return [];
  return [{ kind: "no-opposing-view", at: thesis, sureness: least(points.filter(isClaim), sureOfSide) }];
}

/** An objection is answered if something attacks it or its reasons, or the writer's side goes on in its paragraph. */
function unansweredObjection({ points }: Paragraph): Gap[] {
  const objection = points.slice(points.findLastIndex(({ opposing }) => !opposing) + 1).find(isObjection);
  if (!objection || isAttacked(objection)) return [];
  const sureness = least([objection, ...points.filter(isClaim)], sureOfSide);
  return [{ kind: "unanswered-objection", at: objection.component, sureness }];
}

function isAttacked(objection: Point): boolean {
  const beneath = new Set([objection]);
  for (const { children } of beneath) for (const child of children) beneath.add(child);
  return [...beneath].some(({ opposing }) => !opposing);
}

function sureOfSide({ link }: Point): number {
  return link ? sureOf(link) : 0;
}
