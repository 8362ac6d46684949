import { byPosition, type Component, type Relation } from "../document/document.ts";
import { AcyclicGraph } from "../document/graph.ts";
import { isClaim, isThesis } from "../document/labels.ts";
import { pointsOf } from "../document/sides.ts";
import type { Prediction } from "../methods/method.ts";
import { statementsOf } from "./statements.ts";

/**
 * The graph with each component widened to a statement that can be quoted alone. Components that turn out to be parts of
 * one statement become one, and the ids run on without a gap.
 */
export function withWholeQuotes(text: string, graph: Prediction): Prediction {
  // Joined to the thesis in its sentence, a counterclaim would be shown as the writer's, and its rebuttal as an attack on that.
  const points = graph.discourse ? pointsOf(graph) : [];
  const opposing = new Set(points.flatMap((point) => (point.opposing ? point.component : [])));
  const statements = statementsOf(text, graph.sentences, graph.components.toSorted(byPosition), opposing);
  const ids = new Map(statements.flatMap(({ parts }, index) => parts.map(({ id }) => [id, `C${index + 1}`] as const)));
  const renamed = (id: string): string => ids.get(id) ?? id;
  const heads = statements.map(({ parts }) => headOf(parts));
  const components = statements.map(({ start, end }, index) => ({
    ...withIds(heads[index], renamed),
    start,
    end,
    text: text.slice(start, end),
  }));
  const relations = joinedLinks(graph.relations, heads, renamed);
  return { ...graph, components, relations, ...(graph.main && { main: renamed(graph.main) }) };
}

/** The part that gives a statement its type: a thesis, else a claim, else the first. */
function headOf(parts: Component[]): Component {
  return parts.find(isThesis) ?? parts.find(isClaim) ?? parts[0];
}

/** A statement points where its head did. If that was at another of its parts, it points where that part did. */
function joinedLinks(relations: Relation[], heads: Component[], renamed: (id: string) => string): Relation[] {
  const isInner = ({ from, to }: Relation): boolean => renamed(from) === renamed(to);
  const inner = new Map(relations.filter(isInner).map(({ from, to }) => [from, to]));
  const sources = new Set(heads.map(({ id }) => id));
  for (const id of sources) sources.add(inner.get(id) ?? id);
  const graph = new AcyclicGraph<string>();
  const links = new Map<string, Relation>();
  for (const link of relations.filter(({ from }) => sources.has(from))) {
    const [from, to] = [renamed(link.from), renamed(link.to)];
    if (links.has(`${from} ${to}`) || !graph.tryLink(from, to)) continue;
    const path = link.generatedPath && { generatedPath: link.generatedPath.map(renamed) };
    links.set(`${from} ${to}`, { ...link, from, to, ...path });
  }
  return [...links.values()];
}

function withIds(component: Component, renamed: (id: string) => string): Component {
  const { id, generatedPath: path, generatedAnswer: answer, generatedGraph: graph } = component;
  return {
    ...component,
    id: renamed(id),
    ...(path && { generatedPath: path.map(renamed) }),
    ...(answer && { generatedAnswer: answer.map(renamed) }),
    ...(graph && { generatedGraph: { ...graph, groups: graph.groups.map((group) => group.map(renamed)) } }),
  };
}
