import { byPosition, type Component, type GraphListing, type Relation } from "./document.ts";

/** The part of a document that the graph rules read. */
export interface Graph {
  components: readonly Pick<Component, "id" | "start" | "end">[];
  relations: readonly Pick<Relation, "from" | "to">[];
}

/** The ids of the components that point at nothing, in text order. */
export function roots({ components, relations }: Graph): string[] {
  const sources = new Set(relations.map((relation) => relation.from));
  return components
    .filter((component) => !sources.has(component.id))
    .sort(byPosition)
    .map((component) => component.id);
}

/** Each component's `path`: the shortest route down to it from any root. Ties go to the last root in the text. */
export function reasoningPaths(graph: Graph): Map<string, string[]> {
  return shortestRoutes(graph, roots(graph));
}

/**
 * The paths of MRC-GEN (section 3.2), for training targets and path accuracy. Only a root that heads a longest path
 * of the graph counts, and a component that no such root reaches has a path of itself.
 */
export function strictPaths(graph: Graph): Map<string, string[]> {
  const height = heights(graph);
  const candidates = roots(graph);
  const tallest = candidates.reduce((most, id) => Math.max(most, height.get(id) ?? 0), 0);
  return shortestRoutes(
    graph,
    candidates.filter((id) => height.get(id) === tallest),
  );
}

/**
 * A whole graph as MRC-GEN lists it (Appendix B): its relations in the text order of their sources, or its layers. A
 * component's layer is the first after those of all that it points at, and each layer is in text order.
 */
export function listGraph({ components, relations }: Graph, form: GraphListing["form"]): GraphListing {
  const reversed = { components, relations: relations.map(({ from, to }) => ({ from: to, to: from })) };
  const ids = components.toSorted(byPosition).map(({ id }) => id);
  if (form === "adjacency") {
    const targets = sourcesOf(reversed);
    return { form, groups: ids.flatMap((from) => [...new Set(targets.get(from))].map((to) => [from, to])) };
  }
  const depth = heights(reversed);
  const groups: string[][] = [];
  for (const id of ids) {
    const layer = depth.get(id) ?? 0;
    groups[layer] ??= [];
    groups[layer].push(id);
  }
  return { form, groups };
}

/** The ids around one cycle, each pointing at the next and the last at the first; undefined if there is none. */
export function findCycle(graph: Graph): string[] | undefined {
  const settled = heights(graph);
  const sources = sourcesOf(graph);
  // A component without a height has a source without one, so walking back over those must come round.
  const seen = new Map<string, number>();
  let id = graph.components.find((component) => !settled.has(component.id))?.id;
  while (id !== undefined && !seen.has(id)) {
    seen.set(id, seen.size);
    id = sources.get(id)?.find((source) => !settled.has(source));
  }
  return id === undefined ? undefined : [id, ...[...seen.keys()].slice((seen.get(id) ?? 0) + 1).reverse()];
}

/** A graph that grows link by link, and refuses a self-link or a link that would close a cycle. */
export class AcyclicGraph<Id> {
  readonly #targets = new Map<Id, Id[]>();

  /** Whether the link was added. */
  tryLink(from: Id, to: Id): boolean {
    const reached = new Set([to]);
    for (const id of reached) for (const next of this.#targets.get(id) ?? []) reached.add(next);
    if (reached.has(from)) return false;
    this.#targets.set(from, [...(this.#targets.get(from) ?? []), to]);
    return true;
  }
}

/** For each component, the ids of those that point at it, in text order. */
export function sourcesOf({ components, relations }: Graph): Map<string, string[]> {
  const rank = new Map(components.toSorted(byPosition).map(({ id }, index) => [id, index]));
  const sources = new Map<string, string[]>(components.map(({ id }) => [id, []]));
  const ordered = relations.toSorted((a, b) => (rank.get(a.from) ?? 0) - (rank.get(b.from) ?? 0));
  for (const { from, to } of ordered) sources.get(to)?.push(from);
  return sources;
}

/** The number of links in the longest chain of reasons under each component. One on or above a cycle has none. */
function heights(graph: Graph): Map<string, number> {
  const sources = sourcesOf(graph);
  const targets = new Map<string, string[]>(graph.components.map(({ id }) => [id, []]));
  for (const { from, to } of graph.relations) targets.get(from)?.push(to);
  const waiting = new Map([...sources].map(([id, list]) => [id, list.length]));
  const height = new Map([...waiting].filter(([, count]) => count === 0));
  for (const [id, below] of height) {
    for (const target of targets.get(id) ?? []) {
      const left = (waiting.get(target) ?? 0) - 1;
      waiting.set(target, left);
      // Components settle in order of height, so the last source to settle is the tallest.
      if (left === 0) height.set(target, below + 1);
    }
  }
  return height;
}

function shortestRoutes(graph: Graph, from: readonly string[]): Map<string, string[]> {
  const sources = sourcesOf(graph);
  const routes = new Map(from.toReversed().map((id) => [id, [id]]));
  for (const [id, route] of routes) {
    for (const source of sources.get(id)?.toReversed() ?? []) {
      if (!routes.has(source)) routes.set(source, [...route, source]);
    }
  }
  return new Map(graph.components.map(({ id }) => [id, routes.get(id) ?? [id]]));
}
