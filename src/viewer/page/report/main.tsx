import type { VNode } from "preact";
import { Tally } from "../../../run/tally.ts";
import { App } from "../app.tsx";
import { Lines } from "../problem.tsx";
import { Absent, type OpenProps, Reader } from "../reader.tsx";
import { show } from "../show.ts";
import { useAnswer } from "../use-answer.ts";
import { Counts } from "../workspace/counts.tsx";
import { reportCollection } from "./collection.ts";
import { FAILURES, ITEMS, UNREAD } from "./contents.ts";

function Open(props: OpenProps): VNode {
  const { value: doc, problem } = useAnswer(() => props.collection.document(props.id), []);
  return doc ? <Reader {...props} doc={doc} /> : <Absent {...props} problem={problem} />;
}

function Account(): VNode {
  return (
    <>
      <Lines title="This report is incomplete" lines={UNREAD} />
      <Counts counts={{ ...tally.counts, failed: FAILURES.length }} failures={FAILURES} />
    </>
  );
}

const tally = new Tally();
for (const item of ITEMS.values()) tally.add(item.document);
const [first] = ITEMS.keys();
show(
  <App
    collection={reportCollection(ITEMS, { failures: FAILURES, unread: UNREAD })}
    Open={Open}
    only={ITEMS.size === 1 && FAILURES.length + UNREAD.length === 0 ? first : undefined}
    above={<Account />}
  />,
);
