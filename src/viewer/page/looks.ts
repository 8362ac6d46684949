// How a component or an element is coloured.
import type { Component, Document } from "../../document/document.ts";
import { elementsOf, type SidedElement } from "../../document/sides.ts";
import { ELEMENTS } from "../../present/elements.ts";
import { componentLook, readsAsEssay } from "./names.ts";

export interface Look {
  /** The style sheet's classes. */
  classes: string;
  style?: Record<string, string>;
}

/** The other side's evidence has the counterclaim's colour, and the underline of evidence. */
export function elementLook({ type, opposing }: Pick<SidedElement, "type" | "opposing">): Required<Look> {
  const { colour, tint } = ELEMENTS[opposing ? "counterclaim" : type];
  const { underline } = ELEMENTS[type];
  return {
    classes: underline === "none" ? "element" : "element underlined",
    style: { "--colour": `#${colour}`, "--wash": `#${tint}`, "--underline": underline },
  };
}

/** In an essay, a component looks like its element. */
export function componentLooker(doc: Document): (component: Component) => Look {
  const elements = readsAsEssay(doc) ? elementsOf(doc).filter(({ leads }) => leads) : [];
  const looks = new Map(elements.map((element) => [element.component, elementLook(element)]));
  return (component) => {
    const { classes = "", style } = looks.get(component) ?? {};
    return { classes: `${componentLook(component)} ${classes}`.trim(), style };
  };
}
