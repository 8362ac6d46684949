import type { VNode } from "preact";
import { LOW_CONFIDENCE } from "../../../formats/sheets/study.ts";

export function Key(): VNode {
  return (
    <p class="key">
      <span>
        <Sample look="support" tip="M26 6 19 2v8z" /> Support
      </span>
      <span>
        <Sample look="attack" tip="M23.5 0H26v12h-2.5z" /> Attack
      </span>
      <span>
        <Sample look="support unsure" tip="M26 6 19 2v8z" /> Unsure, below {LOW_CONFIDENCE.toFixed(2)}
      </span>
      <span class="touch">Two fingers move and zoom</span>
    </p>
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
