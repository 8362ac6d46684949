import { byPosition, type Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { continuesNotice, findNoticeEdges, isClosingNotice, isNotice } from "./boilerplate.ts";
import { findSourceList, isWordCount, namesSources } from "./hand-in.ts";
import { findHeadingLines } from "./headings.ts";
import { findLabels, type Label, leadingLabel } from "./labels.ts";
import { readLines } from "./lines.ts";
import { findParagraphs } from "./paragraphs.ts";
import { splitSentences } from "./sentences.ts";
import { cutAt, flatten, shift } from "./spans.ts";
import { AUXILIARY } from "./words.ts";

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

type Kind = Label["kind"] | "body" | "boilerplate";

/** A heading or a sentence, with its place in the original and its white space made single spaces. */
interface Piece extends Span {
  text: string;
  kind: Kind;
  /** Counts over all paragraphs, headings among them. */
  block: number;
}

/**
 * Finds the sentences, paragraphs, headings and boilerplate of raw text, in time linear in its length. A reader may know
 * `headings` that the text alone does not show, such as those in a word processor's heading style.
 */
export function layOut(text: string, headings: readonly Span[] = []): Layout {
  const pieces = cutIntoPieces(text);
  markBoilerplate(pieces);
  markHeadings(pieces, headings.toSorted(byPosition));

  const layout: Layout = { sentences: [], headings: [] };
  let paragraph = -1;
  let lastBlock = -1;
  for (const [i, { start, end, kind, block }] of pieces.entries()) {
    const next = pieces.at(i + 1);
    if (kind === "body" || kind === "boilerplate") {
      if (block !== lastBlock) paragraph++;
      lastBlock = block;
      layout.sentences.push({ start, end, paragraph, boilerplate: kind === "boilerplate" });
    } else if (kind !== "section" && next?.kind === "boilerplate" && next.block === block) {
      // "Trial registration:" is part of its notice, so a tail adds no heading.
      next.start = start;
    } else {
      layout.headings.push({ start, end });
    }
  }
  return layout;
}

/** Whether a text ends in a list of sources, which is boilerplate. */
export function endsInSources(text: string): boolean {
  if (!readLines(text).some((line) => namesSources(line.text))) return false;
  return findSourceList(findParagraphs(text).map((span) => flatten(text, span).text)) >= 0;
}

function cutIntoPieces(text: string): Piece[] {
  const blocks = findParagraphs(text).map((span) => flatten(text, span));
  const texts = blocks.map((block) => block.text);
  const sourceList = findSourceList(texts);
  const prose = sourceList < 0 ? texts : texts.slice(0, sourceList);
  const headingLines = findHeadingLines(prose);
  const labels = findLabels(prose);

  const pieces: Piece[] = [];
  for (const [block, { text: flat, locate }] of blocks.entries()) {
    const add = (span: Span, kind: Kind): void => {
      const { start, end } = locate(span);
      pieces.push({ start, end, text: flat.slice(span.start, span.end), kind, block });
    };
    if (block >= prose.length || (block > 0 && !headingLines[block] && isWordCount(flat))) {
      add({ start: 0, end: flat.length }, "boilerplate");
      continue;
    }
    if (headingLines[block]) {
      add({ start: 0, end: flat.length }, leadingLabel(flat.replace(/^#+ /, ""))?.kind ?? "section");
      continue;
    }
    let start = 0;
    for (const label of labels[block]) {
      for (const sentence of sentencesOf(flat, start, label.start)) add(sentence, "body");
      add(label, label.kind);
      start = label.end;
    }
    for (const sentence of sentencesOf(flat, start, flat.length)) add(sentence, "body");
  }
  return pieces;
}

/** Notices are cut off first, so the body is split just as it would be without them. */
function sentencesOf(text: string, start: number, end: number): Span[] {
  const section = text.slice(start, end);
  return cutAt(section, findNoticeEdges(section)).flatMap((part) =>
    splitSentences(section.slice(part.start, part.end)).map((sentence) => shift(sentence, start + part.start)),
  );
}

function markHeadings(pieces: Piece[], known: readonly Span[]): void {
  const starts = known.map(({ start }) => start);
  for (const piece of pieces) {
    const isSentence = piece.kind === "body" || piece.kind === "boilerplate";
    if (isSentence && known[countBelow(starts, piece.start + 1) - 1]?.end >= piece.end) piece.kind = "section";
  }
}

function markBoilerplate(pieces: Piece[]): void {
  const body: Piece[] = [];
  let heading: Piece | undefined;
  for (const [i, piece] of pieces.entries()) {
    if (piece.kind !== "body") {
      heading = piece;
      continue;
    }
    // After the body, an inline label such as "Trial registration:" covers the rest of its paragraph.
    const inTail = body.length > 0 && heading?.kind === "notice" && heading.block === piece.block;
    if (inTail || isNotice(piece.text) || (i > 0 && belongsTo(pieces[i - 1].kind, piece.text)))
      piece.kind = "boilerplate";
    else body.push(piece);
  }
  for (let i = body.length - 1; i > 0 && isClosingNotice(body[i].text); i--) body[i].kind = "boilerplate";
}

/** Whether a sentence is part of a notice because of what stands right before it. */
function belongsTo(before: Kind, sentence: string): boolean {
  if (before === "body" || before === "section") return false;
  return continuesNotice(sentence) || (before === "notice" && !AUXILIARY.test(sentence));
}
