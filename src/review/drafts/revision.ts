// What the writer did to each sentence, and only then what part those words play.
import { diffArrays } from "diff";
import type { Document, Element, Span } from "../../document/document.ts";
import { align, type Match } from "./alignment.ts";
import { type Draft, draftOf, type Sentence, type Word } from "./draft.ts";
import { elementFinder } from "./parts.ts";

/** Words that gave way to others. The span of a side without words is empty, and marks the place. */
export interface Edit {
  before: Span;
  after: Span;
}

/** A run of sentences that both drafts have, with or without edits. */
export interface Passage {
  match: Match;
  edits: Edit[];
  /** Less than half of its words stayed. */
  isRewritten: boolean;
  /** For each draft, the words that the other lacks. */
  own: Word[][];
  /** For each draft, whether it says something that the other does not. Spelling and a better word do not count. */
  saysMore: boolean[];
}

export interface Side extends Draft {
  /** 0 for the earlier draft and 1 for the later, as in a match. */
  index: number;
  /** By sentence. One that only this draft has is in none. */
  passages: (Passage | undefined)[];
  elementOf(words: readonly Span[]): Element | undefined;
}

export interface Revision {
  earlier: Side;
  later: Side;
  /** In the order of the earlier draft. */
  passages: Passage[];
}

/** An edit that gains so many words says something new. */
const WORDS_OF_A_THOUGHT = 3;

export function revisionOf(before: Document, after: Document): Revision {
  const [earlier, later] = [before, after].map(
    (document, index): Side => ({ ...draftOf(document), index, passages: [], elementOf: elementFinder(document) }),
  );
  const passages = align(earlier.sentences, later.sentences).map((match) => {
    const passage = passageOf(match, wordsOf(earlier, match), wordsOf(later, match));
    for (const { index, passages } of [earlier, later]) {
      for (let at = match[index].first; at <= match[index].last; at++) passages[at] = passage;
    }
    return passage;
  });
  return { earlier, later, passages };
}

export function sentencesOf({ sentences, index }: Side, match: Match): Sentence[] {
  return sentences.slice(match[index].first, match[index].last + 1);
}

export function wordsOf(side: Side, match: Match): Word[] {
  return sentencesOf(side, match).flatMap(({ words }) => words);
}

function passageOf(match: Match, before: Word[], after: Word[]): Passage {
  const steps = diffArrays(before, after, { comparator: (a, b) => a.key === b.key });
  const edits: Edit[] = [];
  const own: Word[][] = [[], []];
  const gains: number[] = [];
  let [a, b, fromA, fromB] = [0, 0, 0, 0];
  for (const [i, { added, removed, count }] of steps.entries()) {
    if (!added) a += count;
    if (!removed) b += count;
    if (added || removed) {
      // Words that were dropped, and those that took their place, are one edit.
      if (steps[i + 1]?.added || steps[i + 1]?.removed) continue;
      edits.push({ before: spanOf(before, fromA, a), after: spanOf(after, fromB, b) });
      own[0].push(...before.slice(fromA, a));
      own[1].push(...after.slice(fromB, b));
      gains.push(b - fromB - (a - fromA));
    }
    [fromA, fromB] = [a, b];
  }
  const isRewritten = own[0].length + own[1].length > (before.length + after.length) / 2;
  const saysMore = [-1, 1].map((sign) => gains.some((gain) => sign * gain >= WORDS_OF_A_THOUGHT));
  return { match, edits, isRewritten, own, saysMore };
}

function spanOf(words: readonly Word[], from: number, to: number): Span {
  if (from < to) return { start: words[from].start, end: words[to - 1].end };
  const place = words[from]?.start ?? words[from - 1].end;
  return { start: place, end: place };
}
