// A draft with unsaved edits outlasts its view, so that going back to the list loses nothing.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { counted } from "../names.ts";
import { linkTo } from "../route.ts";
import { Draft } from "./draft.ts";

const unsaved = new Map<string, Draft>();
const changes = new EventTarget();

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

function useChanges(): void {
  const [, setCount] = useState(0);
  useLayoutEffect(() => {
    const redraw = (): void => setCount((count) => count + 1);
    changes.addEventListener("change", redraw);
    return () => changes.removeEventListener("change", redraw);
  }, []);
}

function draftOf(id: string): Draft {
  const draft: Draft =
    unsaved.get(id) ??
    new Draft(id, () => {
      if (draft.unsaved.length > 0) unsaved.set(id, draft);
      else if (unsaved.get(id) === draft) unsaved.delete(id);
      changes.dispatchEvent(new Event("change"));
    });
  return draft;
}

export function useDraft(id: string): Draft {
  const draft = useMemo(() => draftOf(id), [id]);
  useChanges();
  useEffect(() => {
    const refresh = (): void => draft.refresh();
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [draft]);
  return draft;
}

/** For a document that has been deleted. */
export function discardDraft(id: string): void {
  unsaved.get(id)?.discard();
}

/** Why corrections were not saved, and the ways on. With `id`, it is shown away from the document and leads back. */
export function SaveFailure({ draft, id }: { draft: Draft; id?: string }): VNode | null {
  if (!draft.failure) return null;
  return (
    <div class="problem row">
      <p class="grow" role="alert">
        {id !== undefined && <a href={linkTo(id)}>{id}:</a>}{" "}
        <strong>{counted(draft.unsaved.length, "correction")} not saved.</strong> {draft.failure}
      </p>
      <button type="button" class="primary" onClick={() => draft.save()}>
        Try again
      </button>
      <button type="button" onClick={() => draft.discard()}>
        Discard
      </button>
    </div>
  );
}

/** Above the list, whose rows and downloads do not have these corrections. */
export function SaveFailures({ onSaved }: { onSaved(): void }): VNode {
  useChanges();
  const isWaiting = unsaved.size > 0;
  useEffect(() => () => void (isWaiting && onSaved()), [unsaved.size]);
  return (
    <>
      {Array.from(unsaved, ([id, draft]) => (
        <SaveFailure key={id} {...{ id, draft }} />
      ))}
    </>
  );
}
