import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { inPageWords } from "../advice.ts";
import { counted } from "../names.ts";
import { Problem } from "../problem.tsx";
import { linkTo } from "../route.ts";
import { problemOf } from "../use-answer.ts";
import { Counts } from "./counts.tsx";
import { ask, pathOf, remove } from "./server.ts";

/** The workspace's counts and failures, and the documents that wait for a choice between two sets of corrections. */
export function Account({ info, onChange }: { info: api.WorkspaceInfo; onChange(): void }): VNode {
  const [problem, setProblem] = useState<string>();
  const attempt = (work: Promise<unknown>): Promise<void> =>
    work
      .then(() => undefined, problemOf)
      .then(setProblem)
      .then(onChange);
  const choose = ({ id, revision }: api.Choice, take: api.ChoiceRequest["take"]): Promise<void> =>
    attempt(ask("POST", `${pathOf(id)}/choice`, { revision, take } satisfies api.ChoiceRequest));
  return (
    <>
      {info.choices.map((choice) => (
        <div key={choice.id} class="caution choice">
          <p>
            <a href={linkTo(choice.id)}>{choice.title ?? choice.id}</a>
            {` has ${counted(choice.here, "correction")} here, and ${choice.uploaded} in the file that you added. They differ, and only one graph can stay.`}
          </p>
          <div class="row">
            <button type="button" onClick={() => choose(choice, "here")}>
              Keep the one here
            </button>
            <button type="button" onClick={() => choose(choice, "uploaded")}>
              Take the file’s
            </button>
          </div>
        </div>
      ))}
      <Counts counts={info.counts} failures={info.failures.map(inPageWords)}>
        <button type="button" onClick={() => attempt(remove("workspace/failures"))}>
          Forget the files that could not be read
        </button>
      </Counts>
      <Problem>{problem}</Problem>
    </>
  );
}
