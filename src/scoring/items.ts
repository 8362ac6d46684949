import type { Component, Document, Span } from "../document/document.ts";
import { type Link, linksOf, type Protocol, paragraphsOf } from "./protocol.ts";
import { Tally } from "./tally.ts";

/** The labels that a document gives to its items. A key holds offsets, never ids, so it means the same on both sides. */
export type Labels = Map<string, string[]>;

/** Picks items by their keys. */
export type Keep = (key: string) => boolean;

export function spanKey({ start, end }: Span): string {
  return `${start}-${end}`;
}

export function linkKey({ from, to }: Record<"from" | "to", Span>): string {
  return `${spanKey(from)}>${spanKey(to)}`;
}

/** The key of a link's target. A component's key is returned as it is. */
export function targetKey(key: string): string {
  return key.slice(key.indexOf(">") + 1);
}

export function kept(labels: Labels, keep?: Keep): Labels {
  return keep ? new Map([...labels].filter(([key]) => keep(key))) : labels;
}

/** With `merged`, a major claim counts as a claim. */
export function typedComponents({ components }: Document, { merged }: { merged: boolean }): Component[] {
  return components.map((one) => (merged && one.type === "major-claim" ? { ...one, type: "claim" } : one));
}

export function componentLabels(document: Document, options: { merged: boolean }): Labels {
  return grouped(typedComponents(document, options).map((one) => [spanKey(one), one.type]));
}

export function linkLabels(links: readonly Link[]): Labels {
  return grouped(links.map((link) => [linkKey(link), link.type]));
}

export function roleLabels({ sentences }: Document): Labels {
  return grouped(sentences.flatMap((one) => (one.role === undefined ? [] : [[spanKey(one), one.role]])));
}

/** Classification: the gold says which items there are. One that is not answered takes `fallback`, or is a miss. */
export function tallyGiven(gold: Labels, predicted: Labels, fallback?: string): Tally {
  const tally = new Tally();
  const unanswered = fallback === undefined ? [] : [fallback];
  for (const [key, labels] of gold) tally.add(labels, predicted.get(key) ?? unanswered);
  return tally;
}

/** Extraction: an item that only the prediction has is a false positive. */
export function tallyFound(gold: Labels, predicted: Labels): Tally {
  const tally = tallyGiven(gold, predicted);
  for (const [key, labels] of predicted) if (!gold.has(key)) tally.add([], labels);
  return tally;
}

/**
 * All ordered pairs of different gold components in a document or, for essays, in a paragraph. A pair's class is its
 * link's type if `typed`, else whether it has a link. `keep` picks pairs by their targets.
 */
export function tallyPairs(
  gold: Document,
  predicted: Document,
  { protocol, typed, keep = () => true }: { protocol: Protocol; typed: boolean; keep?: Keep },
): Tally {
  const scopeOf = protocol === "essays" ? paragraphsOf(gold.text) : () => 0;
  const scopes = new Map(gold.components.map((component) => [spanKey(component), scopeOf(component)]));
  const isPair = (from: string, to: string): boolean =>
    from !== to && scopes.has(from) && scopes.get(from) === scopes.get(to) && keep(to);
  const [expected, given] = [gold, predicted].map((document) =>
    linkLabels(
      linksOf(document, protocol)
        .filter(({ from, to }) => isPair(spanKey(from), spanKey(to)))
        .map((link) => (typed ? link : { ...link, type: "related" })),
    ),
  );

  const tally = new Tally();
  const unlinked = [typed ? "none" : "unrelated"];
  const linked = new Set([...expected.keys(), ...given.keys()]);
  for (const key of linked) tally.add(expected.get(key) ?? unlinked, given.get(key) ?? unlinked);
  // The pairs that neither side links are counted, not listed: they grow with the square of the components.
  const sizes = grouped(Array.from(scopes, ([key, scope]) => [String(scope), key]));
  const pairs = [...sizes.values()].reduce((total, keys) => total + keys.filter(keep).length * (keys.length - 1), 0);
  tally.add(unlinked, unlinked, pairs - linked.size);
  return tally;
}

export function grouped<Value = string>(
  entries: readonly (readonly [key: string, value: Value])[],
): Map<string, Value[]> {
  const groups = new Map<string, Value[]>();
  for (const [key, value] of entries) {
    const group = groups.get(key) ?? [];
    group.push(value);
    groups.set(key, group);
  }
  return groups;
}
