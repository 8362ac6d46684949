import type { Document, Span } from "../document/document.ts";
import { tallyHalfOverlaps } from "./half-overlap.ts";
import type { Measure, Measures } from "./measure.ts";
import { Tally } from "./tally.ts";

const elements: Measure = {
  name: "elements",
  title: "elements of which half the words are right, as in the Feedback Prize",
  items: "elements",
  average: "macro",
  tally: ({ text, discourse }, predicted) =>
    discourse ? tallyHalfOverlaps(text, discourse, predicted.discourse ?? []) : new Tally(),
};

const thesis: Measure = {
  name: "thesis",
  title: "essays whose thesis lies in an annotated position, of those that have one",
  items: "essays",
  average: "micro",
  tally({ discourse = [] }, { components, main }: Document) {
    const tally = new Tally();
    const positions = discourse.filter(({ type }) => type === "position");
    const found = components.find(({ id }) => id === main);
    // Each essay counts as one answer, so precision, recall and F1 are all the share that is right.
    if (positions.length > 0)
      tally.add(["right"], [found && positions.some((one) => liesIn(found, one)) ? "right" : "wrong"]);
    return tally;
  },
};

export const discourseMeasures: Measures = (gold, { givenSpans }) =>
  !givenSpans && gold.some(({ discourse }) => discourse) ? [elements, thesis] : [];

/** Whether half of the span's characters or more are in the other. */
export function liesIn(span: Span, other: Span): boolean {
  return Math.min(span.end, other.end) - Math.max(span.start, other.start) >= (span.end - span.start) / 2;
}
