import { useEffect, useRef, useState } from "preact/hooks";
import type { Document } from "../../../document/document.ts";
import type { Edit } from "../../../document/edit-schema.ts";
import type { Entry } from "../../../server/api.ts";
import { problemOf } from "../use-answer.ts";
import { ask, pathOf, Refused } from "../workspace/server.ts";

/** A function is asked for its edit once the edits before it are saved. The result is the document, if it was saved. */
export type Correct = (edit: Edit | ((doc: Document) => Edit)) => Promise<Document | undefined>;

interface Stored {
  entry?: Entry;
  /** What became of the last step. */
  news?: string;
  problem?: string;
  correct: Correct;
  undo(): void;
}

const CHANGED = "This document was changed in another tab, so that step was not made. You now see it as it is.";

/** A document of the workspace. Steps go to the server one at a time, each with the revision that it was made on. */
export function useEntry(id: string): Stored {
  const [state, setState] = useState<Pick<Stored, "entry" | "news" | "problem">>({});
  const line = useRef({ entry: state.entry, last: Promise.resolve<unknown>(undefined), failures: 0 }).current;
  const fetched = (): Promise<Entry> => ask("GET", pathOf(id));

  function enqueue(news: string | undefined, step: (entry?: Entry) => Promise<Entry>): Promise<Document | undefined> {
    const { failures } = line;
    const result = line.last.then(async () => {
      // What waited behind a failed step was meant for a document that never came to be.
      if (failures !== line.failures) return undefined;
      try {
        line.entry = await step(line.entry);
        setState({ entry: line.entry, news });
        return line.entry.document;
      } catch (error) {
        line.failures++;
        const isStale = error instanceof Refused && error.status === 409;
        if (isStale) line.entry = await fetched().catch(() => line.entry);
        setState({ entry: line.entry, problem: isStale ? CHANGED : problemOf(error) });
        return undefined;
      }
    });
    line.last = result;
    return result;
  }

  useEffect(() => {
    const look = (): unknown =>
      enqueue(undefined, async (old) => {
        const entry = await fetched();
        return entry.revision === old?.revision ? old : entry;
      });
    look();
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, []);

  return {
    ...state,
    correct: (edit) =>
      enqueue("Saved.", (entry) =>
        ask("POST", `${pathOf(id)}/edits`, {
          revision: entry?.revision,
          edit: typeof edit === "function" ? entry && edit(entry.document) : edit,
        }),
      ),
    undo: () =>
      enqueue("Undone.", async (entry) =>
        entry?.edits === 0 ? entry : ask("POST", `${pathOf(id)}/undo`, { revision: entry?.revision }),
      ),
  };
}
