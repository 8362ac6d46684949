import type { Document, Labelled } from "../document/document.ts";
import { grouped, type Labels, spanKey, tallyGiven } from "./items.ts";
import type { Measures } from "./measure.ts";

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

/** A span that was not found has no label, and counts as a miss. */
export const labelMeasures: Measures = (gold) =>
  labelNamesIn(gold).map((name) => {
    const [key, layer] = name.slice("label:".length).split("@");
    const labelsIn = (document: Document): Labels => {
      const spans = document.layers?.[layer]?.spans ?? [];
      const items = layer ? spans.map((span) => [spanKey(span), span] as const) : [["text", document] as const];
      return grouped(
        items.flatMap(([at, { labels }]) => (labels?.[key] === undefined ? [] : [[at, labels[key]] as const])),
      );
    };
    const items = layer ? "spans" : "texts";
    const tally = (expected: Document, given: Document) => tallyGiven(labelsIn(expected), labelsIn(given));
    return { name, title: `the ${key} of ${items}`, items, average: "macro", tally };
  });
