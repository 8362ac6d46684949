import type { VNode } from "preact";
import type { Summary } from "../../../present/summary.ts";
import { DeleteButton } from "../workspace/delete-button.tsx";
import { pathOf, remove } from "../workspace/server.ts";
import { discardDraft } from "./drafts.tsx";

interface DeleteProps {
  summary: Pick<Summary, "id" | "title" | "corrected">;
  /** It stands in a row of the list. */
  inRow?: boolean;
  onDeleted(): void;
}

export function DeleteDocument({ summary: { id, title = id, corrected }, inRow, onDeleted }: DeleteProps): VNode {
  return (
    <DeleteButton
      label={inRow ? `Delete ${id}` : "Delete this document"}
      compact={inRow}
      warning={`This deletes “${title}”${corrected ? " and its corrections" : ""} from the workspace. It cannot be undone. Your own files are not touched.`}
      onDelete={async () => {
        await remove(pathOf(id));
        discardDraft(id);
        onDeleted();
      }}
    />
  );
}
