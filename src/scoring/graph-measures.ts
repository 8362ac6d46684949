import { hasGraph } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { componentLabels, kept, type Labels, linkLabels, tallyFound, tallyGiven, tallyPairs } from "./items.ts";
import type { Measure, MeasureOptions, Measures } from "./measure.ts";
import { linksOf } from "./protocol.ts";

export const graphMeasures: Measures = (gold, options) => {
  if (!gold.some(hasGraph)) return [];
  const hasLinks = gold.some((document) => linksOf(document, options.protocol).length > 0);
  return [...componentMeasures(options), ...(hasLinks ? relationMeasures(gold, options) : [])];
};

function componentMeasures({ protocol, givenSpans }: MeasureOptions): Measure[] {
  const measure = (name: string, title: string, merged: boolean): Measure => ({
    name,
    title,
    items: "components",
    average: givenSpans ? "macro" : "micro",
    tally: (gold, predicted, keep) =>
      (givenSpans ? tallyGiven : tallyFound)(
        kept(componentLabels(gold, { merged }), keep),
        componentLabels(predicted, { merged }),
      ),
  });
  const merged = protocol === "abstrct";
  if (givenSpans) return [measure("ACC", "argument component classification", merged)];
  return [
    measure("C-F1", "components with the exact span and type", merged),
    ...(merged ? [measure("C-F1-unmerged", "the same, with major claims apart from claims", false)] : []),
  ];
}

function relationMeasures(gold: readonly Document[], { protocol, givenSpans, onGoldLinks }: MeasureOptions): Measure[] {
  const links = (document: Document): Labels => linkLabels(linksOf(document, protocol));
  if (!givenSpans) {
    const title = "relations with both exact spans and the type";
    const tally: Measure["tally"] = (expected, given) => tallyFound(links(expected), links(given));
    return [{ name: "R-F1", title, items: "links", average: "micro", tally }];
  }
  const pairs = (name: string, title: string, typed: boolean): Measure => ({
    name,
    title,
    items: "ordered pairs",
    average: "macro",
    tally: (expected, given, keep) => tallyPairs(expected, given, { protocol, typed, keep }),
  });

  const label = protocol === "essays" ? "support" : commonest(gold.flatMap((one) => [...links(one).values()].flat()));
  const unanswered = gold.flatMap((document, index) => {
    const given = links(onGoldLinks[index]);
    return [...links(document).keys()].filter((key) => !given.has(key));
  });
  const arc: Measure = {
    name: "ARC",
    title: "argument relation classification",
    items: "links",
    average: "macro",
    tally: (expected, given, keep) => tallyGiven(kept(links(expected), keep), links(given), label),
    answers: onGoldLinks,
    defaulted: { count: unanswered.length, label },
  };
  return [
    pairs("ARI", "argument relation identification", false),
    arc,
    pairs("ARIC", "argument relation identification and classification", true),
  ];
}

/** Ties go to the first in alphabetical order. */
function commonest(labels: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const label of labels.toSorted()) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}
