import type { VNode } from "preact";
import type { Document } from "../../../document/document.ts";
import { LOW_CONFIDENCE } from "../../../formats/sheets/study.ts";
import type { Choosing } from "../lighting.ts";
import { componentLook, componentName, relationLook, verbOf } from "../names.ts";

/** The chosen component's path in words, read from it up to the root, and the key to the lines. */
export function Caption({ doc, choosing: { lit, choose } }: { doc: Document; choosing: Choosing }): VNode {
  const hasReasons = doc.relations.some(({ to }) => to === lit?.chosen.id);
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
        {lit?.steps.length === 1 && (hasReasons ? "is where its argument ends." : "is linked to nothing.")}
      </p>
      <p class="key">
        <span>
          <Sample look="support" tip="M26 6 19 2v8z" /> Support
        </span>
        <span>
          <Sample look="attack" tip="M23.5 0H26v12h-2.5z" /> Attack
        </span>
        <span>
          <Sample look="support unsure" tip="M26 6 19 2v8z" /> Unsure: confidence below {LOW_CONFIDENCE.toFixed(2)}
        </span>
      </p>
    </div>
  );
}

function Sample({ look, tip }: { look: string; tip: string }): VNode {
  return (
    <svg class={`arrow ${look}`} width="27" height="12" aria-hidden="true">
      <path class="line" d="M1 6h23" />
      <path class="tip" d={tip} />
    </svg>
  );
}
