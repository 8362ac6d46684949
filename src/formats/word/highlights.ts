import { type Component, type Document, ELEMENT_TYPES, isEssay, type Span } from "../../document/document.ts";
import { isClaim } from "../../document/labels.ts";
import { hasStances, mainOf } from "../../document/main.ts";
import { elementsOf } from "../../document/sides.ts";
import { ELEMENTS, type ElementLook } from "../../present/elements.ts";

export interface Highlight extends Span {
  look: ElementLook;
}

/** Grey print tells it from the writer's own by the counterclaim that it follows. */
const THEIR_EVIDENCE: ElementLook = {
  ...ELEMENTS.counterclaim,
  name: "Their evidence",
  meaning: "the other side's reasons",
  underline: ELEMENTS.evidence.underline,
};

const IN_A_STUDY = {
  main: { ...ELEMENTS.position, name: "Main conclusion", meaning: "what it all leads to" },
  claim: { ...ELEMENTS.claim, meaning: "what the authors conclude" },
  premise: { ...ELEMENTS.evidence, meaning: "what they base it on" },
  other: { ...ELEMENTS.lead, name: "Other", meaning: "another part of the argument" },
};

/** In the order of a legend. */
export const LOOKS: ElementLook[] = [
  ...ELEMENT_TYPES.map((type) => ELEMENTS[type]),
  THEIR_EVIDENCE,
  ...Object.values(IN_A_STUDY),
];

/** An essay's elements, or else the document's components. */
export function highlightsOf(document: Document): Highlight[] {
  const { discourse, genre, components } = document;
  if (isEssay(document) || hasStances(document) || (discourse && genre !== "research")) {
    return elementsOf(document).map(({ start, end, type, opposing }) => ({
      start,
      end,
      look: opposing && type === "evidence" ? THEIR_EVIDENCE : ELEMENTS[type],
    }));
  }
  const main = mainOf(document);
  return components.flatMap((component) => {
    const look = component === main ? IN_A_STUDY.main : lookInStudy(component);
    return (component.fragments ?? [component]).map(({ start, end }) => ({ start, end, look }));
  });
}

function lookInStudy(component: Component): ElementLook {
  return isClaim(component) ? IN_A_STUDY.claim : component.type === "premise" ? IN_A_STUDY.premise : IN_A_STUDY.other;
}
