import { type Component, type Document, ELEMENT_TYPES, isEssay, type Span } from "../../document/document.ts";
import { isClaim, isThesis } from "../../document/labels.ts";
import { hasStances, mainOf } from "../../document/main.ts";
import { ELEMENTS, type ElementLook } from "../../present/elements.ts";
import { isObjection, type Point, pointsOf } from "../../review/essay.ts";

export interface Highlight extends Span {
  look: ElementLook;
}

const IN_A_STUDY = {
  main: { ...ELEMENTS.position, name: "Main conclusion", meaning: "what it all leads to" },
  claim: { ...ELEMENTS.claim, meaning: "what the authors conclude" },
  premise: { ...ELEMENTS.evidence, meaning: "what they base it on" },
  other: { ...ELEMENTS.lead, name: "Other", meaning: "another part of the argument" },
};

/** In the order of a legend. */
export const LOOKS: ElementLook[] = [...ELEMENT_TYPES.map((type) => ELEMENTS[type]), ...Object.values(IN_A_STUDY)];

/** An essay's elements, or else the document's components. */
export function highlightsOf(document: Document): Highlight[] {
  const { discourse, components } = document;
  const isStudy = !isEssay(document) && !hasStances(document);
  if (discourse && document.genre !== "research")
    return discourse.map(({ start, end, type }) => ({ start, end, look: ELEMENTS[type] }));
  if (!isStudy) return pointsOf(document).flatMap((point) => piecesOf(point.component, lookInEssay(point)));
  const main = mainOf(document);
  return components.flatMap((one) => piecesOf(one, one === main ? IN_A_STUDY.main : lookInStudy(one)));
}

function piecesOf(component: Component, look: ElementLook): Highlight[] {
  return (component.fragments ?? [component]).map(({ start, end }) => ({ start, end, look }));
}

function lookInEssay(point: Point): ElementLook {
  const { component, link } = point;
  if (isThesis(component)) return ELEMENTS.position;
  if (link?.type === "attack") return isObjection(point) ? ELEMENTS.counterclaim : ELEMENTS.rebuttal;
  return isClaim(component) ? ELEMENTS.claim : ELEMENTS.evidence;
}

function lookInStudy(component: Component): ElementLook {
  return isClaim(component) ? IN_A_STUDY.claim : component.type === "premise" ? IN_A_STUDY.premise : IN_A_STUDY.other;
}
