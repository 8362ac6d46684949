import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Document, Feedback, Sentence } from "../../document/document.ts";
import { titleOf } from "../../present/summary.ts";
import { mainSentenceOf } from "../../review/main-sentence.ts";
import type { Collection } from "./collection.ts";
import { DownloadButton } from "./download.tsx";
import { Frame, PrintButton } from "./frame.tsx";
import { Caption } from "./graph/caption.tsx";
import { GraphView } from "./graph/graph-view.tsx";
import { type Choice, type Choosing, chosenIn } from "./lighting.ts";
import { readsAsEssay } from "./names.ts";
import { Problem } from "./problem.tsx";
import { Heading } from "./text/heading.tsx";
import { Legend } from "./text/legend.tsx";
import { MarkedText } from "./text/marked-text.tsx";
import { Questions } from "./text/questions.tsx";
import { useAnswer } from "./use-answer.ts";

/** What the app gives the view of one document. */
export interface OpenProps {
  id: string;
  collection: Collection;
  navigation: ComponentChildren;
}

interface ReaderProps extends Omit<OpenProps, "id"> {
  doc: Document;
  actions?: ComponentChildren;
  genreControl?: ComponentChildren;
  /** While a person corrects: what stands under the graph, and in the margin. */
  editor?: (choosing: Choosing) => ComponentChildren;
  margin?: (sentence: Sentence) => ComponentChildren;
}

/** One document: its text beside its graph. */
export function Reader({ doc, collection, navigation, actions, genreControl, editor, margin }: ReaderProps): VNode {
  const [chosen, setChosen] = useState<Choice>();
  const [turn, setTurn] = useState(0);
  const [asked, setAsked] = useState<Feedback>();
  const [framed, setFramed] = useState(false);
  const topics = useAnswer(async () => (framed ? collection.topics(doc.id) : undefined), [framed]);
  const pane = useRef<HTMLElement>(null);
  const found = useMemo(() => chosenIn(doc, chosen), [doc, chosen]);
  const choose = (what: Choice | undefined, question?: Feedback): void => {
    setChosen(what);
    setTurn((count) => count + 1);
    setAsked(question);
  };
  const choosing = { ...found, turn, choose, follow: setChosen };
  const chosenMark = () => pane.current?.querySelector<HTMLElement>("[data-light=chosen], .asked");

  useLayoutEffect(() => {
    // On a phone the text is below the graph, and following a choice there would take the graph away.
    const scrollsAlone = pane.current && pane.current.scrollHeight > pane.current.clientHeight;
    if (scrollsAlone || asked) chosenMark()?.scrollIntoView({ block: "nearest" });
  }, [chosen, asked]);

  useEffect(() => {
    const letGo = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape" || document.querySelector("dialog")) return;
      if (document.activeElement?.closest(".editor, .caption")) chosenMark()?.focus();
      choose(undefined);
    };
    addEventListener("keydown", letGo);
    return () => removeEventListener("keydown", letGo);
  }, []);

  const allActions = (
    <>
      {actions}
      <PrintButton />
      <DownloadButton collection={collection} ids={[doc.id]} />
    </>
  );
  return (
    <Frame kind="reader" title={titleOf(doc) ?? doc.id} navigation={navigation} actions={allActions}>
      <section class="sheet" aria-label="Text" ref={pane}>
        <Heading {...{ doc, genreControl }} />
        <MainSentence doc={doc} />
        <div class="row tools">
          <label class="switch">
            <input
              type="checkbox"
              role="switch"
              checked={framed}
              aria-checked={framed}
              onChange={() => setFramed(!framed)}
            />
            Framing and topic words
          </label>
          {framed && (
            <span>
              <span class="topic">Topic words</span> say what it is about; the rest frame it.
            </span>
          )}
        </div>
        <Problem>{topics.problem}</Problem>
        <Questions doc={doc} onAsk={(item) => choose(item.component, item)} />
        <Legend doc={doc} />
        <MarkedText {...{ doc, choosing, margin }} topics={topics.value} asked={asked?.component ? undefined : asked} />
      </section>
      {(editor || doc.components.length > 0) && (
        <div class="side">
          <GraphView doc={doc} choosing={choosing} />
          {editor ? editor(choosing) : <Caption doc={doc} {...choosing} />}
        </div>
      )}
    </Frame>
  );
}

/** The answer in words, for a screen on which the graph is too small to give it at a glance. */
function MainSentence({ doc }: { doc: Document }): VNode | null {
  const sentence = useMemo(() => mainSentenceOf(doc), [doc]);
  return sentence ? (
    <p class="main-sentence">
      <span class="eyebrow">{readsAsEssay(doc) ? "Thesis" : "Main conclusion"}</span> <span dir="auto">{sentence}</span>
    </p>
  ) : null;
}

/** In place of a document that is on its way, or cannot be had. */
export function Absent({ id, navigation, problem }: OpenProps & { problem?: string }): VNode {
  return (
    <Frame kind="listing" title={id} navigation={navigation}>
      {problem && <h1>{id}</h1>}
      <Problem>{problem}</Problem>
    </Frame>
  );
}
