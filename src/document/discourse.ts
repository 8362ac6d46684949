// An essay's graph, from its elements. The corpus of elements has no links, so they follow from the order of the text.
import { type Component, type Document, type Element, type Relation, sureOf } from "./document.ts";
import { countBelow } from "./offsets.ts";

/** A lead and a concluding statement frame the argument, and are no part of its graph. */
const COMPONENT_TYPES: Partial<Record<Element["type"], string>> = {
  position: "major-claim",
  claim: "claim",
  counterclaim: "claim",
  rebuttal: "premise",
  evidence: "premise",
};

export function isComponent(type: Element["type"]): boolean {
  return type in COMPONENT_TYPES;
}

export function componentTypeOf(type: Element["type"]): string {
  return COMPONENT_TYPES[type] ?? type;
}

type Point = Element & { id: string; paragraph: number };

/**
 * The surest position is the thesis. Claims support it, and counterclaims attack it. A rebuttal attacks the counterclaim
 * before it, and evidence supports the point that it stands beside. Whatever has no such neighbour supports the thesis.
 * Stored edits are replayed through this rule, so a change to it needs a migration of workspaces.
 */
export function graphOfElements(
  document: Pick<Document, "text" | "paragraphs" | "discourse">,
): Pick<Document, "components" | "relations" | "main"> {
  const { text, paragraphs = [], discourse = [] } = document;
  const starts = paragraphs.map(({ start }) => start);
  const points = discourse
    .filter(({ type }) => isComponent(type))
    .map(
      (element, index): Point => ({
        ...element,
        id: `C${index + 1}`,
        paragraph: countBelow(starts, element.start + 1),
      }),
    );
  const thesis = points.filter(({ type }) => type === "position").sort((a, b) => sureOf(b) - sureOf(a))[0];

  const relations: Relation[] = [];
  let [lastPoint, lastCounterclaim]: (Point | undefined)[] = [];
  const firstPoints = new Map(
    points
      .filter(isPoint)
      .toReversed()
      .map((point) => [point.paragraph, point]),
  );
  const link = (from: Point, to: Point | undefined, type: string): void => {
    // A link is right if both its ends are what they were taken for.
    const isEstimate = from.confidence !== undefined || to?.confidence !== undefined;
    if (to)
      relations.push({ from: from.id, to: to.id, type, ...(isEstimate && { confidence: sureOf(from) * sureOf(to) }) });
  };
  for (const point of points) {
    const { type, paragraph } = point;
    if (type === "claim") link(point, thesis, "support");
    else if (type === "counterclaim") link(point, thesis, "attack");
    else if (type === "rebuttal") link(point, lastCounterclaim ?? thesis, lastCounterclaim ? "attack" : "support");
    else if (type === "evidence")
      link(point, (lastPoint?.paragraph === paragraph ? lastPoint : firstPoints.get(paragraph)) ?? thesis, "support");
    if (isPoint(point)) lastPoint = point;
    if (type === "counterclaim") lastCounterclaim = point;
  }

  const components = points.map(
    ({ id, start, end, type, confidence, corrected }): Component => ({
      id,
      start,
      end,
      text: text.slice(start, end),
      type: componentTypeOf(type),
      ...(corrected ? { corrected } : confidence !== undefined && { confidence }),
    }),
  );
  return { components, relations, main: thesis?.id };
}

/** Something that evidence can be given for. */
function isPoint({ type }: Element): boolean {
  return type !== "evidence" && type !== "position";
}
