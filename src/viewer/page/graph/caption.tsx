import type { VNode } from "preact";
import { type Document, isEssay } from "../../../document/document.ts";
import { isThesis } from "../../../document/labels.ts";
import type { Choosing, Lit } from "../lighting.ts";
import { componentLooker } from "../looks.ts";
import { componentNamer, readsAsEssay, relationLook, verbOf } from "../names.ts";

/** The chosen component's path in words, read from it up to the root. */
export function Caption({ doc, lit, choose }: Choosing & { doc: Document }): VNode {
  const [nameOf, lookOf] = [componentNamer(doc), componentLooker(doc)];
  return (
    <div class="caption">
      <p class="path" role="status">
        {lit ? (
          <span class="eyebrow">Reasoning path</span>
        ) : (
          `Choose a claim or ${doc.discourse ? "some evidence" : readsAsEssay(doc) ? "a reason" : "a premise"} to light up its reasoning path.`
        )}{" "}
        {lit?.steps.toReversed().map(({ component, relation }, index) => (
          <span key={component.id}>
            <button
              type="button"
              class={`step ${lookOf(component).classes}`}
              style={lookOf(component).style}
              onClick={() => choose(component.id)}
            >
              {nameOf(component)}
            </button>{" "}
            {relation && (
              <span class={relationLook(relation)}>{`${index > 0 ? "which " : ""}${verbOf(relation)} `}</span>
            )}
          </span>
        ))}
        {lit?.steps.length === 1 && standingOf(lit, doc)}
      </p>
    </div>
  );
}

/** Of a component that bears on no other. An essay's claims all lead to one statement of its thesis. */
function standingOf({ chosen, reasons }: Lit, doc: Document): string {
  if (reasons.size > 0) return "is the top of its argument.";
  const isRestated = isEssay(doc) && isThesis(chosen) && doc.components.filter(isThesis).length > 1;
  return isRestated ? "also states the thesis." : "is linked to nothing.";
}
