import type { Document, Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { structureIn } from "../text/structure.ts";

/** How one annotated component stands in its graph. */
export interface Standing {
  type: string;
  /** How many components it points at. */
  parents: number;
  pointedAt: boolean;
  /** Whether it points at a component in another paragraph. */
  leaves: boolean;
}

/** What a method can learn of a corpus by counting: whether most texts have several paragraphs, and each component's standing. */
export function countsOf(documents: readonly Document[]): { paragraphs: boolean; components: Standing[] } {
  const starts = documents.map((document) => structureIn(document).paragraphs.map(({ start }) => start));
  return {
    paragraphs: 2 * starts.filter(({ length }) => length > 1).length > documents.length,
    components: documents.flatMap((document, index) => standings(document, starts[index])),
  };
}

function standings({ components, relations }: Document, starts: readonly number[]): Standing[] {
  const paragraphOf = ({ start }: Span): number => countBelow(starts, start + 1);
  const byId = new Map(components.map((one) => [one.id, { ...one, parents: new Set<Span>(), pointedAt: false }]));
  for (const { from, to } of relations) {
    const target = byId.get(to);
    if (!target) continue;
    byId.get(from)?.parents.add(target);
    target.pointedAt = true;
  }
  return [...byId.values()].map(({ type, parents, pointedAt, ...span }) => {
    const leaves = [...parents].some((parent) => paragraphOf(parent) !== paragraphOf(span));
    return { type, parents: parents.size, pointedAt, leaves };
  });
}
