import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isEssay, type Sentence } from "../../../document/document.ts";
import type { Entry } from "../../../server/api.ts";
import { Icon } from "../icon.tsx";
import type { Choosing } from "../lighting.ts";
import { counted, labelName, shortened } from "../names.ts";
import { Problem } from "../problem.tsx";
import { Absent, type OpenProps, Reader } from "../reader.tsx";
import { linkToList } from "../route.ts";
import { GenreControl } from "../workspace/genre-control.tsx";
import { Choice, optionsOf } from "./choice.tsx";
import { DeleteDocument } from "./delete-document.tsx";
import type { Correct, Draft } from "./draft.ts";
import { SaveFailure, useDraft } from "./drafts.tsx";
import { Editor } from "./editor.tsx";

/** A document of the workspace, which a person may correct. */
export function Correctable(props: OpenProps): VNode {
  const draft = useDraft(props.id);
  const { entry, document: doc } = draft;
  const [wanted, setWanted] = useState(draft.unsaved.length > 0);
  // What could not be saved must not be put out of sight.
  const correcting = wanted || draft.failure !== undefined;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!correcting || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) draft.redo();
      else draft.undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [correcting]);
  if (!entry || !doc) return <Absent {...props} problem={draft.problem} />;
  const { labels } = entry;
  const correct: Correct = (edit) => draft.correct(edit);

  const actions = (
    <button type="button" aria-pressed={correcting} onClick={() => setWanted(!correcting)}>
      <Icon name="pencil" />
      <span class="word">Correct</span>
    </button>
  );
  const margin = (sentence: Sentence): VNode => (
    <Choice
      label={`Role of “${shortened(doc.text.slice(sentence.start, sentence.end), 40)}”`}
      value={sentence.role ?? ""}
      options={optionsOf(labels.roles, sentence.role ?? "", (role) => labelName(role || "no role"))}
      onChoose={(role) => correct({ kind: "set-role", sentence: doc.sentences.indexOf(sentence), role })}
    />
  );
  const editor = (choosing: Choosing): VNode => (
    <Editor {...{ doc, labels, choosing, correct }}>
      <Foot {...{ draft, entry }} />
    </Editor>
  );
  const genreControl = doc.text !== "" && (
    <GenreControl entry={entry} isUnsaved={draft.unsaved.length > 0} onChanged={(changed) => draft.replace(changed)} />
  );
  const hasRoles = labels.roles.length > 0 && !isEssay(doc);
  return (
    <Reader
      {...props}
      {...{ doc, actions, genreControl }}
      {...(correcting && { editor, margin: hasRoles ? margin : undefined })}
    />
  );
}

/** What has become of the corrections, and the ways back. */
function Foot({ draft, entry: { edits, corrections, undone, summary } }: { draft: Draft; entry: Entry }): VNode {
  const { unsaved, failure, problem, news = "" } = draft;
  const kept =
    corrections + undone > 0 ? `${counted(corrections, "correction")} kept.` : "Each correction is saved at once.";
  return (
    <>
      <Problem>{problem}</Problem>
      <SaveFailure draft={draft} />
      <div class="row">
        <button
          type="button"
          aria-disabled={edits + unsaved.length === 0}
          aria-keyshortcuts="Control+Z Meta+Z"
          onClick={() => draft.undo()}
        >
          <Icon name="undo" /> <span class="word">Undo</span>
        </button>
        <button
          type="button"
          aria-disabled={undone === 0 || unsaved.length > 0}
          aria-keyshortcuts="Control+Shift+Z Meta+Shift+Z Control+Y"
          onClick={() => draft.redo()}
        >
          <Icon name="redo" /> <span class="word">Redo</span>
        </button>
        <p class="note grow" role="status">
          {failure ? "" : unsaved.length > 0 ? "Saving…" : `${news} ${kept}`}
        </p>
        <DeleteDocument summary={summary} onDeleted={() => location.replace(linkToList())} />
      </div>
    </>
  );
}
