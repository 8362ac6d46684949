import type { Span } from "../document/document.ts";
import { cutAt } from "./spans.ts";
import { endsSentence, type Stop, skipsCapitals } from "./stops.ts";

const CITATION = String.raw`\[\d[\d,;–\- ]{0,30}\]|\(\d{1,3}(?:[,–-] ?\d{1,3}){0,8}\)|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{0,20}`;
const BARE_CITATION = String.raw`(?<=[a-z)]{3}\.)\d{1,3}(?:[,–-]\d{1,3}){0,8}`;
/** A stop with the quotes, brackets and citation marks that stay with its sentence. */
const STOP = new RegExp(
  String.raw`([\p{Sentence_Terminal}…]+)(["'”’»)\]」』*_]*)((?:${CITATION}|${BARE_CITATION}){1,5}(?= \P{Ll}| [a-z]+[\dA-Z]|$))?( ?)`,
  "gu",
);
/** How far a rule looks to either side of a stop. */
const CONTEXT = 60;
/** A longer stretch between brackets is more likely two stray brackets than one aside. */
const LONGEST_ASIDE = 250;

/** Splits one paragraph, whose white space is single spaces, into sentences. */
export function splitSentences(text: string): Span[] {
  if (text.search(STOP) < 0) return cutAt(text, []);
  const standard = unicodeBreaks(text);
  const asides = findAsides(text);
  const isUncapitalised = skipsCapitals(text);
  const cuts: number[] = [];
  let aside = 0;
  for (const match of text.matchAll(STOP)) {
    const [whole, mark, closers, citation, space] = match;
    const next = match.index + whole.length;
    while (aside < asides.length && asides[aside].end <= next) aside++;
    if (aside < asides.length && asides[aside].start < match.index) continue;
    const stop: Stop = {
      before: text.slice(Math.max(cuts.at(-1) ?? 0, match.index - CONTEXT), match.index),
      mark,
      closed: closers !== "",
      spaced: space !== "",
      after: text.slice(next, next + CONTEXT),
      skipsCapitals: isUncapitalised,
    };
    if (endsSentence(stop) ?? (citation !== undefined || standard.has(next))) cuts.push(next);
  }
  return cutAt(text, cuts);
}

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const WINDOW = 2000;

/** Unicode's sentence breaks. V8 copies the whole input for every segment, so it gets one window at a time. */
function unicodeBreaks(text: string): Set<number> {
  const breaks = new Set<number>();

  for (let start = 0; start < text.length; start += WINDOW) {
    const from = Math.max(0, start - CONTEXT);
    for (const { index } of segmenter.segment(text.slice(from, start + WINDOW + CONTEXT))) {
      if (from + index >= start && from + index < start + WINDOW) breaks.add(from + index);
    }
  }
  return breaks;
}

/** The outermost short stretches in brackets, in order. */
function findAsides(text: string): Span[] {
  const asides: Span[] = [];
  const open: number[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[()[\]]/g)) {
    if (bracket === "(" || bracket === "[") {
      open.push(index);
      continue;
    }
    const start = open.pop();
    if (start === undefined || index - start > LONGEST_ASIDE) continue;
    while ((asides.at(-1)?.start ?? -1) > start) asides.pop();
    asides.push({ start, end: index + 1 });
  }
  return asides;
}
