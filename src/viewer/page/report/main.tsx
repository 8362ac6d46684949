import type { VNode } from "preact";
import { App } from "../app.tsx";
import { counted } from "../names.ts";
import { Lines } from "../problem.tsx";
import { Absent, type OpenProps, Reader } from "../reader.tsx";
import { show } from "../show.ts";
import { useAnswer } from "../use-answer.ts";
import { reportCollection } from "./collection.ts";
import { FAILURES, ITEMS } from "./contents.ts";

function Open(props: OpenProps): VNode {
  const { value: doc, problem } = useAnswer(() => props.collection.document(props.id), []);
  return doc ? <Reader {...props} doc={doc} /> : <Absent {...props} problem={problem} />;
}

const [first] = ITEMS.keys();
show(
  <App
    collection={reportCollection(ITEMS, FAILURES)}
    Open={Open}
    only={ITEMS.size === 1 && FAILURES.length === 0 ? first : undefined}
    above={<Lines title={`${counted(FAILURES.length, "input")} could not be read or mined`} lines={FAILURES} />}
  />,
);
