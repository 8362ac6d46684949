// What the editor works on: an essay's elements, or else the components.
import { type Document, ELEMENT_TYPES, type Span } from "../../../document/document.ts";
import type { Edit } from "../../../document/edit-schema.ts";
import { ELEMENTS, type ElementType } from "../../../present/elements.ts";
import type { Labels } from "../../../server/api.ts";
import type { Choosing } from "../lighting.ts";
import { componentNamer, readsAsEssay, typeName } from "../names.ts";
import { elementName } from "../text/marks.ts";
import { optionsOf } from "./choice.tsx";

/** The one that is chosen, with the edits that can be made of it. */
export interface Chosen extends Span {
  type: string;
  name: string;
  /** For its Delete button. */
  shortName: string;
  retype(type: string): Edit;
  resize(span: Span): Edit;
  remove: Edit;
}

export interface Subject {
  noun: "element" | "component";
  firstType: string;
  /** Each a type and its name. */
  types(present: string): [string, string][];
  add(span: Span, type: string): Edit;
  chosen?: Chosen;
}

export function subjectOf(doc: Document, labels: Labels, choosing: Choosing): Subject {
  return doc.discourse ? elementSubject(choosing) : componentSubject(doc, labels, choosing);
}

function elementSubject({ element }: Choosing): Subject {
  return {
    noun: "element",
    firstType: "evidence",
    types: () => ELEMENT_TYPES.map((type) => [type, ELEMENTS[type].name]),
    add: (span, type) => ({ kind: "add-element", ...span, type: type as ElementType }),
    chosen: element && {
      ...element,
      name: elementName(element),
      shortName: ELEMENTS[element.type].name.toLowerCase(),
      retype: (type) => ({ kind: "retype-element", at: element.start, type: type as ElementType }),
      resize: (span) => ({ kind: "resize-element", at: element.start, ...span }),
      remove: { kind: "delete-element", at: element.start },
    },
  };
}

function componentSubject(doc: Document, labels: Labels, { lit }: Choosing): Subject {
  const component = lit?.chosen;
  return {
    noun: "component",
    firstType: labels.types.includes("premise") ? "premise" : labels.types[0],
    types: (present) => optionsOf(labels.types, present, (type) => typeName(type, readsAsEssay(doc))),
    add: (span, type) => ({ kind: "add-component", ...span, type }),
    chosen: component && {
      ...component,
      name: componentNamer(doc)(component),
      shortName: component.id,
      retype: (type) => ({ kind: "retype-component", id: component.id, type }),
      resize: (span) => ({ kind: "resize-component", id: component.id, ...span }),
      remove: { kind: "delete-component", id: component.id },
    },
  };
}
