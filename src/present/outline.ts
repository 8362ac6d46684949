import { byPosition, type Component, type Document, type Relation } from "../document/document.ts";
import { mainOf } from "../document/main.ts";
import { type Reasons, reasonsOf, topsOf } from "../document/reasons.ts";

/** A graph in the order in which a person wants to read it. */
export interface Outline {
  main?: Component;
  /** The tops of the other arguments, in text order. */
  others: Component[];
  unlinked: Component[];
  reasons: Reasons;
}

export function outlineOf(document: Document): Outline {
  const reasons = reasonsOf(document);
  const tops = topsOf(document, reasons).sort(byPosition);
  const isLinked = ({ id }: Component): boolean => reasons.has(id);
  const main = mainOf(document);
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
