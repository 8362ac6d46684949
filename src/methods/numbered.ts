import type { Component, Document } from "../document/document.ts";
import { strictPaths } from "../document/graph.ts";

export type Subgraph = Pick<Document, "components" | "relations">;

/** A component by its number, from 0, with the relation that brings it in. A root, or an untyped link, has none. */
export interface Mention {
  component: number;
  relation?: string;
}

/** A graph as the questions of MRC-GEN see it. Each list has an entry for each component, in text order. */
export interface NumberedGraph {
  types: string[];
  /** From a root down to the component, by the paper's rule. */
  paths: Mention[][];
  /** The components that point at it, in text order. */
  answers: Mention[][];
}

/** These components of a graph, with the relations among them. */
export function subgraph({ relations }: Subgraph, components: Component[]): Subgraph {
  const ids = new Set(components.map(({ id }) => id));
  return { components, relations: relations.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** The components must be in text order. Of two relations with the same ends, the later counts. */
export function numbered(graph: Subgraph): NumberedGraph {
  const { components } = graph;
  const numberOf = new Map(components.map(({ id }, index) => [id, index]));
  const typeOf = new Map(
    graph.relations.map(({ from, to, type }) => [`${numberOf.get(from)} ${numberOf.get(to)}`, type]),
  );
  const mention = (component: number, target?: number): Mention => ({
    component,
    relation: typeOf.get(`${component} ${target}`),
  });
  const routes = strictPaths(graph);
  return {
    types: components.map(({ type }) => type),
    paths: components.map(({ id }) =>
      (routes.get(id) ?? [])
        .flatMap((step) => numberOf.get(step) ?? [])
        .map((step, at, route) => mention(step, route[at - 1])),
    ),
    answers: components.map((_, target) =>
      components.map((_, source) => mention(source, target)).filter(({ relation }) => relation !== undefined),
    ),
  };
}
