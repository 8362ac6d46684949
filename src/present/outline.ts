import { byPosition, type Component, type Document, type Relation } from "../document/document.ts";
import { roots } from "../document/graph.ts";
import { isEssay, isThesis } from "../review/essay.ts";

/** A component given for or against another. */
export interface Reason {
  relation: Relation;
  component: Component;
}

/** A graph in the order in which a person wants to read it. */
export interface Outline {
  /** The main conclusion: an essay's thesis, else a claim if any can be, with the most beneath it; of equals, the last. */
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
  const theses = isEssay(document) ? tops.filter(isThesis) : [];
  const claims = theses.length > 0 ? theses : tops.filter(isClaim);
  const main = (claims.length > 0 ? claims : tops.filter(isLinked))
    .map((component) => ({ component, size: reach(new Set([component.id]), reasons).size }))
    .sort((a, b) => a.size - b.size)
    .at(-1)?.component;
  const rest = tops.filter((top) => top !== main);
  return { main, others: rest.filter(isLinked), unlinked: rest.filter((top) => !isLinked(top)), reasons };
}

/** The components that stand at the margin under one heading. */
export interface Part {
  heading: string;
  tops: Component[];
}

export function partsOf({ main, others, unlinked }: Outline): Part[] {
  const parts = [
    { heading: "Main conclusion", tops: main ? [main] : [] },
    { heading: "Other arguments", tops: others },
    { heading: "Not linked", tops: unlinked },
  ];
  return parts.filter(({ tops }) => tops.length > 0);
}

/** A component's place in an outline. One that serves several others has a step under each. */
export interface Step {
  component: Component;
  depth: number;
  /** What it is a reason for. A top has none. */
  link?: { relation: Relation; target: Component };
  /** Whether an earlier step has shown it, and its reasons with it. */
  repeated: boolean;
}

/** Every component and every distinct relation, in the order of the tree. */
export function stepsOf(outline: Outline): Step[] {
  return stepsUnder(partsOf(outline), outline.reasons);
}

export function stepsUnder(parts: readonly Part[], reasons: Outline["reasons"]): Step[] {
  const tops = parts.flatMap((part) => part.tops);
  const waiting = tops.reverse().map((component): Omit<Step, "repeated"> => ({ component, depth: 0 }));
  const shown = new Set<Component>();
  const steps: Step[] = [];
  for (let step = waiting.pop(); step; step = waiting.pop()) {
    const { component: target, depth } = step;
    steps.push({ ...step, repeated: shown.has(target) });
    if (shown.has(target)) continue;
    shown.add(target);
    for (const { component, relation } of reasons.get(target.id)?.toReversed() ?? []) {
      waiting.push({ component, depth: depth + 1, link: { relation, target } });
    }
  }
  return steps;
}

export function isClaim({ type }: Component): boolean {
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
