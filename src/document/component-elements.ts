// Which of an essay's elements each component stands for. A component is widened to a statement that can be quoted, so
// it may be wider than its element, or cover several.
import { isComponent } from "./discourse.ts";
import { byPosition, type Component, type Document, type Element, type Span } from "./document.ts";
import { countBelow } from "./offsets.ts";

/** By component id, its elements. The first is the one that gives it its type. */
export function elementsByComponent(document: Pick<Document, "components" | "discourse">): Map<string, Element[]> {
  const components = document.components.toSorted(byPosition);
  const starts = components.map(({ start }) => start);
  const parts = new Map<string, Element[]>();
  for (const element of (document.discourse ?? []).filter(({ type }) => isComponent(type))) {
    const near = components.slice(Math.max(countBelow(starts, element.start) - 1, 0), countBelow(starts, element.end));
    const owner: Component | undefined = mostOverlapping(near, element);
    if (owner) parts.set(owner.id, [...(parts.get(owner.id) ?? []), element]);
  }
  for (const list of parts.values()) list.sort((a, b) => rankOf(a) - rankOf(b) || byPosition(a, b));
  return parts;
}

/** The one that shares most of its text with the span, if any shares some. */
export function mostOverlapping<Item extends Span>(items: readonly Item[], span: Span): Item | undefined {
  const shared = ({ start, end }: Span): number => Math.min(end, span.end) - Math.max(start, span.start);
  return items
    .filter((item) => shared(item) > 0)
    .sort((a, b) => shared(b) - shared(a))
    .at(0);
}

function rankOf({ type }: Element): number {
  return type === "position" ? 0 : type === "claim" || type === "counterclaim" ? 1 : 2;
}
