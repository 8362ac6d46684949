import type { VNode } from "preact";
import type * as api from "../../../server/api.ts";
import { counted } from "../names.ts";
import { Lines } from "../problem.tsx";
import { useAnswer } from "../use-answer.ts";
import { DeleteButton } from "./delete-button.tsx";
import { ask, remove } from "./server.ts";

/** Where documents and corrections are stored, and the way to be rid of them. */
export function Place({ version, onChange }: { version: number; onChange(): void }): VNode | null {
  const { value } = useAnswer(() => ask<api.WorkspaceInfo>("GET", "workspace"), [version]);
  if (!value) return null;
  const { path, documents, corrected, damaged } = value;
  return (
    <section class="place" aria-label="Workspace">
      <div class="row">
        <p class="note">
          Texts and corrections stay on the computer that runs argmine, in <code>{path}</code>
        </p>
        {documents + damaged.length > 0 && (
          <DeleteButton
            label="Delete everything"
            warning={`This deletes ${counted(documents, "document")}, ${corrected} with corrections, from ${path}. It cannot be undone. Your own files are not touched.`}
            onDelete={() => remove("workspace").then(onChange)}
          />
        )}
      </div>
      <Lines title={`${counted(damaged.length, "stored file")} cannot be read`} lines={damaged} />
    </section>
  );
}
