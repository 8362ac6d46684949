import { mostOverlapping } from "../../document/component-elements.ts";
import type { Component, Document, Relation, Span } from "../../document/document.ts";
import { reasoningPaths } from "../../document/graph.ts";
import { elementsOf, type SidedElement } from "../../document/sides.ts";

/** The reasoning path of the chosen component. */
export interface Lit {
  chosen: Component;
  /** From the root down to the chosen one, each with its relation to the one before. */
  steps: { component: Component; relation?: Relation }[];
  /** What points at the chosen one. That is neither lit nor dimmed. */
  reasons: Set<string>;
}

/** What the text and the graph share. */
export interface Choosing {
  lit?: Lit;
  /** In an essay that has elements, the chosen one. */
  element?: SidedElement;
  /** How many choices a person has made. */
  turn: number;
  choose(what: Choice | undefined): void;
  /** The chosen element is now at these words. That is no new choice. */
  follow(span: Span): void;
}

/** A component's id, or the words of an element, which still lead to it once its bounds have moved. */
export type Choice = string | Span;

export function chosenIn(doc: Document, choice: Choice | undefined): Pick<Choosing, "lit" | "element"> {
  const elements = doc.discourse ? elementsOf(doc) : [];
  if (typeof choice !== "object")
    return { lit: litBy(doc, choice), element: elements.find((one) => one.leads && one.component?.id === choice) };
  const element = mostOverlapping(elements, choice);
  return { lit: litBy(doc, element?.component?.id), element };
}

function litBy(doc: Document, id: string | undefined): Lit | undefined {
  const chosen = doc.components.find((component) => component.id === id);
  if (!chosen) return undefined;
  const path = chosen.path ?? reasoningPaths(doc).get(chosen.id) ?? [];
  const byId = new Map(doc.components.map((component) => [component.id, component]));
  const steps = path.map((step, index) => ({
    component: byId.get(step) ?? chosen,
    relation: doc.relations.find(({ from, to }) => from === step && to === path[index - 1]),
  }));
  return { chosen, steps, reasons: new Set(doc.relations.filter(({ to }) => to === id).map(({ from }) => from)) };
}

export function lightOn(lit: Lit | undefined, id: string): "chosen" | "lit" | "dim" | undefined {
  if (lit?.chosen.id === id) return "chosen";
  if (lit?.steps.some(({ component }) => component.id === id)) return "lit";
  return !lit || lit.reasons.has(id) ? undefined : "dim";
}

export function lightOnElement({ lit, element: chosen }: Choosing, element: SidedElement): ReturnType<typeof lightOn> {
  if (!chosen) return undefined;
  if (chosen.start === element.start) return "chosen";
  const light = lit && element.component ? lightOn(lit, element.component.id) : "dim";
  return light === "chosen" ? "lit" : light;
}

export function lightOnLink(lit: Lit | undefined, { from, to }: Relation): "lit" | "dim" | undefined {
  if (!lit || to === lit.chosen.id) return undefined;
  return lit.steps.some(({ relation }) => relation?.from === from && relation.to === to) ? "lit" : "dim";
}
