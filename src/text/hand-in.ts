// What a student writes above and below an essay.
import { leadingLabel } from "./labels.ts";

const FIELD =
  /^(?:\p{L}+(?:['’]s)? )?(?:name|student|id|class|course|module|subject|period|block|grade|year|date|due|teacher|instructor|professor|tutor|school|topic|submitted (?:by|to|on)) ?:/iu;
const TASK = /^(?:(?:essay |writing )?(?:prompt|assignment|task)|essay (?:question|topic))(?: #?\d{1,2})? ?:/i;
const SMALL_WORD = /^(?:a|an|the|and|or|but|of|in|on|at|to|for|by|with|from|as|vs|van|von|de)\.?$/;
const COUNT = String.raw`(?:about |approx\.? |~ ?)?\d[\d,]{0,6}`;
const WORD_COUNT = new RegExp(
  String.raw`^[-([* ]{0,3}(?:(?:(?:total|final) )?(?:word ?count|words|wc)(?: is)?[ :=–-]{1,3}${COUNT}(?: words)?|(?:total: )?${COUNT} words)[)\].* ]{0,3}$`,
  "i",
);
const SOURCES =
  /^(?:#{1,6} |\*\*)?(?:(works? (?:cited|consulted)|bibliography|reference list|sources (?:cited|used))|references?|sources?|citations)(?: page)?(?:\*\*)?(?::|$)/i;
const CITATION = /\b(?:1[89]|20)\d\d\b|\bn\.d\.|https?:|www\.|\.(?:com|org|edu|gov)\b/;

const LONGEST_TASK = 400;
const MOST_WORDS = 15;

/** A name, a class, a date, the task or a title in capitals, given that it stands above the essay. */
export function isHeaderLine(text: string): boolean {
  if (namesTask(text)) return text.length <= LONGEST_TASK;
  const words = text.split(" ", MOST_WORDS + 1);
  if (words.length > MOST_WORDS) return false;
  if (FIELD.test(text) || isWordCount(text)) return true;
  const isCapitalised = words.every((word, i) => !/^\P{L}?\p{Ll}/u.test(word) || (i > 0 && SMALL_WORD.test(word)));
  // A longer line that is all in capitals is a sentence, shouted.
  return isCapitalised && (words.length <= 4 || /\p{Ll}/u.test(text)) && leadingLabel(text)?.form !== "marked";
}

export function namesTask(text: string): boolean {
  return TASK.test(text);
}

export function isWordCount(text: string): boolean {
  return WORD_COUNT.test(text);
}

/** Whether a line is, or starts with, a heading such as "Works Cited". */
export function namesSources(text: string): boolean {
  return SOURCES.test(text);
}

/** The paragraph that heads a list of sources, which runs from there to the end of the text; or -1. */
export function findSourceList(paragraphs: readonly string[]): number {
  if (!paragraphs.some(namesSources)) return -1;
  const lastProse = paragraphs.findLastIndex(isRunningProse);
  const start = paragraphs.findIndex((text, i) => i > Math.max(0, lastProse) && namesSources(text));
  const match = start < 0 ? null : SOURCES.exec(paragraphs[start]);
  if (!match) return -1;
  const [heading, unmistakable] = match;
  const entries = [paragraphs[start].slice(heading.length), ...paragraphs.slice(start + 1)].filter(Boolean);
  // "Sources" may head a part of an essay, and "Source: ..." may stand under a figure.
  const share = /s\W*$/i.test(heading) ? 0.5 : 1;
  const cited = entries.filter((entry) => CITATION.test(entry)).length;
  return unmistakable || cited >= share * entries.length ? start : -1;
}

/** A citation is short, or mostly names, titles and numbers. */
function isRunningProse(text: string): boolean {
  const words = text.split(" ");
  const plain = words.filter((word) => /^\p{Ll}+[.,]?$/u.test(word)).length;
  return plain > 40 || (plain > 20 && plain > 0.75 * words.length);
}
