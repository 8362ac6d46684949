// The links of a corrected essay: a person's own, and for the rest those that follow from the elements.
import { elementsByComponent } from "./component-elements.ts";
import { graphOfElements, isComponent } from "./discourse.ts";
import type { Document, Element, Relation } from "./document.ts";
import { AcyclicGraph } from "./graph.ts";
import { pointsOf } from "./sides.ts";

/** The ids of the components whose link by rule a person has deleted, or replaced by one of their own. */
export function linkChoicesOf(document: Document): Set<string> {
  const ruled = new Set(document.relations.flatMap(({ from, corrected }) => (corrected ? [] : from)));
  return new Set(linksByRule(document).flatMap(({ from }) => (ruled.has(from) ? [] : from)));
}

/** A person's links come first. Each other is made anew, unless a person chose otherwise or it would close a cycle. */
export function relinked(document: Document, choices: Set<string>): Document {
  const keyOf = ({ from, to }: Relation): string => JSON.stringify([from, to]);
  const own = document.relations.filter(({ corrected }) => corrected);
  const present = new Map(document.relations.map((link) => [keyOf(link), link]));
  const graph = new AcyclicGraph<string>();
  for (const { from, to } of own) graph.tryLink(from, to);
  const ruled = linksByRule(document).flatMap((link) => {
    const same = present.get(keyOf(link));
    if (same?.corrected || choices.has(link.from) || !graph.tryLink(link.from, link.to)) return [];
    return same?.type === link.type ? same : link;
  });
  return { ...document, relations: [...own, ...ruled] };
}

/** An element has a new type, so a person's links from it turn to match that. One that cannot match is dropped. */
export function withFittingLinks(document: Document, id: string, type: Element["type"]): Document {
  const others = document.relations.filter(({ from }) => from !== id);
  const opposing = new Set(
    pointsOf(relinked({ ...document, relations: others }, new Set([id]))).flatMap((point) =>
      point.opposing ? point.component.id : [],
    ),
  );
  const turned = document.relations.flatMap(({ label: _label, ...link }) => {
    if (link.from !== id || !link.corrected) return [];
    const crosses = type !== "evidence" && opposing.has(link.to) !== (type === "counterclaim");
    return crosses && type !== "counterclaim" && type !== "rebuttal"
      ? []
      : { ...link, type: crosses ? "attack" : "support" };
  });
  return { ...document, relations: [...others, ...turned] };
}

/** A component points where its leading element does or, if that is within itself, where that other element does. */
function linksByRule(document: Document): Relation[] {
  const parts = elementsByComponent(document);
  const thesis = parts.get(document.main ?? "")?.[0];
  const elements = (document.discourse ?? []).filter(({ type }) => isComponent(type));
  // The rule takes the surest position for the thesis, but here `main` has settled that.
  const discourse = elements.map((one) =>
    thesis && one.type === "position" && one !== thesis ? { ...one, confidence: 0 } : one,
  );
  const { components, relations } = graphOfElements({ ...document, discourse });
  const byId = new Map(components.map(({ id }, index) => [id, elements[index]]));
  const links = new Map(relations.map((link) => [byId.get(link.from), link]));
  const owners = new Map<Element | undefined, string>(
    [...parts].flatMap(([id, own]) => own.map((element) => [element, id] as const)),
  );
  return [...parts].flatMap(([from, [head]]) => {
    let link = links.get(head);
    while (link && owners.get(byId.get(link.to)) === from) link = links.get(byId.get(link.to));
    const to = link && owners.get(byId.get(link.to));
    if (!link || !to) return [];
    const { type, confidence } = link;
    return { from, to, type, ...(confidence !== undefined && { confidence: Math.round(confidence * 1000) / 1000 }) };
  });
}
