// A draft's words, in sentences. They follow from the text alone, so no model's cuts can pass for the writer's changes.
import { byPosition, type Document, type Span } from "../../document/document.ts";
import { layOut } from "../../text/layout.ts";

export interface Word extends Span {
  /** Without capitals and apostrophes, which change no argument. */
  key: string;
}

export interface Sentence extends Span {
  words: Word[];
  /** A title, a name or a source is in none. */
  paragraph?: number;
}

export interface Draft {
  document: Document;
  sentences: Sentence[];
}

const WORD = /(?:[\p{L}\p{M}\p{N}\p{Sc}%\u00AD]|(?<=\p{L})['’‘`´](?=\p{L})|(?<=\d)[.,](?=\d))+/gu;

/** A text without full stops is compared in pieces, so that a change is found in its place, and in linear time. */
const WORDS = { most: 120, ofPiece: 24 };

export function draftOf(document: Document): Draft {
  const { text } = document;
  const { sentences, headings } = layOut(text, document.headings);
  const prose = sentences.map(({ boilerplate, ...one }) => (boilerplate ? { start: one.start, end: one.end } : one));
  return {
    document,
    sentences: [...prose, ...headings]
      .sort(byPosition)
      .map((span): Sentence => ({ ...span, words: wordsIn(text, span) }))
      .filter(({ words }) => words.length > 0)
      .flatMap(inPieces),
  };
}

export function isProse({ paragraph }: Sentence): boolean {
  return paragraph !== undefined;
}

/** FNV-1a of the words' keys, cut to the 30 bits that a small integer holds. */
export function hashOf(words: readonly Word[]): number {
  let hash = 0x811c9dc5;
  for (const { key } of words) {
    for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
    hash = Math.imul(hash, 0x01000193);
  }
  return hash >>> 2;
}

function wordsIn(text: string, { start, end }: Span): Word[] {
  return Array.from(text.slice(start, end).matchAll(WORD), ({ 0: word, index }) => ({
    start: start + index,
    end: start + index + word.length,
    key: word
      .replace(/['’‘`´\u00AD]/g, "")
      .normalize("NFKC")
      .toLowerCase(),
  }));
}

/** The words themselves say where to cut, so both drafts are cut at the same places whatever was added before them. */
function inPieces(sentence: Sentence): Sentence[] {
  const { words, paragraph } = sentence;
  if (words.length <= WORDS.most) return [sentence];
  const pieces: Sentence[] = [];
  let from = 0;
  for (let to = 2; to <= words.length; to++) {
    const isCut = hashOf(words.slice(to - 2, to)) % WORDS.ofPiece === 0 || to - from === WORDS.most;
    if (!isCut && to < words.length) continue;
    pieces.push({ start: words[from].start, end: words[to - 1].end, words: words.slice(from, to), paragraph });
    from = to;
  }
  return pieces;
}
