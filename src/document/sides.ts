// Who is on which side in an essay.

import { elementsByComponent } from "./component-elements.ts";
import { byPosition, type Component, type Document, type Element, type Relation, sureOf } from "./document.ts";
import { isClaim, isThesis } from "./labels.ts";

/** A component, with its part in the essay's argument. */
export interface Point {
  component: Component;
  /** The element that it stands for, if the essay has elements. */
  element?: Element;
  /** Its link towards the thesis. An annotated claim's `Stance` stands for one. */
  link?: Pick<Relation, "type" | "confidence" | "corrected">;
  parent?: Point;
  /** What supports or attacks it. */
  children: Point[];
  /** It is the other side's: an odd number of attacks lies between it and the thesis. */
  opposing: boolean;
}

/** Where the other side comes in. What supports it from there on is part of the same objection. */
export function isObjection({ opposing, parent }: Point): boolean {
  return opposing && !parent?.opposing;
}

/** The points in text order. */
export function pointsOf(document: Pick<Document, "components" | "relations" | "main" | "discourse">): Point[] {
  const { components, relations } = document;
  const parts = elementsByComponent(document);
  const points = components.toSorted(byPosition).map((component): Point => {
    const stance = component.type === "claim" && component.attributes?.Stance;
    const link = typeof stance === "string" ? { type: /^against$/i.test(stance) ? "attack" : "support" } : undefined;
    return { component, element: parts.get(component.id)?.[0], link, children: [], opposing: false };
  });
  const byId = new Map(points.map((point) => [point.component.id, point]));
  for (const link of relations.toSorted((a, b) => sureOf(b) - sureOf(a))) {
    const [point, parent] = [byId.get(link.from), byId.get(link.to)];
    if (!point || !parent) continue;
    if (!point.parent) Object.assign(point, { link, parent });
    parent.children.push(point);
  }
  const reached = new Set(points.filter(({ parent }) => !parent));
  for (const point of reached) {
    // A counterclaim is the other side's even where it has no thesis to attack.
    const turns = point.link ? point.link.type === "attack" : point.element?.type === "counterclaim";
    point.opposing = (point.parent?.opposing ?? false) !== turns;
    for (const child of point.children) if (child.parent === point) reached.add(child);
  }
  // A person may have made a thesis of what the model took for an objection. All in its tree then changes sides.
  let top = byId.get(document.main ?? "");
  if (top?.opposing) {
    while (top.parent) top = top.parent;
    const tree = new Set([top]);
    for (const point of tree) {
      point.opposing = !point.opposing;
      for (const child of point.children) if (child.parent === point) tree.add(child);
    }
  }
  return points;
}

/** An element, with whose view it gives. An opening and a conclusion have no component. */
export interface SidedElement extends Element {
  component?: Component;
  /** It gives the component its type. Only where a component covers several is there one that does not. */
  leads: boolean;
  opposing: boolean;
}

/** In text order. For an essay that has only a graph, they are read off that, and none is an opening or a conclusion. */
export function elementsOf(document: Document): SidedElement[] {
  const points = pointsOf(document);
  if (!document.discourse) {
    return points.map((point) => {
      const { component, opposing } = point;
      const { start, end, confidence, corrected } = component;
      const type = isThesis(component) ? "position" : typeImplied(point, elementTypeOf(component));
      return { start, end, type, confidence, corrected, component, leads: true, opposing };
    });
  }
  const parts = elementsByComponent(document);
  const owners = new Map(points.flatMap((point) => (parts.get(point.component.id) ?? []).map((one) => [one, point])));
  return document.discourse.toSorted(byPosition).map((element) => {
    const owner = owners.get(element);
    const opposing = element.type === "counterclaim" || (element.type === "evidence" && owner?.opposing === true);
    return { ...element, component: owner?.component, leads: owner?.element === element, opposing };
  });
}

/** The type of element that a point's link and side allow: `type` itself, if they allow that. */
export function typeImplied({ link, opposing }: Point, type: Element["type"]): Element["type"] {
  if (type === "position" && !opposing) return type;
  if (link?.type === "attack") return opposing ? "counterclaim" : "rebuttal";
  if (opposing) return type === "evidence" || type === "rebuttal" ? "evidence" : "counterclaim";
  return type === "counterclaim" ? "claim" : type;
}

/** By the component's own type, whatever its links. */
export function elementTypeOf(component: Component): Element["type"] {
  return isThesis(component) ? "position" : isClaim(component) ? "claim" : "evidence";
}
