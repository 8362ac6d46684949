import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../dialog.tsx";
import { Problem } from "../problem.tsx";
import { problemOf } from "../use-answer.ts";

interface DeleteProps {
  label: string;
  /** What will be lost. */
  warning: string;
  onDelete(): Promise<void>;
}

/** A button that asks before it deletes for good. */
export function DeleteButton({ label, warning, onDelete }: DeleteProps): VNode {
  const [asking, setAsking] = useState(false);
  const [problem, setProblem] = useState<string>();
  const close = (): void => setAsking(false);
  return (
    <>
      <button type="button" class="danger" onClick={() => setAsking(true)}>
        {label}…
      </button>
      {asking && (
        <Dialog title={`${label}?`} onClose={close}>
          <p>{warning}</p>
          <Problem>{problem}</Problem>
          <div class="row end">
            <button type="button" onClick={close}>
              Keep
            </button>
            <button
              type="button"
              class="danger"
              onClick={() => onDelete().then(close, (e) => setProblem(problemOf(e)))}
            >
              Delete for good
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
