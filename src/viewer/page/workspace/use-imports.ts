import { useEffect, useRef, useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { ask } from "./server.ts";

const POLL_MS = 400;
/** A list of thousands is not worth fetching at every poll. */
const POLLS_PER_REFRESH = 8;

interface Following {
  followed: api.Import[];
  /** One was under way when the server last answered, and it answers no more. */
  isOutOfTouch: boolean;
  follow(job: api.Import): void;
  dismiss(id: string): void;
}

export function isUnderWay({ state }: api.Import): boolean {
  return state === "waiting" || state === "running";
}

function isUnfinished(job: api.Import): boolean {
  return isUnderWay(job) || job.state === "interrupted";
}

/** The imports that this page started or found unfinished, so that a reload loses none. `version` has it look again. */
export function useImports(version: number, onChange: () => void): Following {
  const [followed, setFollowed] = useState<api.Import[]>([]);
  const [isAnswered, setAnswered] = useState(true);
  const counts = useRef({ polls: 0, asked: 0 }).current;
  async function poll(): Promise<void> {
    const asked = ++counts.asked;
    const answer = await ask<{ imports: api.Import[] }>("GET", "imports").catch(() => undefined);
    if (asked !== counts.asked) return;
    setAnswered(answer !== undefined);
    setFollowed(
      (old) => answer?.imports.filter((job) => isUnfinished(job) || old.some(({ id }) => id === job.id)) ?? [...old],
    );
  }
  const underWay = followed.filter(isUnderWay).length;
  useEffect(() => void poll(), [version]);
  useEffect(() => {
    if (underWay === 0) return undefined;
    if (++counts.polls % POLLS_PER_REFRESH === 0) onChange();
    const timer = setTimeout(poll, POLL_MS);
    return () => clearTimeout(timer);
  }, [followed]);
  useEffect(() => {
    if (followed.length > 0) onChange();
  }, [underWay, followed.length]);
  /** An answer that is on its way does not know of this change. */
  const change = (changed: (old: api.Import[]) => api.Import[]): void => {
    counts.asked++;
    setFollowed(changed);
  };
  return {
    followed,
    isOutOfTouch: underWay > 0 && !isAnswered,
    // A new upload often answers an old one's warning.
    follow: (job) => change((old) => [...old.filter((one) => one.id !== job.id && isUnfinished(one)), job]),
    dismiss: (id) => change((old) => old.filter((job) => job.id !== id)),
  };
}
