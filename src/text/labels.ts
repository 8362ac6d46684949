import type { Span } from "../document/document.ts";
import { kindOfWord, type WordKind } from "./label-words.ts";
import { AUXILIARY, LINKING_WORDS, OPENING_WORDS } from "./words.ts";

const MOST_WORDS = 8;
const LONGEST_LABEL = 90;

const EMPHASIS = /\*\*|__|[*_[【]/y;
const NUMBER = /(?:\(\d\)|\d{1,2}(?:\.\d{1,2})*[.)]?|[IVX]{1,4}\.) /y;
const WORD = /(?:clinicaltrials\.gov|\p{L}+(?:-\p{L}+)?)(?:\(s\)|['’]s?)?(?![\p{L}\d])/iuy;
const JOINT = / ?[/\\&,] ?(?:& )?| /y;
const COLON = /(?:\*\*|__|[*_])? ?[:：](?:\*\*|__|[*_-](?= ))?/y;
const END_OF_EMPHASIS = /\.?(?:\*\*|__|[*_\]】])[.:]?/y;
const STOP_OR_DASH = /(?:\.?—|\.? ?[-–—](?= ))(?! ?\p{Ll}{2})|\.(?= |\p{Lu}|$)/uy;
const AFTER_STOP = /[.!?]["'”’)\]]{0,2} ?$/;
/** Where a label may start: after a stop, or at a word's capital. */
const CANDIDATE = /(?<=[.!?]["'”’)\]]{0,2} ?)[\p{Lu}*_[【(]|(?<![\p{L}\d/-])\p{Lu}/gu;

export interface Label extends Span {
  kind: "section" | "notice" | "notice-or-topic";
  /** A label with no punctuation is `bare`, or `doubtful` if it could as well be the first word of its sentence. */
  form: "marked" | "bare" | "doubtful";
}

interface Word {
  text: string;
  kind?: WordKind;
  end: number;
}

/** Finds labels such as "RESULTS:" in each paragraph of a text. White space in the paragraphs is single spaces. */
export function findLabels(paragraphs: string[]): Label[][] {
  const found = paragraphs.map(labelsOf);
  // With nothing under it, a label is only a short sentence, unless a colon or bold type says otherwise.
  const ending = paragraphs.at(-1) ?? "";
  if (found.at(-1)?.at(-1)?.end === ending.length && /[\p{L}.]$/u.test(ending.slice(-1))) found.at(-1)?.pop();

  const unmarked = found.flat().filter(({ form }) => form !== "marked");
  // "Results 120 women enrolled" has a label only in a text whose other labels are as bare.
  const bareByHabit = unmarked.length > 2 && unmarked.some(({ form }) => form === "bare");
  return bareByHabit ? found : found.map((labels) => labels.filter(({ form }) => form !== "doubtful"));
}

/** The label that a line starts with. */
export function leadingLabel(line: string): Label | undefined {
  const label = readLabel(line, 0);
  return label?.form === "doubtful" ? undefined : label;
}

export function isLabel(line: string): boolean {
  return leadingLabel(line)?.end === line.length;
}

/** Whether some section's label follows a sentence on the same line. */
export function hasInlineLabel(text: string): boolean {
  for (const match of text.matchAll(/\. ?(?=\p{Lu}[\p{L} ]{2,40}:)/gu)) {
    if (readLabel(text, match.index + match[0].length)?.kind === "section") return true;
  }
  return false;
}

function labelsOf(text: string): Label[] {
  const labels: Label[] = [];
  let label: Label | undefined;
  let at = 0;
  while (at < text.length) {
    const before = text.slice(Math.max(0, at - 24), at);
    const opening = at === 0 || label !== undefined || AFTER_STOP.test(before);
    // Right after a label, another needs its punctuation: in "Results: Patients 65 or older", it is prose.
    const stacked: boolean = label !== undefined && !/^(?:abstract|summary)/i.test(text.slice(label.start, label.end));
    label = opening ? readLabel(text, at) : readLabelAfterWord(text, at, before);
    if (stacked && label?.form !== "marked") label = undefined;
    if (label) {
      labels.push(label);
      at = text[label.end] === " " ? label.end + 1 : label.end;
    } else {
      CANDIDATE.lastIndex = at + 2;
      at = CANDIDATE.exec(text)?.index ?? text.length;
    }
  }
  return labels;
}

/** Where a match that starts at `at` ends. */
function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function inCapitals({ text }: Word): boolean {
  return /^\p{Lu}\P{Ll}*(?:\(s\))?$/u.test(text);
}

/** The words from `start` on, for as long as they could belong to a label. */
function readWords(text: string, start: number): Word[] {
  const words: Word[] = [];
  let at: number | undefined = start;
  while (at !== undefined && words.length < MOST_WORDS) {
    const end = endOf(WORD, text, at);
    if (end === undefined) break;
    const word = { text: text.slice(at, end), kind: kindOfWord(text.slice(at, end)), end };
    if (!word.kind && !inCapitals(word)) break;
    words.push(word);
    at = endOf(JOINT, text, end);
  }
  return words;
}

/** Reads the longest label at a place where a sentence could start. */
function readLabel(text: string, start: number): Label | undefined {
  const opened = endOf(EMPHASIS, text, start) ?? start;
  // Inside a paragraph, a number without brackets more likely ends the sentence before.
  const numbered = start === 0 || text[opened] === "(" ? endOf(NUMBER, text, opened) : undefined;
  for (const words = readWords(text, numbered ?? opened); words.length > 0; words.pop()) {
    const markedEnd = endOfMark(text, words, opened > start);
    const form = markedEnd === undefined ? bareForm(text, words) : "marked";
    if (form) return { start, end: markedEnd ?? words[words.length - 1].end, kind: kindOfLabel(words), form };
  }
  return undefined;
}

function kindOfLabel(words: Word[]): Label["kind"] {
  const text = words.map((word) => word.text).join(" ");
  if (words.some(({ kind }) => kind === "notice") || /key words|trials? (?:\w+ )?(?:number|id)/i.test(text))
    return "notice";
  if (!words.some(({ kind }) => kind === "notice-or-topic")) return "section";
  return /trial|study|review|number|source|interest/i.test(text) || words.every(inCapitals)
    ? "notice"
    : "notice-or-topic";
}

/** Whether the words name a part of a text: all are known, one does more than qualify, and none dangles. */
function isName(words: Word[]): boolean {
  const dangling = [words[0], words[words.length - 1]].some(({ text }) =>
    /^(?:the|this|no|and|or|of|for|in|to|with)$/i.test(text),
  );
  return !dangling && words.every(({ kind }) => kind) && words.some(({ kind }) => kind !== "qualifier");
}

function namesSection(words: Word[]): boolean {
  return words.some(({ kind }) => kind === "section");
}

/** Where the label ends, if punctuation or the paragraph's end marks these words as one. */
function endOfMark(text: string, words: Word[], emphasised: boolean): number | undefined {
  const { end } = words[words.length - 1];
  const colon = endOf(COLON, text, end);
  if (!isName(words))
    return colon !== undefined && isUnlistedLabel(words, text.slice(colon, colon + 40)) ? colon : undefined;
  if (colon !== undefined) return colon;
  if (!/^\p{Lu}/u.test(words[0].text)) return undefined;
  if (emphasised) return endOf(END_OF_EMPHASIS, text, end);
  if (readsAsProse(words)) return undefined;
  if (end === text.length) return end;
  const stop = endOf(STOP_OR_DASH, text, end);
  return stop === text.length && !namesSection(words) ? undefined : stop;
}

/** "Patients value evidence." and "Clinical trial." are made of label words too. */
function readsAsProse(words: Word[]): boolean {
  const verbs =
    /^(?:(?:report|need|work|value|support|impact|harm|question)s?|review|study|trial|learned|used|patients)$/;
  return words.some(
    ({ text }, i) =>
      i > 0 &&
      verbs.test(text) &&
      !/^(?:and|of|the|related|future)$/i.test(words[i - 1].text) &&
      !namesSection(words.slice(i + 1)),
  );
}

/** Journals coin labels of their own, in capitals. An acronym is shorter, and a shouted sentence goes on in capitals. */
function isUnlistedLabel(words: Word[], after: string): boolean {
  const long = words.length > 2 || words.some(({ text, kind }) => text.length > 6 || kind === "section");
  return long && words.every(inCapitals) && (after === "" || /\p{Ll}|^\P{L}*[A-Z]*\d/u.test(after));
}

/** Judges a label that has no punctuation, as in "RESULTS Pain fell", by what follows it. */
function bareForm(text: string, words: Word[]): Label["form"] | undefined {
  const last = words[words.length - 1];
  const after = text.slice(last.end, last.end + 40);
  if (!after.startsWith(" ") || !/^\p{Lu}/u.test(words[0].text) || !isName(words)) return undefined;
  const [, next = "", second = ""] = after.split(" ");
  if (/^\p{Ll}[\p{Ll}-]*\W?$/u.test(next) || !/^["“‘]?[\p{L}\d]/u.test(next)) return undefined;

  const notice = kindOfLabel(words) === "notice" && words.length > 1;
  // In "Background Type 2 diabetes" and "Results Study 1", the second word is the sentence's.
  const overrun = last.kind === "qualifier" || (last.kind === "topic" && words.at(-2)?.kind === "section");
  if (overrun && !notice) return undefined;
  const capitalised = /^\p{Lu}\p{Ll}/u.test(next);
  if (words.every(inCapitals)) {
    if (!/\p{Ll}/u.test(after)) return notice ? "bare" : undefined;
    return namesSection(words) || notice || capitalised ? "bare" : "doubtful";
  }
  if (!namesSection(words) && !notice) return capitalised && second === second.toLowerCase() ? "doubtful" : undefined;
  // "Results Pain fell", but not "Objective Response Rate was" or "Design A was".
  const opens = capitalised
    ? OPENING_WORDS.has(next.toLowerCase()) || /^\p{Ll}/u.test(second)
    : next === "A" && !AUXILIARY.test(second);
  return opens || notice ? "bare" : "doubtful";
}

/** A label with a colon counts even where the section before it lacks its full stop. */
function readLabelAfterWord(text: string, start: number, before: string): Label | undefined {
  if (!text.slice(start, start + LONGEST_LABEL).includes(":")) return undefined;
  const words = readWords(text, start);
  if (words.length === 0 || !isName(words)) return undefined;
  const previous = before.trimEnd().split(" ").at(-1) ?? "";
  if (LINKING_WORDS.has(previous.toLowerCase()) || /[([,;:"“]$/.test(previous)) return undefined;
  const label = readLabel(text, start);
  if (!label || text[label.end - 1] !== ":") return undefined;
  const main = namesSection(words) || /^(?:trial|key|funding)/i.test(words[0].text);
  const clear = words.every(inCapitals)
    ? main || !/^\p{Lu}+$/u.test(previous)
    : main && !/^\p{Lu}\p{Ll}/u.test(previous);
  return clear ? label : undefined;
}
