import type { VNode } from "preact";
import { type Document, ELEMENT_TYPES } from "../../../document/document.ts";
import { elementsOf } from "../../../document/sides.ts";
import { ELEMENTS, type ElementType, OTHER_SIDE } from "../../../present/elements.ts";
import { elementLook } from "../looks.ts";
import { readsAsEssay } from "../names.ts";

/** The parts of an essay that has only a graph, by the names that they have there. */
const GRAPH_NAMES: Partial<Record<ElementType, string>> = {
  position: "Thesis",
  claim: "Claim",
  counterclaim: "Objection",
  rebuttal: "Reply",
  evidence: "Reason",
};

/** What an essay's colours and underlines stand for. */
export function Legend({ doc }: { doc: Document }): VNode | null {
  const elements = readsAsEssay(doc) ? elementsOf(doc) : [];
  if (elements.length === 0) return null;
  const entries = ELEMENT_TYPES.flatMap((type) => {
    const name = doc.discourse ? ELEMENTS[type].name : GRAPH_NAMES[type];
    if (!name) return [];
    const entry = { type, name, meaning: ELEMENTS[type].meaning, opposing: false };
    const isForBoth = type === "evidence" && elements.some((one) => one.type === type && one.opposing);
    const theirs = { type, name: `${name} (${OTHER_SIDE})`, meaning: "not the writer's own reasons", opposing: true };
    return isForBoth ? [entry, theirs] : [entry];
  });
  return (
    <ul class="element-legend" aria-label="Legend">
      {entries.map((entry) => {
        const { classes, style } = elementLook(entry);
        return (
          <li key={entry.name}>
            <span class={`sample ${classes}`} style={style}>
              {entry.name}
            </span>{" "}
            {entry.meaning}
          </li>
        );
      })}
    </ul>
  );
}
