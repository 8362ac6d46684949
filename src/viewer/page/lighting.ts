import type { Component, Document, Relation } from "../../document/document.ts";
import { reasoningPaths } from "../../document/graph.ts";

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
  choose(id: string | undefined): void;
}

export function litBy(doc: Document, id: string | undefined): Lit | undefined {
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

export function lightOnLink(lit: Lit | undefined, { from, to }: Relation): "lit" | "dim" | undefined {
  if (!lit || to === lit.chosen.id) return undefined;
  return lit.steps.some(({ relation }) => relation?.from === from && relation.to === to) ? "lit" : "dim";
}
