import type { Document, Labelled } from "../document/document.ts";
import type { Typed } from "./half-overlap.ts";
import { grouped, type Labels, spanKey, tallyGiven } from "./items.ts";
import type { Measure, Measures } from "./measure.ts";

/** `label:NAME` for each label that a text has, and `label:NAME@LAYER` for each that a layer's span has. */
export function labelNamesIn(documents: readonly Document[]): string[] {
  const namesOf = ({ labels = {} }: Labelled, suffix = ""): string[] =>
    Object.keys(labels).map((key) => `label:${key}${suffix}`);
  const names = documents.flatMap((document) => [
    ...namesOf(document),
    ...Object.entries(document.layers ?? {}).flatMap(([layer, { spans }]) =>
      spans.flatMap((span) => namesOf(span, `@${layer}`)),
    ),
  ]);
  return [...new Set(names)];
}

/** What has the label of this name, with its value as the type. A whole text's label is an empty span at its start. */
export function labelledSpans(document: Document, name: string): Typed[] {
  const [key, layer] = name.slice("label:".length).split("@");
  const spans = layer ? (document.layers?.[layer]?.spans ?? []) : [{ start: 0, end: 0, labels: document.labels }];
  return spans.flatMap(({ start, end, labels }) =>
    labels?.[key] === undefined ? [] : { start, end, type: labels[key] },
  );
}

/** A span that was not found has no label, and counts as a miss. */
export const labelMeasures: Measures = (gold) =>
  labelNamesIn(gold).map((name): Measure => {
    const [key, layer] = name.slice("label:".length).split("@");
    const labelsIn = (document: Document): Labels =>
      grouped(labelledSpans(document, name).map((span) => [spanKey(span), span.type]));
    const items = layer ? "spans" : "texts";
    const tally: Measure["tally"] = (expected, given) => tallyGiven(labelsIn(expected), labelsIn(given));
    return { name, title: `the ${key} of ${items}`, items, average: "macro", tally };
  });
