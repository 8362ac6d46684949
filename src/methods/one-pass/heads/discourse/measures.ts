// The figures that a teacher cares about: the elements, the thesis, the objections and the questions.

import type { Document, Element, Feedback, Span } from "../../../../document/document.ts";
import { liesIn } from "../../../../document/offsets.ts";
import { feedbackOn } from "../../../../review/feedback.ts";
import { tallyHalfOverlaps } from "../../../../scoring/half-overlap.ts";
import type { Measure, Measures } from "../../../../scoring/measure.ts";
import { Tally } from "../../../../scoring/tally.ts";

export const discourseMeasures: Measures = (gold, { givenSpans }) =>
  !givenSpans && gold.some(({ discourse }) => discourse) ? [elements, thesis, attacks, questions] : [];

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
  tally(gold, { components, main }) {
    const found = components.find(({ id }) => id === main);
    return shareRight(has(gold, "position") ? [isInElement(found, gold, ["position"])] : []);
  },
};

const attacks: Measure = {
  name: "attacks",
  title: "predicted attacks that start in an annotated counterclaim or rebuttal",
  items: "attacks",
  average: "micro",
  tally(gold, { components, relations }) {
    const sources = relations.flatMap(({ from, type }) => (gold.discourse && type === "attack" ? from : []));
    const isReal = (from: string): boolean =>
      isInElement(
        components.find(({ id }) => id === from),
        gold,
        ["counterclaim", "rebuttal"],
      );
    return shareRight(sources.map(isReal));
  },
};

/** The questions about a whole essay, and when each is true. */
const GAPS: Partial<Record<Feedback["kind"], (gold: Document) => boolean>> = {
  "no-thesis": (gold) => !has(gold, "position"),
  "no-opposing-view": (gold) => !has(gold, "counterclaim"),
  "unanswered-objection": (gold) => has(gold, "counterclaim") && !has(gold, "rebuttal"),
  "no-conclusion": (gold) => !has(gold, "concluding-statement"),
};

const questions: Measure = {
  name: "questions",
  title: "questions about a whole essay, against what its annotation lacks",
  items: "gaps",
  average: "micro",
  tally(gold, predicted) {
    const tally = new Tally();
    if (!gold.discourse) return tally;
    const asked = predicted.feedback ?? feedbackOn(predicted);
    for (const [kind, isTrue] of Object.entries(GAPS))
      tally.add(isTrue(gold) ? [kind] : [], asked.some((one) => one.kind === kind) ? [kind] : []);
    return tally;
  },
};

function has({ discourse = [] }: Document, type: Element["type"]): boolean {
  return discourse.some((element) => element.type === type);
}

/** Whether half of the span's characters or more are in one annotated element of these types. */
function isInElement(span: Span | undefined, { discourse = [] }: Document, types: readonly Element["type"][]): boolean {
  return discourse.some((element) => span && types.includes(element.type) && liesIn(span, element));
}

/** Each item counts as one answer, so precision, recall and F1 are all the share that is right. */
function shareRight(outcomes: readonly boolean[]): Tally {
  const tally = new Tally();
  for (const isRight of outcomes) tally.add(["right"], [isRight ? "right" : "wrong"]);
  return tally;
}
