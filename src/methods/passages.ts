import { byPosition, type Document, type Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { type Layout, layOut } from "../text/layout.ts";
import { type Structure, structureOf } from "../text/structure.ts";
import type { Subword, Subwords } from "../text/subwords.ts";
import { partition } from "./partition.ts";

/** The most components that are linked with each other at once. */
export const MAX_COMPONENTS = 64;

/** The tokens from `first` up to, but not including, `end`. */
export interface Range {
  first: number;
  end: number;
}

export interface Token extends Subword {
  paragraph: number;
  /** A paragraph starts here, or a heading or a notice was left out just before. No found span runs across that. */
  afterBreak: boolean;
  /** A sentence starts here, or this token or the one before it is punctuation. */
  atPause: boolean;
}

/** What a model reads in one go. No relation is found between two passages. */
export interface Passage {
  tokens: Token[];
  /** A sentence that is over the limit counts as several. */
  sentences: Range[];
  /** The given spans that start here, each with its place in their list. */
  given: (Range & { index: number })[];
}

/** In tokens. */
export interface Limits {
  passage: number;
  sentence: number;
  /** What each given span takes from the passage's limit. */
  perSpan: number;
  /** Each paragraph is a passage of its own. Otherwise paragraphs share one while they fit. */
  byParagraph?: boolean;
}

/** A document's structure, and its body in passages. */
export async function readPassages(
  document: Document,
  given: readonly Span[],
  subwords: Subwords,
  limits: Limits,
): Promise<{ passages: Passage[]; structure: Structure }> {
  const layout = layOut(document.text, document.headings);
  return { passages: await passagesBy(layout, document, given, subwords, limits), structure: structureOf(layout) };
}

/**
 * Headings and boilerplate are left out of the passages, unless a given span touches them. `given` is in text order, and
 * each of its spans lands in one passage.
 */
export async function passagesBy(
  layout: Layout,
  { id, meta, text }: Document,
  given: readonly Span[],
  subwords: Subwords,
  limits: Limits,
): Promise<Passage[]> {
  const passages = passagesOf(text, layout, await tokensOf(text, subwords), given, limits);
  if (passages.length > 0 || given.length === 0) return passages;
  const problem = `${meta.source ?? id}: the given spans hold no words`;
  throw new ArgmineError("bad-input", { problem, fix: "Check their offsets.", value: id });
}

/** The passages of a document whose sentences are known. Those that have a role already are left out, as boilerplate is. */
export function readSentences(document: Document, subwords: Subwords, limits: Limits): Promise<Passage[]> {
  const sentences = document.sentences.map(({ start, end, role }) => {
    return { start, end, paragraph: 0, boilerplate: role !== undefined };
  });
  return passagesBy({ sentences, headings: [] }, document, [], subwords, limits);
}

/** The spans that have tokens in a passage, in text order, each with those tokens. */
export function inPassage<S extends Span>({ tokens }: Passage, spans: readonly S[]): (Range & { span: S })[] {
  const [starts, ends] = [tokens.map(({ start }) => start), tokens.map(({ end }) => end)];
  return spans
    .map((span) => ({ span, first: countBelow(ends, span.start + 1), end: countBelow(starts, span.end) }))
    .filter(({ first, end }) => first < end)
    .sort((a, b) => byPosition(a.span, b.span));
}

/** Where a run of tokens stands in the text. */
export function spanOf(text: string, { tokens }: Passage, range: Range): Span {
  const { start, end } = tokens[range.first];
  // Some byte-level tokenizers count the space before a word as part of it.
  return { start: end - text.slice(start, end).trimStart().length, end: tokens[range.end - 1].end };
}

/** Tells how many of the documents' relations are in none of the graphs that are learned from them. */
export function warnOfCutRelations(
  documents: readonly Document[],
  learned: readonly Pick<Document, "relations">[],
  warn: Warn,
): void {
  const count = (graphs: typeof learned): number => graphs.reduce((all, { relations }) => all + relations.length, 0);
  const cut = count(documents) - count(learned);
  if (cut > 0) warn(`${cut} relations join components that are not read together, and are not learned.`);
}

/**
 * The tokens that the text would have with one space between its words, so that hard wraps change nothing. A byte-level
 * vocabulary may give the space before a word a token of its own, which then counts as part of that word.
 */
async function tokensOf(text: string, subwords: Subwords): Promise<Subword[]> {
  const tokens = await subwords.encode(text.replace(/\s/g, " "));
  return tokens.flatMap((token, index) => {
    if (text.slice(token.start, token.end).trim()) return token;
    const next = tokens.at(index + 1);
    return next?.start === token.end && text[next.start]?.trim() ? { ...token, start: next.start, end: next.end } : [];
  });
}

function passagesOf(
  text: string,
  layout: Layout,
  subwords: readonly Subword[],
  given: readonly Span[],
  limits: Limits,
): Passage[] {
  const sentences = bodySentences(text, layout, subwords, given).flatMap((tokens) => cutToFit(tokens, limits.sentence));
  const tokens = sentences.flat();
  const [starts, ends] = [tokens.map(({ start }) => start), tokens.map(({ end }) => end)];
  const spans = given.map(({ start, end }, index) => {
    const first = Math.min(countBelow(ends, start + 1), tokens.length - 1);
    return { index, first, end: Math.max(first + 1, countBelow(starts, end)) };
  });
  const firsts = spans.map(({ first }) => first);
  const spansIn = ({ first, end }: Range): typeof spans =>
    spans.slice(countBelow(firsts, first), countBelow(firsts, end));

  let end = 0;
  const ranges = sentences.map(({ length }): Range => {
    end += length;
    return { first: end - length, end };
  });
  const cost = (run: readonly Range[]): number => lengthOf(cover(run)) + spansIn(cover(run)).length * limits.perSpan;
  // A passage ends where a paragraph does, unless the paragraph itself is too long.
  const blocks = splitBefore(ranges, ({ first }) => tokens[first].paragraph !== tokens[first - 1]?.paragraph).flatMap(
    (paragraph) => partition(paragraph, (sentence) => cost([sentence]), limits.passage),
  );

  const runs = limits.byParagraph ? blocks.map((block) => [block]) : partition(blocks, cost, limits.passage);
  return runs.map((run) => {
    const whole = cover(run.flat());
    const local = <R extends Range>(range: R): R => ({
      ...range,
      first: range.first - whole.first,
      end: Math.min(range.end, whole.end) - whole.first,
    });
    return {
      tokens: tokens.slice(whole.first, whole.end),
      sentences: run.flat().map(local),
      given: spansIn(whole).map(local),
    };
  });
}

export function lengthOf({ first, end }: Range): number {
  return end - first;
}

export function cover(run: readonly Range[]): Range {
  return { first: run[0].first, end: run[run.length - 1].end };
}

function bodySentences(text: string, layout: Layout, subwords: readonly Subword[], given: readonly Span[]): Token[][] {
  // By their ends, since some tokenizers count the space before a word as part of it.
  const ends = subwords.map(({ end }) => end);
  const givenStarts = given.map(({ start }) => start);
  let furthest = 0;
  const reach = given.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  const touched = ({ start, end }: Span): boolean => reach[countBelow(givenStarts, end) - 1] > start;

  const isPunctuation = ({ start, end }: Span): boolean => /^\p{P}+$/u.test(text.slice(start, end));
  const headings = layout.headings.map((span) => ({ ...span, paragraph: undefined, boilerplate: true }));
  const body: Token[][] = [];
  let [paragraph, skipped] = [0, false];
  for (const unit of [...layout.sentences, ...headings].sort(byPosition)) {
    if (unit.boilerplate && !touched(unit)) {
      skipped = true;
      continue;
    }
    const own = subwords.slice(countBelow(ends, unit.start + 1), countBelow(ends, unit.end + 1));
    if (own.length === 0) continue;
    const afterBreak = skipped || (unit.paragraph ?? paragraph) !== paragraph;
    [paragraph, skipped] = [unit.paragraph ?? paragraph, false];
    body.push(
      own.map((subword, index) => ({
        // Spelled out, since a spread object takes three times the memory.
        id: subword.id,
        start: subword.start,
        end: subword.end,
        startsWord: subword.startsWord,
        paragraph,
        afterBreak: afterBreak && index === 0,
        atPause: index === 0 || isPunctuation(subword) || isPunctuation(own[index - 1]),
      })),
    );
  }
  return body;
}

/** Cuts a sentence between words into pieces that are within the limit. */
function cutToFit(tokens: Token[], limit: number): Token[][] {
  if (tokens.length <= limit) return [tokens];
  const words = splitBefore(tokens, (token) => token.startsWord).flatMap((word) => partition(word, () => 1, limit));
  return partition(words, (word) => word.length, limit).map((run) => run.flat());
}

function splitBefore<T>(items: readonly T[], startsRun: (item: T) => boolean): T[][] {
  const starts = [...items.keys()].filter((index) => index === 0 || startsRun(items[index]));
  return starts.map((start, run) => items.slice(start, starts[run + 1]));
}
