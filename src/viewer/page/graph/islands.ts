import { byPosition, type Component, type Document, type Relation } from "../../../document/document.ts";
import { outlineOf } from "../../../present/outline.ts";

/** Components that relations join, in text order. */
export interface Island {
  components: Component[];
  relations: Relation[];
}

/** Components and relations together. More would be slow to lay out, and too small to read. */
const MAX_DRAWN = 300;

/** The main conclusion's island first, then the other arguments, then what is not linked. */
export function islandsOf(doc: Document): Island[] {
  const { main, reasons } = outlineOf(doc);
  const relations = [...reasons.values()].flatMap((list) => list.map(({ relation }) => relation));
  const neighbours = new Map(doc.components.map(({ id }): [string, string[]] => [id, []]));
  for (const { from, to } of relations) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const home = new Map<string, Island>();
  for (const component of doc.components.toSorted(byPosition)) {
    if (!home.has(component.id)) {
      const island: Island = { components: [], relations: [] };
      const reached = new Set([component.id]);
      for (const id of reached) {
        home.set(id, island);
        for (const next of neighbours.get(id) ?? []) reached.add(next);
      }
    }
    home.get(component.id)?.components.push(component);
  }
  for (const relation of relations) if (relation.from !== relation.to) home.get(relation.to)?.relations.push(relation);
  const rank = (island: Island): number => (main && home.get(main.id) === island ? 0 : island.relations[0] ? 1 : 2);
  return [...new Set(home.values())].sort((a, b) => rank(a) - rank(b));
}

/** All of them, if they can be drawn. Else the one with the chosen component, or the first, if that can be. */
export function drawable(islands: Island[], chosen: string | undefined): Island[] {
  const fits = (some: Island[]): boolean =>
    some.reduce((sum, { components, relations }) => sum + components.length + relations.length, 0) <= MAX_DRAWN;
  if (fits(islands)) return islands;
  const one = [islands.find(({ components }) => components.some(({ id }) => id === chosen)) ?? islands[0]];
  return fits(one) ? one : [];
}
