import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Component, Document, Sentence, Span } from "../../../document/document.ts";
import { isDoubtful } from "../../../formats/sheets/study.ts";
import { essayOutlineOf } from "../../../present/essay-wording.ts";
import { type Choosing, lightOn } from "../lighting.ts";
import { componentLook, componentNamer, labelName, verbOf } from "../names.ts";
import { blocksOf, paint, runsOf } from "./blocks.ts";

interface TextProps {
  doc: Document;
  /** A printed page has none. */
  choosing?: Choosing;
  /** The topic words, while they are shown. */
  topics?: Span[];
  /** The words that a question is about. */
  asked?: Span;
  /** Gives every sentence a line of its own, with this in the margin. */
  margin?: (sentence: Sentence) => ComponentChildren;
}

/** By layer of paint. */
const WORD_LOOKS = ["topic", "heading", "asked"];

/** The text, with its components marked and its sentences' roles in the margin. */
export function MarkedText({ doc, choosing, topics, asked, margin }: TextProps): VNode {
  const apart = margin !== undefined;
  const blocks = useMemo(() => piecesOf(doc, apart, topics, asked), [doc, apart, topics, asked]);
  const printed = useMemo(() => printedNamesOf(doc), [doc]);
  const nameOf = markNamer(doc);
  // A model without roles still calls a copyright notice "other", which is not worth a margin.
  const hasMargin = apart || doc.sentences.some(({ role }) => role !== undefined && role !== "other");
  return (
    <div class={`text${hasMargin ? " with-margin" : ""}${topics ? " with-topics" : ""}`}>
      {blocks.map(({ start, sentence, opensParagraph, pieces }) => (
        <div key={start} class={`block${opensParagraph ? " opening" : ""}${sentence ? "" : " sentenceless"}`}>
          {hasMargin && <div class="margin">{sentence && (margin?.(sentence) ?? <Role sentence={sentence} />)}</div>}
          <p data-start={start} dir="auto">
            {pieces.map(({ start, component, words, first }) =>
              component ? (
                <Mark
                  key={first ? `first ${component.id}` : start}
                  {...{ component, first, choosing }}
                  name={nameOf(component)}
                  printed={printed.get(component.id)}
                >
                  {words}
                </Mark>
              ) : (
                words
              ),
            )}
          </p>
        </div>
      ))}
    </div>
  );
}

/** Where components overlap, the words go to the shortest. */
function piecesOf(doc: Document, apart: boolean, topics: Span[] = [], asked?: Span) {
  const { text, headings = [] } = doc;
  const components = doc.components.toSorted((a, b) => b.text.length - a.text.length);
  const owners = paint(
    text.length,
    components.map((component) => component.fragments ?? [component]),
  );
  const looks = paint(text.length, [topics, headings, asked ? [asked] : []]);
  const begun = new Set<number>();
  return blocksOf(doc, apart).map((block) => ({
    ...block,
    pieces: runsOf(owners, block).map((run) => {
      const first = !begun.has(run.layer);
      begun.add(run.layer);
      const words = runsOf(looks, run).map(({ start, end, layer }) =>
        layer < 0 ? (
          text.slice(start, end)
        ) : (
          <span key={start} class={WORD_LOOKS[layer]}>
            {text.slice(start, end)}
          </span>
        ),
      );
      return { start: run.start, component: run.layer < 0 ? undefined : components[run.layer], words, first };
    }),
  }));
}

/** `reason C3, supports C1` for each component, since the graph is not printed. An essay's are in a teacher's words. */
function printedNamesOf(doc: Document): Map<string, string> {
  const nameOf = essayOutlineOf(doc)?.nameOf ?? markNamer(doc);
  const names = new Map(doc.components.map((component) => [component.id, nameOf(component)]));
  for (const link of doc.relations) names.set(link.from, `${names.get(link.from)}, ${verbOf(link)} ${link.to}`);
  return names;
}

function markNamer(doc: Document): (component: Component) => string {
  const nameOf = componentNamer(doc);
  return (component) => nameOf(component) + (isDoubtful(component) ? " (unsure)" : "");
}

function Role({ sentence }: { sentence: Sentence }): VNode | null {
  if (sentence.role === undefined) return null;
  const note = sentence.corrected ? "corrected" : isDoubtful(sentence) && "unsure";
  return (
    <>
      {labelName(sentence.role)} {note && <small>{note}</small>}
    </>
  );
}

interface MarkProps {
  component: Component;
  /** A component may lie in several pieces. The first has its name, and takes the focus. */
  first: boolean;
  name: string;
  printed?: string;
  choosing?: Choosing;
  children: ComponentChildren;
}

/** Not a button element, since that cannot run over lines, and its words cannot be selected. */
function Mark({ component, first, name, printed, choosing, children }: MarkProps): VNode {
  const light = lightOn(choosing?.lit, component.id);
  const toggle = (): void => choosing?.choose(light === "chosen" ? undefined : component.id);
  const asButton = choosing && {
    onClick: () => getSelection()?.isCollapsed !== false && toggle(),
    ...(first && {
      role: "button" as const,
      tabIndex: 0,
      "aria-pressed": light === "chosen",
      onKeyDown(event: KeyboardEvent) {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        toggle();
      },
    }),
  };
  // The name is drawn by the style sheet, so that it is neither selected nor counted with the text.
  const names = first && { "data-name": name, "data-printed": printed };
  return (
    <span class={`mark ${componentLook(component)}`} data-id={component.id} data-light={light} {...names} {...asButton}>
      {children}
    </span>
  );
}
