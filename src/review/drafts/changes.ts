import type { Document, Span } from "../../document/document.ts";
import { isProse, type Sentence } from "./draft.ts";
import type { Part } from "./parts.ts";
import { type Edit, type Passage, type Revision, type Side, sentencesOf, wordsOf } from "./revision.ts";

export interface Quote extends Span {
  text: string;
}

/** `before` is in the earlier draft and `after` in the later. Words that play no known part have no `part`. */
export type Change = { part?: Part } & (
  | { kind: "added"; after: Quote }
  | { kind: "dropped"; before: Quote }
  | { kind: "changed"; before: Quote; after: Quote; edits: Edit[]; rewritten: boolean }
);

/** What was added, dropped and changed, each in text order. A title, a name or a source is no part of the argument. */
export function changesIn(revision: Revision): Change[] {
  const { earlier, later, passages } = revision;
  return [
    ...onlyIn(later).map(({ part, quote }): Change => ({ kind: "added", part, after: quote })),
    ...onlyIn(earlier).map(({ part, quote }): Change => ({ kind: "dropped", part, before: quote })),
    ...passages.flatMap((passage): Change[] => {
      const { match, edits, isRewritten } = passage;
      const [old, now] = [earlier, later].map((side) => sentencesOf(side, match));
      if (edits.length === 0 || ![...old, ...now].some(isProse)) return [];
      const [before, after] = [quoteOf(earlier.document, old), quoteOf(later.document, now)];
      return [{ kind: "changed", part: partOf(revision, passage), before, after, edits, rewritten: isRewritten }];
    }),
  ];
}

export function quoteOf({ text }: Document, spans: readonly Span[]): Quote {
  const [{ start }, { end }] = [spans[0], spans[spans.length - 1]];
  return { start, end, text: text.slice(start, end) };
}

/** The sentences that the other draft lacks. Neighbours in one paragraph that play one part are one change. */
function onlyIn({ document, sentences, passages, elementOf }: Side): { part?: Part; quote: Quote }[] {
  const runs: { part?: Part; own: Sentence[] }[] = [];
  for (const [at, sentence] of sentences.entries()) {
    if (passages[at] || !isProse(sentence)) continue;
    const part = elementOf(sentence.words)?.type;
    const run = runs.at(-1);
    const previous = run?.own.at(-1);
    const goesOn = previous === sentences[at - 1] && previous?.paragraph === sentence.paragraph;
    if (run && goesOn && run.part === part) run.own.push(sentence);
    else runs.push({ part, own: [sentence] });
  }
  return runs.map(({ part, own }) => ({ part, quote: quoteOf(document, own) }));
}

/**
 * That of the edited words, or else of their sentence. Where the drafts disagree, a person's word wins, then the thesis,
 * whose change must not be missed, and then the later draft.
 */
function partOf({ earlier, later }: Revision, { match, own }: Passage): Part | undefined {
  const edited = [later, earlier].flatMap((side) => side.elementOf(own[side.index]) ?? []);
  const whole = [later, earlier].flatMap((side) => side.elementOf(wordsOf(side, match)) ?? []);
  const found = edited.length > 0 ? edited : whole;
  const corrected = [...edited, ...whole].find((element) => element.corrected);
  return (corrected ?? found.find(({ type }) => type === "position") ?? found.at(0))?.type;
}
