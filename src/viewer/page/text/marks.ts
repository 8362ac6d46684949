// What is marked in a text: an essay's elements, or else the components.
import type { Component, Document, Span } from "../../../document/document.ts";
import { elementsOf, type SidedElement } from "../../../document/sides.ts";
import { isDoubtful } from "../../../formats/sheets/study.ts";
import { ELEMENTS, OTHER_SIDE } from "../../../present/elements.ts";
import { essayOutlineOf, isUnsure, withNotes } from "../../../present/essay-wording.ts";
import { componentLooker, elementLook, type Look } from "../looks.ts";
import { componentNamer, verbOf } from "../names.ts";

export interface Mark extends Look {
  spans: Span[];
  name: string;
  /** On paper, where no graph stands beside it. */
  printed: string;
  /** Of the component. */
  id?: string;
  element?: SidedElement;
}

/** Where marks overlap, the later one gets the words. */
export function marksOf(doc: Document): Mark[] {
  return doc.discourse ? elementsOf(doc).map(elementMark) : componentMarks(doc);
}

/** `Evidence C5 (other side)` */
export function elementName({ type, component, opposing }: SidedElement, ...notes: (string | false)[]): string {
  return withNotes(`${ELEMENTS[type].name} ${component?.id ?? ""}`.trim(), opposing && OTHER_SIDE, ...notes);
}

function elementMark(element: SidedElement): Mark {
  const unsure = isUnsure(element) && "unsure";
  return {
    ...elementLook(element),
    spans: [element],
    name: elementName(element, unsure),
    printed: elementName({ ...element, component: undefined }, unsure),
    id: element.component?.id,
    element,
  };
}

/** Printed as `reason C3, supports C1`. The shortest come last. */
function componentMarks(doc: Document): Mark[] {
  const [nameOf, lookOf] = [componentNamer(doc), componentLooker(doc)];
  const shownName = (component: Component): string => nameOf(component, isDoubtful(component) && "unsure");
  const printedName = essayOutlineOf(doc)?.nameOf ?? shownName;
  const links = new Map<string, string>();
  for (const link of doc.relations) links.set(link.from, `${links.get(link.from) ?? ""}, ${verbOf(link)} ${link.to}`);
  return doc.components
    .toSorted((a, b) => b.text.length - a.text.length)
    .map((component) => ({
      ...lookOf(component),
      spans: component.fragments ?? [component],
      name: shownName(component),
      printed: printedName(component) + (links.get(component.id) ?? ""),
      id: component.id,
    }));
}
