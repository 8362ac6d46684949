import type { ComponentChildren, VNode } from "preact";
import type { Document } from "../../document/document.ts";
import type { Collection } from "./collection.ts";
import { Frame, PrintButton } from "./frame.tsx";
import { counted } from "./names.ts";
import { Problem } from "./problem.tsx";
import { Heading } from "./text/heading.tsx";
import { Legend } from "./text/legend.tsx";
import { MarkedText } from "./text/marked-text.tsx";
import { Questions } from "./text/questions.tsx";
import { useAnswer } from "./use-answer.ts";

/** Several classes' worth. A browser's print preview stalls on many more. */
const MAX_SHEETS = 500;

interface SheetsProps {
  collection: Collection;
  ids: string[];
  navigation: ComponentChildren;
}

/** Essays as they will be printed, each from the top of a page. */
export function Sheets({ collection, ids, navigation }: SheetsProps): VNode {
  const { value: docs, problem } = useAnswer(async () => {
    const loaded: Document[] = [];
    for (const id of ids.slice(0, MAX_SHEETS)) loaded.push(await collection.document(id));
    return loaded;
  }, [ids.join("/")]);
  return (
    <Frame kind="sheets" title={counted(ids.length, "essay")} navigation={navigation} actions={docs && <PrintButton />}>
      <Problem>
        {ids.length > MAX_SHEETS ? `These are the first ${MAX_SHEETS}. Search the list to print the others.` : problem}
      </Problem>
      {docs?.map((doc) => (
        <article class="sheet" key={doc.id}>
          <Heading doc={doc} />
          <Questions doc={doc} />
          <Legend doc={doc} />
          <MarkedText doc={doc} />
        </article>
      ))}
    </Frame>
  );
}
