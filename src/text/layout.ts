import type { Span } from "../document/document.ts";
import { continuesNotice, findNoticeStarts, isNotice } from "./boilerplate.ts";
import { findHeadingLines } from "./headings.ts";
import { findLabels } from "./labels.ts";
import { findParagraphs } from "./paragraphs.ts";
import { splitSentences } from "./sentences.ts";
import { cutAt, flatten, shift } from "./spans.ts";

export interface LaidOutSentence extends Span {
  /** Counts from 0 over the paragraphs that hold a sentence. */
  paragraph: number;
  /** A notice about the text, such as its copyright or trial registration, and no part of its argument. */
  boilerplate: boolean;
}

/** Every character but white space is in exactly one sentence or heading. Spans are trimmed and in order. */
export interface Layout {
  sentences: LaidOutSentence[];
  headings: Span[];
}

interface Piece extends Span {
  kind: "heading" | "notice-label" | "sentence";
}

/** Finds the sentences, paragraphs, headings and boilerplate of raw text, in time linear in its length. */
export function layOut(text: string): Layout {
  const paragraphs = findParagraphs(text).map((span) => flatten(text, span));
  const headingLines = findHeadingLines(paragraphs.map((paragraph) => paragraph.text));
  const sentences: LaidOutSentence[] = [];
  const headings: Span[] = [];
  let inNotice = false;
  for (const [i, { text: flat, locate }] of paragraphs.entries()) {
    const paragraph = (sentences.at(-1)?.paragraph ?? -1) + 1;
    const pieces: Piece[] =
      headingLines[i] && !isNotice(flat) ? [{ start: 0, end: flat.length, kind: "heading" }] : cutParagraph(flat);
    for (const piece of pieces) {
      if (piece.kind === "sentence") {
        const sentence = flat.slice(piece.start, piece.end);
        inNotice = isNotice(sentence) || (inNotice && continuesNotice(sentence));
        sentences.push({ ...locate(piece), paragraph, boilerplate: inNotice });
      } else {
        inNotice = piece.kind === "notice-label";
        headings.push(locate(piece));
      }
    }
  }
  return { sentences, headings };
}

function cutParagraph(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  const addSentences = (to: number): void => {
    const section = text.slice(from, to);
    for (const part of cutAt(section, findNoticeStarts(section))) {
      for (const sentence of splitSentences(section.slice(part.start, part.end))) {
        pieces.push({ ...shift(sentence, from + part.start), kind: "sentence" });
      }
    }
  };
  for (const { start, end, notice } of findLabels(text)) {
    addSentences(start);
    pieces.push({ start, end, kind: notice ? "notice-label" : "heading" });
    from = end;
  }
  addSentences(text.length);
  return pieces;
}
