import { byPosition, type Component, type Document, type Relation } from "../document/document.ts";
import { roots } from "../document/graph.ts";

/** A component given for or against another. */
export interface Reason {
  relation: Relation;
  component: Component;
}

/** A graph in the order in which a person wants to read it. */
export interface Outline {
  /** The main conclusion: a claim if any can be, with the most beneath it; of equals, the last in the text. */
  main?: Component;
  /** The tops of the other arguments, in text order. */
  others: Component[];
  unlinked: Component[];
  /** By component id, in text order. A relation that was annotated twice is one reason. */
  reasons: Map<string, Reason[]>;
}

export function outlineOf(document: Document): Outline {
  const reasons = reasonsOf(document);
  const tops = topsOf(document, reasons).sort(byPosition);
  const isLinked = ({ id }: Component): boolean => reasons.has(id);
  const claims = tops.filter(isClaim);
  const main = (claims.length > 0 ? claims : tops.filter(isLinked))
    .map((component) => ({ component, size: reach(new Set([component.id]), reasons).size }))
    .sort((a, b) => a.size - b.size)
    .at(-1)?.component;
  const rest = tops.filter((top) => top !== main);
  return { main, others: rest.filter(isLinked), unlinked: rest.filter((top) => !isLinked(top)), reasons };
}

function isClaim({ type }: Component): boolean {
  return /claim|conclusion|thesis/i.test(type);
}

function reasonsOf({ components, relations }: Document): Outline["reasons"] {
  const byId = new Map(components.map((component) => [component.id, component]));
  const distinct = new Map(relations.map((link) => [JSON.stringify([link.from, link.to, link.type]), link]));
  const reasons: Outline["reasons"] = new Map();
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
function reach(ids: Set<string>, reasons: Outline["reasons"], known?: Set<string>): Set<string> {
  for (const id of ids) {
    for (const { component } of reasons.get(id) ?? []) if (!known?.has(component.id)) ids.add(component.id);
  }
  return ids;
}

/** The roots, and one component from each cycle that no root reaches. Every component is beneath one of them. */
function topsOf(document: Document, reasons: Outline["reasons"]): Component[] {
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
