import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Summary } from "../../../present/summary.ts";
import type * as api from "../../../server/api.ts";
import { App } from "../app.tsx";
import { Correctable } from "../correct/correctable.tsx";
import { DeleteDocument } from "../correct/delete-document.tsx";
import { SaveFailures } from "../correct/drafts.tsx";
import { Problem } from "../problem.tsx";
import { show } from "../show.ts";
import { useAnswer } from "../use-answer.ts";
import { Account } from "./account.tsx";
import { ImportProgress } from "./imports.tsx";
import { Intake } from "./intake.tsx";
import { Place } from "./place.tsx";
import { ask, WORKSPACE } from "./server.ts";
import { useImports } from "./use-imports.ts";

function Served(): VNode {
  const [version, setVersion] = useState(0);
  const refresh = (): void => setVersion((old) => old + 1);
  const models = useAnswer(() => ask<api.Models>("GET", "models"), [version]).value;
  const info = useAnswer(() => ask<api.WorkspaceInfo>("GET", "workspace"), [version]).value;
  const imports = useImports(version, refresh);
  const fileInput = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // A file that is dropped where it is not taken would otherwise replace the page.
    const hold = (event: DragEvent): unknown => event.dataTransfer?.types.includes("Files") && event.preventDefault();
    addEventListener("dragover", hold);
    addEventListener("drop", hold);
    addEventListener("focus", refresh);
    // What was done to a document may have changed the counts.
    addEventListener("hashchange", () => location.hash.includes("document=") || refresh());
  }, []);
  const above = (
    <>
      <SaveFailures onSaved={refresh} />
      {models && <Intake {...{ models, fileInput }} onImport={imports.follow} />}
      {imports.followed.map((job) => (
        <ImportProgress
          key={job.id}
          job={job}
          onResume={imports.follow}
          onChooseFiles={() => fileInput.current?.click()}
          onDismiss={() => imports.dismiss(job.id)}
        />
      ))}
      <Problem>
        {imports.isOutOfTouch
          ? "The upload’s progress is not known, as argmine does not answer. Once it runs again, you can go on."
          : undefined}
      </Problem>
      {info && <Account info={info} onChange={refresh} />}
    </>
  );
  const below = info && <Place info={info} onChange={refresh} />;
  const deleter = (summary: Summary): VNode => <DeleteDocument inRow summary={summary} onDeleted={refresh} />;
  return <App collection={WORKSPACE} Open={Correctable} {...{ version, above, below, deleter }} />;
}

show(<Served />);
