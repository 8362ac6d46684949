import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Sentence } from "../../../document/document.ts";
import { Icon } from "../icon.tsx";
import type { Choosing } from "../lighting.ts";
import { counted, labelName, shortened } from "../names.ts";
import { Problem } from "../problem.tsx";
import { Absent, type OpenProps, Reader } from "../reader.tsx";
import { LIST } from "../route.ts";
import { DeleteButton } from "../workspace/delete-button.tsx";
import { pathOf, remove } from "../workspace/server.ts";
import { Choice, optionsOf } from "./choice.tsx";
import { Editor } from "./editor.tsx";
import { useEntry } from "./use-entry.ts";

/** A document of the workspace, which a person may correct. */
export function Correctable(props: OpenProps): VNode {
  const { entry, news, problem, correct, undo } = useEntry(props.id);
  const [correcting, setCorrecting] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!correcting || event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
      event.preventDefault();
      undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [correcting]);
  if (!entry) return <Absent {...props} problem={problem} />;
  const { document: doc, labels, edits } = entry;

  const actions = (
    <button type="button" aria-pressed={correcting} onClick={() => setCorrecting(!correcting)}>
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
      <Problem>{problem}</Problem>
      <div class="row">
        <button type="button" aria-disabled={edits === 0} aria-keyshortcuts="Control+Z Meta+Z" onClick={undo}>
          <Icon name="undo" /> Undo
        </button>
        <p class="note grow" role="status">
          {edits > 0 ? `${news ?? ""} ${counted(edits, "correction")} kept.` : "Each correction is saved at once."}
        </p>
        <DeleteButton
          label="Delete this document"
          warning={`This deletes ${doc.id} and its ${counted(edits, "correction")} from the workspace. It cannot be undone.`}
          onDelete={() => remove(pathOf(doc.id)).then(() => location.replace(LIST))}
        />
      </div>
    </Editor>
  );
  const hasRoles = labels.roles.length > 0 && doc.feedback === undefined;
  return (
    <Reader {...props} {...{ doc, actions }} {...(correcting && { editor, margin: hasRoles ? margin : undefined })} />
  );
}
