// The field's other scores of a graph from raw text. Each forgives one kind of error that C-F1 and R-F1 count.
import { hasGraph } from "../document/annotations.ts";
import type { Document, Span } from "../document/document.ts";
import { counterpartsIn, type Typed, tallyHalfOverlaps, wordRangesIn } from "./half-overlap.ts";
import { grouped, type Labels, linkKey, spanKey, tallyFound, typedComponents } from "./items.ts";
import type { Measure, Measures } from "./measure.ts";
import { linksOf } from "./protocol.ts";

export const LENIENT_SCORES = ["C-F1-50", "C-F1-token", "C-F1-untyped", "R-F1-50", "R-F1-untyped"] as const;

/** The measures, and the lenient ones after them. They are for reports: no epoch is chosen by them. */
export function withLenient(measures: Measures): Measures {
  return (gold, options) => [...measures(gold, options), ...lenientMeasures(gold, options)];
}

const lenientMeasures: Measures = (gold, { protocol, givenSpans }) => {
  if (givenSpans || !gold.some(hasGraph)) return [];
  const components = (document: Document): Typed[] => typedComponents(document, { merged: protocol === "abstrct" });
  const links = (document: Document, placeOf = (span: Span): Span => span): Labels =>
    grouped(
      linksOf(document, protocol).map(({ from, to, type }) => [
        linkKey({ from: placeOf(from), to: placeOf(to) }),
        type,
      ]),
    );
  const byLabels =
    (labelsOf: (document: Document) => Labels): Measure["tally"] =>
    (expected, given) =>
      tallyFound(labelsOf(expected), labelsOf(given));

  const measures: Record<(typeof LENIENT_SCORES)[number], Pick<Measure, "title" | "items" | "tally">> = {
    "C-F1-50": {
      title: "components with the type, and half of the words in common",
      items: "components",
      tally: (expected, given) => tallyHalfOverlaps(expected.text, components(expected), components(given)),
    },
    "C-F1-token": {
      title: "words that lie in a component of the right type",
      items: "words",
      tally: byLabels((document) => wordLabels(document.text, components(document))),
    },
    "C-F1-untyped": {
      title: "components with the exact span, of any type",
      items: "components",
      tally: byLabels((document) => grouped(document.components.map((one) => [spanKey(one), "component"]))),
    },
    "R-F1-50": {
      title: "relations with the type, and half of the words in common at each end",
      items: "links",
      tally: (expected, given) =>
        tallyFound(
          links(expected),
          links(given, counterpartsIn(expected.text, components(expected), components(given))),
        ),
    },
    "R-F1-untyped": {
      title: "relations with both exact spans, of any type",
      items: "links",
      tally: byLabels((document) => grouped(linksOf(document, protocol).map((link) => [linkKey(link), "link"]))),
    },
  };
  return LENIENT_SCORES.map((name) => ({ name, average: "micro", ...measures[name] }));
};

/** By each word's number, the types of the spans that touch it. */
function wordLabels(text: string, spans: readonly Typed[]): Labels {
  const wordsOf = wordRangesIn(text);
  return grouped(
    spans.flatMap((span) => {
      const { start, end } = wordsOf(span);
      return Array.from({ length: end - start }, (_, index) => [String(start + index), span.type] as const);
    }),
  );
}
