import { byPosition, type Document, type Sentence, type Span } from "../../../document/document.ts";
import { isDoubtful } from "../../../formats/sheets/study.ts";
import { findParagraphs } from "../../../text/paragraphs.ts";

/** A paragraph, or the part of one that has one role. The margin describes its first sentence. */
export interface Block extends Span {
  sentence?: Sentence;
  opensParagraph: boolean;
}

/** A label such as "Results:" starts a block. `apart` gives every sentence a block of its own. */
export function blocksOf({ text, sentences: unordered, headings = [] }: Document, apart: boolean): Block[] {
  const sentences = unordered.toSorted(byPosition);
  const inHeading = paint(text.length, [headings]);
  const blocks: Block[] = [];
  let next = 0;
  for (const paragraph of findParagraphs(text)) {
    let block: Block = { start: paragraph.start, end: paragraph.end, opensParagraph: true };
    blocks.push(block);
    for (; next < sentences.length && sentences[next].start < paragraph.end; next++) {
      const sentence = sentences[next];
      const isLabelled = inHeading.subarray(sentences[next - 1]?.end, sentence.start).includes(1);
      if (block.sentence && (apart || isLabelled || marginOf(block.sentence) !== marginOf(sentence))) {
        block.end = Math.min(sentences[next - 1].end, sentence.start);
        block = { start: block.end, end: paragraph.end, opensParagraph: false };
        blocks.push(block);
      }
      block.sentence ??= sentence;
    }
  }
  return blocks;
}

function marginOf(sentence: Sentence): string {
  return `${sentence.role} ${isDoubtful(sentence)} ${sentence.corrected}`;
}

/** For each unit of a text, 1 + the index of the last layer that covers it, or 0. */
export function paint(length: number, layers: Span[][]): Uint32Array {
  const painted = new Uint32Array(length);
  for (const [index, spans] of layers.entries())
    for (const { start, end } of spans) painted.fill(index + 1, start, end);
  return painted;
}

/** The stretches of a span that were painted alike. `layer` is -1 where nothing was. */
export function runsOf(painted: Uint32Array, { start, end }: Span): (Span & { layer: number })[] {
  const runs = [];
  for (let from = start, to = start + 1; to <= end; to++) {
    if (to < end && painted[to] === painted[from]) continue;
    runs.push({ start: from, end: to, layer: painted[from] - 1 });
    from = to;
  }
  return runs;
}
