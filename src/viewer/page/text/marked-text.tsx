import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Document, Sentence, Span } from "../../../document/document.ts";
import { isDoubtful } from "../../../formats/sheets/study.ts";
import { type Choosing, lightOn, lightOnElement } from "../lighting.ts";
import { labelName } from "../names.ts";
import { blocksOf, paint, runsOf } from "./blocks.ts";
import { type Mark, marksOf } from "./marks.ts";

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

/** The text, with its elements or components marked and its sentences' roles in the margin. */
export function MarkedText({ doc, choosing, topics, asked, margin }: TextProps): VNode {
  const apart = margin !== undefined;
  const blocks = useMemo(() => piecesOf(doc, apart, topics, asked), [doc, apart, topics, asked]);
  // A model without roles still calls a copyright notice "other", which is not worth a margin.
  const hasMargin = apart || doc.sentences.some(({ role }) => role !== undefined && role !== "other");
  return (
    <div class={`text${hasMargin ? " with-margin" : ""}${topics ? " with-topics" : ""}`}>
      {blocks.map(({ start, sentence, opensParagraph, pieces }) => (
        <div key={start} class={`block${opensParagraph ? " opening" : ""}${sentence ? "" : " sentenceless"}`}>
          {hasMargin && <div class="margin">{sentence && (margin?.(sentence) ?? <Role sentence={sentence} />)}</div>}
          <p data-start={start} dir="auto">
            {pieces.map(({ start, mark, words, first }) =>
              mark ? (
                <MarkedWords key={first && !mark.element ? `first ${mark.id}` : start} {...{ mark, first, choosing }}>
                  {words}
                </MarkedWords>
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

function piecesOf(doc: Document, apart: boolean, topics: Span[] = [], asked?: Span) {
  const { text, headings = [] } = doc;
  const marks = marksOf(doc);
  const owners = paint(
    text.length,
    marks.map(({ spans }) => spans),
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
      return { start: run.start, mark: run.layer < 0 ? undefined : marks[run.layer], words, first };
    }),
  }));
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
  mark: Mark;
  /** A mark may lie in several pieces. The first has its name, and takes the focus. */
  first: boolean;
  choosing?: Choosing;
  children: ComponentChildren;
}

/** Not a button element, since that cannot run over lines, and its words cannot be selected. */
function MarkedWords({ mark, first, choosing, children }: MarkProps): VNode {
  const { id, element, name, printed, classes, style } = mark;
  const light = choosing && (element ? lightOnElement(choosing, element) : lightOn(choosing.lit, id ?? ""));
  const toggle = (): void => choosing?.choose(light === "chosen" ? undefined : (element ?? id));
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
    <span class={`mark ${classes}`} style={style} data-id={id} data-light={light} {...names} {...asButton}>
      {children}
    </span>
  );
}
