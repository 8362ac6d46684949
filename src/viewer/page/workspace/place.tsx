import type { VNode } from "preact";
import type * as api from "../../../server/api.ts";
import { counted } from "../names.ts";
import { DeleteButton } from "./delete-button.tsx";
import { remove } from "./server.ts";

/** Where documents and corrections are stored, and the way to be rid of them. */
export function Place({ info, onChange }: { info: api.WorkspaceInfo; onChange(): void }): VNode {
  const { path, documents, corrected, counts } = info;
  return (
    <section class="place" aria-label="Workspace">
      <div class="row">
        <p class="note">
          Texts and corrections stay on the computer that runs argmine, in <code>{path}</code>
        </p>
        {documents + counts.failed > 0 && (
          <DeleteButton
            label="Delete everything"
            warning={`This deletes ${counted(documents, "document")}, ${corrected} with corrections, from ${path}. It cannot be undone. Your own files are not touched.`}
            onDelete={() => remove("workspace").then(onChange)}
          />
        )}
      </div>
    </section>
  );
}
