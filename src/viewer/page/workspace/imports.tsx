import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { inPageWords } from "../advice.ts";
import { IconButton } from "../icon.tsx";
import { counted } from "../names.ts";
import { Lines, Problem } from "../problem.tsx";
import { linkTo } from "../route.ts";
import { problemOf } from "../use-answer.ts";
import { ask, remove } from "./server.ts";
import { isUnderWay } from "./use-imports.ts";

interface ImportProps {
  job: api.Import;
  onResume(job: api.Import): void;
  onChooseFiles(): void;
  onDismiss(): void;
}

/** What failed is not told here but with the counts, where it stays. */
export function ImportProgress(props: ImportProps): VNode {
  const { job, onDismiss } = props;
  const { id, first, done, total, warnings } = job;
  if (job.state === "interrupted") return <Interrupted {...props} />;
  return (
    <div class="import">
      <div class="row">
        <p role="status">{stateOf(job)}</p>
        {isUnderWay(job) ? (
          <>
            <progress aria-label="Mining" {...(total ? { value: done, max: total } : {})} />
            {/* If it has ended meanwhile, the next poll says so. */}
            <button type="button" onClick={() => remove(`imports/${id}`).catch(() => {})}>
              Stop
            </button>
          </>
        ) : (
          <>
            {first !== undefined && <a href={linkTo(first)}>{done === 1 ? "Open it" : "Open the first"}</a>}
            <IconButton icon="close" label="Dismiss" onClick={onDismiss} />
          </>
        )}
      </div>
      <Lines title={counted(warnings.length, "warning")} lines={warnings.map(inPageWords)} />
    </div>
  );
}

function Interrupted({ job, onResume, onChooseFiles, onDismiss }: ImportProps): VNode {
  const { id, files, missing, unread, failures } = job;
  const [problem, setProblem] = useState<string>();
  const fail = (error: unknown): void => setProblem(problemOf(error));
  return (
    <div class="caution interrupted" role="alert">
      <strong>An upload was interrupted.</strong>
      {[...failures, ...unread].map((line) => (
        <p key={line}>{line}</p>
      ))}
      <div class="row">
        {files > missing && (
          <button
            type="button"
            class="primary"
            onClick={() => ask<api.Import>("POST", `imports/${id}/resume`).then(onResume, fail)}
          >
            Go on
          </button>
        )}
        {missing > 0 && (
          <button type="button" onClick={onChooseFiles}>
            Add the missing files
          </button>
        )}
        <button type="button" onClick={() => remove(`imports/${id}`).then(onDismiss, fail)}>
          Leave the rest out
        </button>
      </div>
      <Problem>{problem}</Problem>
    </div>
  );
}

function stateOf({ state, files, done, total, known, kept, taken, offered }: api.Import): string {
  const from = `from ${counted(files, "file")}`;
  const share = total === undefined ? `${done}` : `${done} of ${total}`;
  if (state === "waiting") return `Waiting to read ${counted(files, "file")}…`;
  if (state === "running") return `Mined ${share} ${from}…`;
  return [
    state === "done" ? `Done: ${counted(done, "document")} ${from}.` : `Stopped after ${share} ${from}.`,
    known > 0 && `${known} ${known === 1 ? "was" : "were"} here already.`,
    kept > 0 && `Corrections were kept in ${counted(kept, "document")}, not mined again.`,
    taken > 0 && `${counted(taken, "corrected document")} ${taken === 1 ? "was" : "were"} taken.`,
    offered > 0 && `${counted(offered, "document")} had other corrections here.`,
  ]
    .filter(Boolean)
    .join(" ");
}
