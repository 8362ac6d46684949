// A graph seen from its conclusions downwards.
import { byPosition, type Component, type Document, type Relation } from "./document.ts";
import { roots } from "./graph.ts";
import { isClaim } from "./labels.ts";

/** A component given for or against another. */
export interface Reason {
  relation: Relation;
  component: Component;
}

/** By component id, in text order. A relation that was annotated twice is one reason. */
export type Reasons = Map<string, Reason[]>;

export function reasonsOf({ components, relations }: Document): Reasons {
  const byId = new Map(components.map((component) => [component.id, component]));
  const distinct = new Map(relations.map((link) => [JSON.stringify([link.from, link.to, link.type]), link]));
  const reasons: Reasons = new Map();
  for (const relation of distinct.values()) {
    const component = byId.get(relation.from);
    const list = reasons.get(relation.to) ?? [];
    if (component) list.push({ relation, component });
    reasons.set(relation.to, list);
  }
  for (const list of reasons.values()) list.sort((a, b) => byPosition(a.component, b.component));
  return reasons;
}

/** Adds to `ids` all that lies beneath them, going round whatever is in `known`. */
export function reach(ids: Set<string>, reasons: Reasons, known?: Set<string>): Set<string> {
  for (const id of ids) {
    for (const { component } of reasons.get(id) ?? []) if (!known?.has(component.id)) ids.add(component.id);
  }
  return ids;
}

/** The roots, and one component from each cycle that no root reaches. Every component is beneath one of them. */
export function topsOf(document: Document, reasons: Reasons): Component[] {
  const tops = new Set(roots(document));
  const covered = reach(new Set(tops), reasons);
  const target = new Map(document.relations.map(({ from, to }) => [from, to]));
  // Claims go first, and later ones before earlier, so that a cycle is entered at its likeliest conclusion.
  const entries = document.components.toSorted((a, b) => Number(isClaim(b)) - Number(isClaim(a)) || byPosition(b, a));
  for (const { id: entry } of entries) {
    if (covered.has(entry)) continue;
    // All that an uncovered component points at is uncovered too, so the walk must come round.
    const walked = new Set<string>();
    let id = entry;
    while (!walked.has(id)) {
      walked.add(id);
      id = target.get(id) ?? id;
    }
    tops.add(id);
    for (const beneath of reach(new Set([id]), reasons, covered)) covered.add(beneath);
  }
  return document.components.filter(({ id }) => tops.has(id));
}
