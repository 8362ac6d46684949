import type { Component, Document } from "../document/document.ts";
import type { Graph } from "../document/graph.ts";
import { grouped, linkKey, spanKey } from "./items.ts";
import { type Link, linksOf, type Protocol, paragraphsOf } from "./protocol.ts";

/** The unit that MRC-GEN reads at once: a paragraph of an essay, or any other document whole. */
export interface Unit {
  /** The gold's graph, with span keys for ids. */
  graph: Graph;
  goldLinks: Link[];
  /** Those between two of the unit's gold spans. */
  predictedLinks: Link[];
}

/** The units of a gold document that have a component. */
export function unitsOf(gold: Document, predicted: Document, protocol: Protocol): Unit[] {
  const placeOf = protocol === "essays" ? paragraphsOf(gold.text) : () => 0;
  const spans = [...bySpan(gold)].map(([id, { start, end }]) => ({ id, start, end }));
  const places = new Map(spans.map((span) => [span.id, String(placeOf(span))]));
  const [goldLinks, predictedLinks] = [gold, predicted].map((document) =>
    grouped(
      linksOf(document, protocol).flatMap((link) => {
        const [from, to] = [spanKey(link.from), spanKey(link.to)];
        const place = places.get(from);
        return place !== undefined && place === places.get(to) && from !== to ? [[place, link] as const] : [];
      }),
    ),
  );
  return Array.from(grouped(spans.map((span) => [String(placeOf(span)), span])), ([place, components]) => {
    const links = goldLinks.get(place) ?? [];
    const pairs = new Map(links.map((link) => [linkKey(link), { from: spanKey(link.from), to: spanKey(link.to) }]));
    return {
      graph: { components, relations: [...pairs.values()] },
      goldLinks: links,
      predictedLinks: predictedLinks.get(place) ?? [],
    };
  });
}

export function bySpan({ components }: Document): Map<string, Component> {
  return new Map(components.map((component) => [spanKey(component), component]));
}

/** Turns a document's ids into span keys. An id that names no component gets a key that matches nothing. */
export function spanKeysOf({ components }: Document): (ids: readonly string[]) => string[] {
  const keys = new Map(components.map((component) => [component.id, spanKey(component)]));
  return (ids) => ids.map((id) => keys.get(id) ?? "unknown");
}
