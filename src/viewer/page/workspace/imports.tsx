import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { inPageWords } from "../advice.ts";
import { IconButton } from "../icon.tsx";
import { counted } from "../names.ts";
import { Lines } from "../problem.tsx";
import { linkTo } from "../route.ts";
import { ask, remove } from "./server.ts";

const POLL_MS = 400;
/** A list of thousands is not worth fetching at every poll. */
const POLLS_PER_REFRESH = 8;

interface Following {
  followed: api.Import[];
  follow(job: api.Import): void;
  dismiss(id: string): void;
}

function isUnderWay({ state }: api.Import): boolean {
  return state === "waiting" || state === "running";
}

/** The imports that this page started or found under way, so that a reload loses none. */
export function useImports(onChange: () => void): Following {
  const [followed, setFollowed] = useState<api.Import[]>([]);
  const polls = useRef(0);
  const poll = async (): Promise<void> => {
    const answer = await ask<{ imports: api.Import[] }>("GET", "imports").catch(() => undefined);
    const imports = answer?.imports;
    setFollowed((old) => imports?.filter((job) => isUnderWay(job) || old.some(({ id }) => id === job.id)) ?? [...old]);
  };
  const underWay = followed.filter(isUnderWay).length;
  useEffect(() => void poll(), []);
  useEffect(() => {
    if (underWay === 0) return undefined;
    if (++polls.current % POLLS_PER_REFRESH === 0) onChange();
    const timer = setTimeout(poll, POLL_MS);
    return () => clearTimeout(timer);
  }, [followed]);
  useEffect(() => {
    if (followed.length > 0) onChange();
  }, [underWay, followed.length]);
  return {
    followed,
    // A new upload often answers an old one's warning. What failed stays until it is dismissed.
    follow: (job) =>
      setFollowed((old) => [
        ...old.filter((one) => one.id !== job.id && (isUnderWay(one) || one.failures.length > 0)),
        job,
      ]),
    dismiss: (id) => setFollowed((old) => old.filter((job) => job.id !== id)),
  };
}

export function ImportProgress({ job, onDismiss }: { job: api.Import; onDismiss(): void }): VNode {
  const { id, first, done, total, failures, warnings } = job;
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
      <Lines
        title={`${counted(failures.length, "input")} could not be read or mined`}
        lines={failures.map(inPageWords)}
      />
      <Lines title={counted(warnings.length, "warning")} lines={warnings.map(inPageWords)} />
    </div>
  );
}

function stateOf({ state, files, done, total, kept }: api.Import): string {
  const from = `from ${counted(files, "file")}`;
  if (state === "waiting") return `Waiting to read ${counted(files, "file")}…`;
  if (state === "running") return `Mined ${done}${total === undefined ? "" : ` of ${total}`} ${from}…`;
  const corrections = kept > 0 ? ` Corrections were kept in ${counted(kept, "document")}, not mined again.` : "";
  return `${state === "done" ? "Done:" : "Stopped after"} ${counted(done, "document")} ${from}.${corrections}`;
}
