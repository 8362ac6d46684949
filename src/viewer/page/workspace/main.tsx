import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { App } from "../app.tsx";
import { Correctable } from "../correct/correctable.tsx";
import { show } from "../show.ts";
import { useAnswer } from "../use-answer.ts";
import { ImportProgress, useImports } from "./imports.tsx";
import { Intake } from "./intake.tsx";
import { Place } from "./place.tsx";
import { ask, WORKSPACE } from "./server.ts";

function Served(): VNode {
  const [version, setVersion] = useState(0);
  const refresh = (): void => setVersion((old) => old + 1);
  const models = useAnswer(() => ask<api.Models>("GET", "models"), [version]).value;
  const [model, setModel] = useState<string>();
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
      {models && (
        <Intake models={models.models} model={model ?? models.default} onModel={setModel} onImport={imports.follow} />
      )}
      {imports.followed.map((job) => (
        <ImportProgress key={job.id} job={job} onDismiss={() => imports.dismiss(job.id)} />
      ))}
    </>
  );
  const below = <Place version={version} onChange={refresh} />;
  return <App collection={WORKSPACE} Open={Correctable} {...{ version, above, below }} />;
}

show(<Served />);
