import { createRequire } from "node:module";
import type { WinkMethods } from "wink-nlp";
import type { Span } from "../document/document.ts";

/** A framing word organises what a sentence says. Any other is a topic word, and carries its subject (SAE, section 3). */
export interface FramingWord extends Span {
  framing: boolean;
}

/** Divides the sentence at `span` into words, in order, with offsets into `text`. What no word covers counts as framing. */
export type FramingRule = (text: string, span: Span) => FramingWord[];

/** NN and NNS, and NNP and NNPS, in the universal tag set. */
const TOPIC_TAGS = new Set(["NOUN", "PROPN"]);

/** The tagger's time grows with the square of a word's length, so it sees longer ones in parts. */
const LONG_WORD = /\S{64}(?=\S)/gu;

let tagger: WinkMethods | undefined;

/** The paper's rule: nouns and proper nouns are topic words, and all else is framing. */
export const framingWords: FramingRule = (text, { start, end }) => {
  tagger ??= loadTagger();
  const sentence = text.slice(start, end);
  const tokens = tagger.readDoc(sentence.replace(/\s+/g, " ").replace(LONG_WORD, "$& ")).tokens();
  const tags = tokens.out(tagger.its.pos);
  let reached = 0;
  return tokens.out().flatMap((word, index) => {
    const at = sentence.indexOf(word, reached);
    if (at < 0) return [];
    reached = at + word.length;
    return { start: start + at, end: start + reached, framing: !TOPIC_TAGS.has(tags[index]) };
  });
};

/** For each piece, in order, whether it is framing. A piece has the type of the word in which it starts. */
export function framingOfPieces(pieces: readonly Span[], words: readonly FramingWord[]): boolean[] {
  let next = 0;
  return pieces.map(({ start }) => {
    while (next < words.length && words[next].end <= start) next++;
    const word = words.at(next);
    return !word || word.start > start || word.framing;
  });
}

/** Its model takes a quarter of a second to load, which a run without SAE need not pay. */
function loadTagger(): WinkMethods {
  const require = createRequire(import.meta.url);
  return require("wink-nlp")(require("wink-eng-lite-web-model"), ["pos"]);
}
