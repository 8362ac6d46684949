import type { Component, Document, Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";

export const PROTOCOLS = ["abstrct", "essays", "plain"] as const;

/** The conventions of AbstRCT, those of the Argument Annotated Essays, or none. */
export type Protocol = (typeof PROTOCOLS)[number];

export const SHIPPED_TYPES = new Set(["major-claim", "claim", "premise"]);
export const SHIPPED_RELATIONS = new Set(["support", "attack"]);

export interface Link {
  from: Component;
  to: Component;
  type: string;
  confidence?: number;
}

/**
 * The protocol that fits the gold's annotation scheme. It rests on what holds in each single document of a corpus,
 * never on names or sizes, so a subset or another corpus annotated in the same way gets the same one.
 */
export function protocolOf(gold: readonly Document[]): Protocol {
  const annotated = gold.filter(({ components }) => components.length > 0);
  const shipped = annotated.every(
    ({ components, relations }) =>
      components.every(({ type }) => SHIPPED_TYPES.has(type)) &&
      relations.every(({ type }) => SHIPPED_RELATIONS.has(type)),
  );
  if (annotated.length === 0 || !shipped) return "plain";
  return 2 * annotated.filter(isEssay).length > annotated.length ? "essays" : "abstrct";
}

/** Stab and Gurevych's scheme: claims take a stance on a major claim, and premises argue within their paragraph. */
function isEssay(document: Document): boolean {
  const { components } = document;
  if (components.some(({ attributes }) => attributes?.Stance !== undefined)) return true;
  const paragraphOf = paragraphsOf(document.text);
  const links = linksOf(document, "essays");
  return (
    components.some(({ type }) => type === "major-claim") &&
    new Set(components.map(paragraphOf)).size > 1 &&
    links.length > 0 &&
    links.every(({ from, to }) => from.type === "premise" && paragraphOf(from) === paragraphOf(to))
  );
}

/** Numbers the paragraph in which a span starts. A paragraph is a line. */
export function paragraphsOf(text: string): (span: Span) => number {
  const breaks = Array.from(text.matchAll(/[\r\n]/g), (match) => match.index);
  return ({ start }) => countBelow(breaks, start);
}

/** The relations that a protocol scores. The essay corpus does not link claims to major claims. */
export function linksOf({ components, relations }: Document, protocol: Protocol): Link[] {
  const byId = new Map(components.map((component) => [component.id, component]));
  return relations.flatMap((relation) => {
    const from = byId.get(relation.from);
    const to = byId.get(relation.to);
    if (!from || !to) return [];
    if (protocol === "essays" && from.type === "claim" && to.type === "major-claim") return [];
    return [{ from, to, type: relation.type, confidence: relation.confidence }];
  });
}
