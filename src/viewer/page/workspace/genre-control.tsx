import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { GENRES, type Genre, isEssay } from "../../../document/document.ts";
import type * as api from "../../../server/api.ts";
import { Dialog } from "../dialog.tsx";
import { counted, GENRE_NAMES } from "../names.ts";
import { Problem } from "../problem.tsx";
import { problemOf } from "../use-answer.ts";
import { ask, pathOf } from "./server.ts";

interface GenreProps {
  entry: api.Entry;
  /** Some corrections have yet to reach the server, which could not ask about them. */
  isUnsaved: boolean;
  onChanged(entry: api.Entry): void;
}

/** Shows a document's genre, and changes it in one step unless that would lose corrections. */
export function GenreControl({ entry, isUnsaved, onChanged }: GenreProps): VNode {
  const { document: doc, revision } = entry;
  const [state, setState] = useState<{ asking?: Genre; mining?: Genre; problem?: string }>({});
  const { asking, mining, problem } = state;
  const present = isEssay(doc) ? "essay" : doc.genre;

  function change(genre: Genre, corrections?: api.GenreRequest["corrections"]): void {
    setState({ mining: genre });
    ask<api.Entry>("POST", `${pathOf(doc.id)}/genre`, { revision, genre, corrections } satisfies api.GenreRequest).then(
      (changed) => {
        setState({});
        onChanged(changed);
      },
      (error) => setState({ problem: problemOf(error) }),
    );
  }

  function choose(genre: Genre): void {
    if (mining) setState({ mining });
    else if (isUnsaved) setState({ problem: "Some corrections are not saved yet. Save or discard them first." });
    else if (doc.corrected) setState({ asking: genre });
    else change(genre);
  }

  return (
    <div class="genre">
      <label class="row">
        Genre
        <select
          value={asking ?? mining ?? present ?? ""}
          onChange={({ currentTarget }) => choose(currentTarget.value as Genre)}
        >
          {!present && (
            <option value="" disabled>
              Not set
            </option>
          )}
          {GENRES.map((genre) => (
            <option key={genre} value={genre}>
              {GENRE_NAMES[genre].one}
            </option>
          ))}
        </select>
      </label>
      <p role="status">{mining && "Mining again…"}</p>
      <Problem>{problem}</Problem>
      {asking && (
        <Dialog
          title={`Change the genre to “${GENRE_NAMES[asking].one}”?`}
          onClose={() => setState(({ mining }) => ({ mining }))}
        >
          <p>{`This document has ${counted(entry.corrections, "correction")}. Mining it again replaces the whole graph, and cannot be undone.`}</p>
          <div class="row end">
            <button type="button" onClick={() => change(asking, "keep")}>
              Keep the corrected graph
            </button>
            <button type="button" class="danger" onClick={() => change(asking, "discard")}>
              Mine again, without the corrections
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
