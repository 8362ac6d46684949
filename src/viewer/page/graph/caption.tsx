import type { VNode } from "preact";
import type { Choosing } from "../lighting.ts";
import { componentLook, componentName, relationLook, verbOf } from "../names.ts";

/** The chosen component's path in words, read from it up to the root. */
export function Caption({ lit, choose }: Choosing): VNode {
  return (
    <div class="caption">
      <p class="path" role="status">
        {lit ? (
          <span class="eyebrow">Reasoning path</span>
        ) : (
          "Choose a claim or a premise to light up its reasoning path."
        )}{" "}
        {lit?.steps.toReversed().map(({ component, relation }, index) => (
          <span key={component.id}>
            <button type="button" class={`step ${componentLook(component)}`} onClick={() => choose(component.id)}>
              {componentName(component)}
            </button>{" "}
            {relation && (
              <span class={relationLook(relation)}>{`${index > 0 ? "which " : ""}${verbOf(relation)} `}</span>
            )}
          </span>
        ))}
        {lit?.steps.length === 1 && (lit.reasons.size > 0 ? "is the top of its argument." : "is linked to nothing.")}
      </p>
    </div>
  );
}
