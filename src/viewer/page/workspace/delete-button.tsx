import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../dialog.tsx";
import { IconButton } from "../icon.tsx";
import { Problem } from "../problem.tsx";
import { problemOf } from "../use-answer.ts";

interface DeleteProps {
  label: string;
  /** What will be lost. */
  warning: string;
  /** It shows an icon in place of its label. */
  compact?: boolean;
  onDelete(): Promise<void>;
}

/** A button that asks before it deletes for good. */
export function DeleteButton({ label, warning, compact, onDelete }: DeleteProps): VNode {
  const [asking, setAsking] = useState(false);
  const [problem, setProblem] = useState<string>();
  const close = (): void => setAsking(false);
  return (
    <>
      {compact ? (
        <IconButton icon="bin" label={`${label}…`} onClick={() => setAsking(true)} />
      ) : (
        <button type="button" class="danger" onClick={() => setAsking(true)}>
          {label}…
        </button>
      )}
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
