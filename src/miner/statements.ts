// A corpus marks "we should keep zoos" in "I do not think we should keep zoos", and a model learns to. Quoted alone, that
// says the opposite of its sentence. So a span takes in the rest of its sentence, but for words that are known to be neutral.
import type { Span } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { splitSentences } from "../text/sentences.ts";
import { endsInOwnVoice, isNeutral, openerLength, opensWithConnective, opensWithReasons } from "./neutral-words.ts";

/** A stretch that can be quoted alone. It has several parts where a model cut what only makes sense together. */
export interface Statement<Part extends Span> extends Span {
  parts: Part[];
}

/** The most that a span gains on one side, in characters. It only matters in a text without full stops. */
const REACH = 300;

/** With its inner marks: "John's", "5-FU", "1,200.5", "12%". */
const WORD = /[\p{L}\p{M}\p{N}]+(?:(?:[-'’./]|(?<=\d)[,:·](?=\d))[\p{L}\p{M}\p{N}]+)*%?/gu;
/** The first half of "not only ... but also", with no second half after it. */
const HALF_A_PAIR = /(?:\bnot|n['’]?t)\s+(?:only|just|merely|simply|solely)\b(?!.*\bbut\b)/is;
const TURN = /;|\b(?:but|yet|however|(?:al)?though|whereas|while)\b/i;
const CONCESSIVE = /\b(?:(?:al)?though|while|whereas|despite)\b/i;
/** "or that it is safe": what governs the first clause governs this one too. */
const SECOND_CLAUSE = /^[\s,]*(?:(?:and|or|nor|but)\s+(?:that|whether)(?!\s+(?:is|was|means|shows)\b|['’])|or|nor)\b/i;
/** A clause that cannot stand without the one before it. */
const DEPENDENT = /^[\s,]*(?:which|whether|that(?!\s+(?:is|was|means|shows)\b|['’]))\b/i;

/**
 * `spans` and `sentences` are in text order, and neither overlap among themselves. Nor do the statements. A span that is
 * in `opposing` is not joined to one that is not.
 */
export function statementsOf<Part extends Span>(
  text: string,
  sentences: readonly Span[],
  spans: readonly Part[],
  opposing: ReadonlySet<Part> = new Set(),
): Statement<Part>[] {
  const starts = sentences.map(({ start }) => start);
  const sentenceAt = (offset: number): Span => {
    const sentence = sentences[countBelow(starts, offset + 1) - 1];
    return sentence && offset < sentence.end ? sentence : { start: offset, end: offset + 1 };
  };
  const statements: Statement<Part>[] = [];
  const close = (last: Statement<Part> | undefined): void => {
    if (last) last.end += tailLength(text, last, sentenceAt(last.end - 1));
  };
  for (const part of spans) {
    const sentence = sentenceAt(part.start);
    const start = wordAround(text, part.start, sentence)?.start ?? part.start;
    const end = wordAround(text, part.end, sentenceAt(part.end - 1))?.end ?? part.end;
    const next = { start, end, parts: [part] };
    const last = statements.at(-1);
    if (!last || last.end <= sentence.start || start - last.end > 2 * REACH) {
      close(last);
      next.start -= leadLength(text, start, sentence);
      statements.push(next);
      continue;
    }
    const stop = stopAfter(text, last.end, start);
    if (stop !== undefined) {
      last.end += tailLength(text, last, { start: sentence.start, end: stop });
      next.start -= leadLength(text, start, { start: stop, end: sentence.end });
      statements.push(next);
      continue;
    }
    const gap = text.slice(last.end, start);
    const changesSides = opposing.has(part) !== opposing.has(last.parts[0]) && start >= last.end;
    const shares = changesSides
      ? (sharesOf(gap) ?? { tail: 0, lead: 0 })
      : !belongTogether(text, last, next, sentence) && sharesOf(gap);
    if (shares) {
      last.end += shares.tail;
      next.start -= shares.lead;
      statements.push(next);
    } else {
      last.end = end;
      last.parts.push(part);
    }
  }
  close(statements.at(-1));
  return statements;
}

/** The end of a full stop that follows a span. One with no capital after it may not have been taken to end a sentence. */
function stopAfter(text: string, end: number, limit: number): number | undefined {
  const stop = /^\s*[.!?]+["”]?/.exec(text.slice(end, limit));
  const word = stop && /\p{L}+\p{Ll}$/u.exec(text.slice(Math.max(0, end - 24), end));
  // With a capital after it, only an abbreviation such as "St." or "vs." would end no sentence.
  return word && splitSentences(`Of ${word[0]}. The`).length > 1 ? end + stop[0].length : undefined;
}

/** The word or number that an offset cuts in two, if it cuts one. */
function wordAround(text: string, offset: number, sentence: Span): Span | undefined {
  const from = Math.max(sentence.start, offset - REACH);
  for (const { 0: word, index } of text.slice(from, Math.min(sentence.end, offset + REACH)).matchAll(WORD)) {
    const [start, end] = [from + index, from + index + word.length];
    if (end > offset) return start < offset ? { start, end } : undefined;
  }
  return undefined;
}

/** How much of its sentence before `start` a statement needs. */
function leadLength(text: string, start: number, sentence: Span): number {
  const all = text.slice(Math.max(sentence.start, start - REACH), start);
  const whole = start - sentence.start > REACH ? all.replace(/^\S*\s*/, "") : all;
  // A semicolon, or ", but I", starts afresh.
  const afresh = [...whole.matchAll(/;(?![^(]*\))|,\s*but(?=\s+I\b)/gi)].at(-1);
  const lead = whole.slice(afresh?.index);
  return isNeutral(lead) || endsInOwnVoice(lead) ? 0 : lead.length - openerLength(lead);
}

/** How much of the rest of its sentence a statement needs: ", which is false", " is a myth", or a question mark. */
function tailLength(text: string, statement: Statement<Span>, sentence: Span): number {
  const { end } = statement;
  const all = text.slice(end, Math.min(sentence.end, end + REACH));
  const tail = sentence.end - end > REACH ? all.replace(/\s*\S*$/, "") : all;
  const isPlain = !isGoverned(text, statement) && !tail.includes("?");
  if (isNeutral(tail) || (isPlain && opensWithReasons(tail) && !/[,;–—]/.test(tail.slice(1)))) return 0;
  return withoutLastMarks(tail).length;
}

/** Whether it has gained a clause that it is the object or the subject of, as against a phrase set off by a comma. */
function isGoverned(text: string, { start, parts }: Statement<Span>): boolean {
  return /[\p{L}\p{N}]\s+$|:\s*$|["“]$/u.test(text.slice(start, parts[0].start));
}

/** Whether two spans of one sentence are halves of one statement. */
function belongTogether(text: string, last: Statement<Span>, next: Span, sentence: Span): boolean {
  if (next.start < last.end) return true;
  const first = text.slice(Math.max(last.start, sentence.start, last.end - 2 * REACH), last.end);
  const gap = text.slice(last.end, next.start);
  const second = text.slice(last.end, Math.min(sentence.end, next.start + REACH));
  if (HALF_A_PAIR.test(first) && /\b(?:but|also)\b/i.test(second)) return true;
  if (SECOND_CLAUSE.test(second) || leadReachesOver(text, last, gap, sentence)) return true;
  if (DEPENDENT.test(second) && !/\p{L}/u.test(gap)) return true;
  // Nothing parts them, as in "Nobody believes | zoos help" and "E. | coli".
  return !/[,;:–—]$/.test(first) && /^[\s."“]*$/.test(gap) && !opensWithConnective(second);
}

/** Whether what a statement has gained before it may govern the next span too: "Some say A and B", "If A, B". */
function leadReachesOver(text: string, last: Statement<Span>, gap: string, sentence: Span): boolean {
  const lead = text.slice(last.start, last.parts[0].start);
  if (!/\p{L}/u.test(lead) || !isNeutral(gap) || TURN.test(gap) || endsInOwnVoice(`,${gap}`)) return false;
  if (/\band\b/i.test(gap)) return true;
  const opening = text.slice(Math.max(sentence.start, last.start - REACH), last.parts[0].start);
  if (!/\p{L}/u.test(gap)) return isGoverned(text, last) && !CONCESSIVE.test(opening);
  // In "I doubt A because B", the reason is the writer's own. In "Some say A because B" it is not.
  return isGoverned(text, last) && !/\b(?:I|my)\b/i.test(lead);
}

/** How much of the words between two spans each needs. Nothing is returned where they could govern either. */
function sharesOf(gap: string): { tail: number; lead: number } | undefined {
  if (isNeutral(gap)) return { tail: 0, lead: 0 };
  // ", which is false, because"
  for (const { index } of gap.matchAll(/;|,\s*(?:and|so)\b|\b(?:but|because|since|however|therefore)\b/gi)) {
    const tail = withoutLastMarks(gap.slice(0, index));
    if (isNeutral(gap.slice(index)) && !/(?:\bnot|n['’]?t|\bjust|\bonly)$/i.test(tail))
      return { tail: tail.length, lead: 0 };
  }
  // ", and nobody believes"
  const opener = openerLength(gap);
  const lead = gap.slice(opener);
  const isParted = gap.slice(0, opener).trim() !== "" && !/[,;:–—]/.test(lead) && !DEPENDENT.test(lead);
  return isParted ? { tail: 0, lead: lead.length } : undefined;
}

function withoutLastMarks(words: string): string {
  return words.replace(/[\s,;:.!–—]+$/, "");
}
