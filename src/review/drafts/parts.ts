// What part some words of a draft play in its argument.
import type { Document, Element, Span } from "../../document/document.ts";
import { countBelow } from "../../document/offsets.ts";
import { elementsOf } from "../../document/sides.ts";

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
  const elements = elementsOf(document);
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
