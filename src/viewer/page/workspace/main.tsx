import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Summary } from "../../../present/summary.ts";
import type * as api from "../../../server/api.ts";
import { App } from "../app.tsx";
import { Correctable } from "../correct/correctable.tsx";
import { DeleteDocument } from "../correct/delete-document.tsx";
import { SaveFailures } from "../correct/drafts.tsx";
import { show } from "../show.ts";
import { useAnswer } from "../use-answer.ts";
import { ImportProgress, useImports } from "./imports.tsx";
import { Intake } from "./intake.tsx";
import { Place } from "./place.tsx";
import { ask, WORKSPACE } from "./server.ts";

/** It outlasts the visit, or a teacher's next essays would go to the model for abstracts. */
function useChosenModel(): [string | null, (name: string) => void] {
  const [chosen, setChosen] = useState(() => stored((storage) => storage.getItem("model")));
  const choose = (name: string): void => {
    setChosen(name);
    stored((storage) => storage.setItem("model", name));
  };
  return [chosen, choose];
}

/** A browser that blocks sites' data throws at any use of it. */
function stored<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function Served(): VNode {
  const [version, setVersion] = useState(0);
  const refresh = (): void => setVersion((old) => old + 1);
  const models = useAnswer(() => ask<api.Models>("GET", "models"), [version]).value;
  const [chosen, choose] = useChosenModel();
  const imports = useImports(refresh);
  useEffect(() => {
    // A file that is dropped where it is not taken would otherwise replace the page.
    const hold = (event: DragEvent): unknown => event.dataTransfer?.types.includes("Files") && event.preventDefault();
    addEventListener("dragover", hold);
    addEventListener("drop", hold);
    addEventListener("focus", refresh);
  }, []);
  const above = (
    <>
      <SaveFailures onSaved={refresh} />
      {models && (
        <Intake
          models={models.models}
          model={models.models.find(({ name }) => name === chosen)?.name ?? models.default}
          onModel={choose}
          onImport={imports.follow}
        />
      )}
      {imports.followed.map((job) => (
        <ImportProgress key={job.id} job={job} onDismiss={() => imports.dismiss(job.id)} />
      ))}
    </>
  );
  const below = <Place version={version} onChange={refresh} />;
  const deleter = (summary: Summary): VNode => <DeleteDocument inRow summary={summary} onDeleted={refresh} />;
  return <App collection={WORKSPACE} Open={Correctable} {...{ version, above, below, deleter }} />;
}

show(<Served />);
