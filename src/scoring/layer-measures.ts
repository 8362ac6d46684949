import type { Document, Layer } from "../document/document.ts";
import { grouped, type Labels, spanKey, tallyFound } from "./items.ts";
import type { Measure, Measures } from "./measure.ts";

export const layerSpanMeasures: Measures = (gold, { givenSpans }) =>
  givenSpans
    ? []
    : measuresOf(gold, "spans", "with the exact bounds and type", ({ spans }) =>
        grouped(spans.map((span) => [spanKey(span), span.type])),
      );

export const layerLinkMeasures: Measures = (gold) =>
  measuresOf(gold, "links", "with both exact spans and the type", ({ spans, links = [] }) => {
    const keys = new Map(spans.map((span) => [span.id, spanKey(span)]));
    return grouped(links.map(({ from, to, type }) => [`${keys.get(from)}>${keys.get(to)}`, type]));
  });

/** For a gold document: the types that count in it. It has none without the layer, and else those of its corpus. */
export function typesLookedFor(
  gold: readonly Document[],
  layer: string,
  items: keyof Layer,
): (document: Document) => readonly string[] {
  const inGold = [...new Set(gold.flatMap(({ layers }) => layers?.[layer]?.[items]?.map(({ type }) => type) ?? []))];
  return ({ layers, annotatedFor }) =>
    layers?.[layer]?.[items] ? (annotatedFor?.[`${items}:${layer}`] ?? inGold) : [];
}

/** A measure for each layer. */
function measuresOf(
  gold: readonly Document[],
  items: keyof Layer,
  title: string,
  labelsOf: (layer: Layer) => Labels,
): Measure[] {
  return [...new Set(gold.flatMap(({ layers = {} }) => Object.keys(layers)))].map((layer) => {
    const name = `${items}:${layer}`;
    const labelsIn = ({ layers }: Document): Labels => (layers?.[layer] ? labelsOf(layers[layer]) : new Map());
    const typesIn = typesLookedFor(gold, layer, items);
    return {
      name,
      title: `${items} ${title}`,
      items,
      average: "micro",
      tally(expected, given) {
        const known = typesIn(expected);
        const answers = Array.from(
          labelsIn(given),
          ([key, types]) => [key, types.filter((type) => known.includes(type))] as const,
        );
        return tallyFound(labelsIn(expected), new Map(answers));
      },
    };
  });
}
