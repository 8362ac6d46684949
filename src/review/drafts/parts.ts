// What part some words of a draft play in its argument.
import { byPosition, type Document, type Element, type Span } from "../../document/document.ts";
import { isClaim, isThesis } from "../../document/labels.ts";
import { countBelow } from "../../document/offsets.ts";
import { isObjection, type Point, pointsOf } from "../essay.ts";

export type Part = Element["type"];

/** In the order in which a teacher looks for them. */
export const PARTS: readonly Part[] = [
  "position",
  "claim",
  "counterclaim",
  "rebuttal",
  "evidence",
  "concluding-statement",
  "lead",
];

/** An element that only reaches a word or two into a sentence does not name it. */
const LEAST_SHARE = 0.25;

/** Gives the element that names some words, if any holds them: of several, the first in `PARTS`. */
export function elementFinder(document: Document): (words: readonly Span[]) => Element | undefined {
  const elements = (document.discourse ?? pointsOf(document).map(elementOf)).toSorted(byPosition);
  const starts = elements.map(({ start }) => start);
  return (words) => {
    const holders = words.flatMap(({ start, end }) => {
      const element = elements[countBelow(starts, end) - 1];
      return element?.end > start ? element : [];
    });
    const ofPart = PARTS.map((part) => holders.filter(({ type }) => type === part));
    return ofPart.find((own) => own.length > 0 && own.length >= LEAST_SHARE * holders.length)?.[0];
  };
}

/** A graph without elements has no opening and no conclusion. */
function elementOf(point: Point): Element {
  const { start, end, corrected = point.link?.corrected } = point.component;
  return { start, end, type: partOf(point), corrected };
}

function partOf(point: Point): Part {
  if (isThesis(point.component)) return "position";
  if (isObjection(point)) return "counterclaim";
  if (point.link?.type === "attack") return "rebuttal";
  return isClaim(point.component) ? "claim" : "evidence";
}
