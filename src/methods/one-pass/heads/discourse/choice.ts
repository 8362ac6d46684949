// From the tagger's probabilities to an essay's elements.
import { isComponent } from "../../../../document/discourse.ts";
import type { Element, Span } from "../../../../document/document.ts";
import { argmax } from "../../../../tensor/value.ts";
import { type Passage, spanOf } from "../../../passages.ts";
import { classShares, likeliestSegments, type TokenScores } from "../spans/segments.ts";

export interface Tagged {
  passage: Passage;
  scores: TokenScores;
}

type Types = readonly Element["type"][];

const CLASS_WEIGHT = 0.3;

export function chooseElements(text: string, tagged: readonly Tagged[], types: Types): Element[] {
  return tagged.flatMap(({ passage, scores }) =>
    likeliestSegments(scores, passage.tokens, CLASS_WEIGHT).flatMap((segment) => {
      if (segment.class === 0) return [];
      const confidence = classShares(scores, passage.tokens.length, segment)[segment.class];
      return { ...spanOf(text, passage, segment), type: types[segment.class - 1], confidence };
    }),
  );
}

/** Each given span as the likeliest of the elements that are components. */
export function givenElements(tagged: readonly Tagged[], types: Types, given: readonly Span[]): Element[] {
  return tagged.flatMap(({ passage, scores }) =>
    passage.given.map((range) => {
      const [, ...shares] = classShares(scores, passage.tokens.length, range);
      const open = shares.map((share, index) => (isComponent(types[index]) ? share : 0));
      const best = argmax(open);
      const { start, end } = given[range.index];
      return { start, end, type: types[best], confidence: open[best] / open.reduce((all, share) => all + share) };
    }),
  );
}
