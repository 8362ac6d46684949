import type { Span } from "../document/document.ts";
import { LINKING_WORDS, OPENING_WORDS, wordSet } from "./words.ts";

/** The main sections of an abstract or paper. Singular, as are the lists below. */
const SECTIONS = wordSet(`
  abstract background introduction objective aim purpose method methodology result finding conclusion discussion
  interpretation design setting participant intervention measurement summary significance`);
/** Other words that can name a section. */
const TOPICS = wordSet(`
  context rationale importance goal hypothesis question problem motivation material patient subject population sample
  procedure protocol approach measure outcome endpoint end-point point exposure analysis analyses data source selection
  extraction synthesis criteria strategy limitation implication relevance recommendation perspective evidence case
  presentation report description message highlight comment observation value originality novelty impact contribution
  application scope overview assessment evaluation variable eligibility randomization randomisation blinding masking
  harm duration location condition diagnosis lesson learned opinion covered knowledge need trial experiment animal
  statistic instrument technique type comparator follow-up outlook remark work reference review issue advance study`);
/** Words that only qualify or join those. */
const QUALIFIERS = wordSet(`
  main primary secondary key major principal principle clinical practical research experimental statistical search
  collection author reviewer general specific overall brief recent future further related expert area concluding final
  level end translational social policy practice nursing rehabilitation scientific inclusion exclusion acquisition
  basic lay plain language graphical structured public health place and or of for the in to this with`);
/** Words of labels over what is said about a paper, not in it. */
const NOTICES = wordSet(`
  registration registry identifier funding funder sponsor sponsorship grant financial keyword key-word word copyright
  acknowledgment acknowledgement disclosure interest conflict competing supplementary clinicaltrial clinicaltrials.gov
  prospero isrctn eudract doi pmid pmcid`);
const NOTICE_QUALIFIERS = wordSet(`
  number no id information detail support statement declaration systematic electronic name date url funded unique`);

const MOST_WORDS = 8;
const LONGEST_LABEL = 90;
const WORD = /(?:clinicaltrials\.gov|\p{L}+(?:-\p{L}+)?)(?:\(s\)|['’]s?)?(?![\p{L}\d])/iuy;
const JOINT = / ?[/&,] ?(?:& )?| /y;
const NUMBERING = /(?:\*\*|__|[*_[【])?(?:(?:\d{1,2}(?:\.\d{1,2})*[.)]?|[IVX]{1,4}\.|\(\d\)) )?/y;
/** What ends a label: a colon (1), the end of bold type or of a bracket (2), a stop or dash (3), or the paragraph. */
const ENDING =
  /((?:\*\*|__|[*_])? ?[:：](?:\*\*|__|[*_](?= )|-(?= ))?)|(\.?(?:\*\*|__|[\]】])[.:]?)|(\.?—|\.?\s?[-–—](?= )|\.(?= |\p{Lu}))|\.?$/uy;
/** Where a label may start: after a stop, or at a capital. */
const CANDIDATE = /(?<=[.!?]["'”’)\]]{0,2} ?)[\p{Lu}*_[【(\d]|(?<![\p{L}\d/-])\p{Lu}/gu;

export interface Label extends Span {
  /** It stands over funding, keywords, a registration or the like. */
  notice: boolean;
}

interface Word {
  text: string;
  /** Lower-case and singular. */
  key: string;
  end: number;
}

/** Finds section labels such as "RESULTS:" in one paragraph, whose white space is single spaces. */
export function findLabels(text: string): Label[] {
  const labels: Label[] = [];
  let at = 0;
  let opening = true;
  while (at < text.length) {
    const before = text.slice(Math.max(0, at - 24), at);
    const label: Label | undefined =
      opening || /[.!?]["'”’)\]]{0,2} ?$/.test(before) ? readLabel(text, at) : readLabelAfterWord(text, at, before);
    opening = label !== undefined;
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

export function startsWithLabel(line: string): boolean {
  return readLabel(line.slice(0, LONGEST_LABEL), 0) !== undefined;
}

export function isLabel(line: string): boolean {
  return readLabel(line, 0)?.end === line.length;
}

/** Whether some label of the text follows a sentence on the same line. */
export function hasInlineLabel(text: string): boolean {
  for (const match of text.matchAll(/\. ?(?=\p{Lu}[\p{L} ]{2,40}:)/gu)) {
    if (readLabel(text, match.index + match[0].length)?.notice === false) return true;
  }
  return false;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function isKnown({ key }: Word): boolean {
  return [SECTIONS, TOPICS, QUALIFIERS, NOTICES, NOTICE_QUALIFIERS].some((words) => words.has(key));
}

function inCapitals({ text }: Word): boolean {
  return !/\p{Ll}/u.test(text.replace("(s)", "")) && /\p{Lu}/u.test(text);
}

/** The words from `at` on, for as long as they could belong to a label. */
function readWords(text: string, at: number): Word[] {
  const words: Word[] = [];
  while (words.length < MOST_WORDS) {
    const found = matchAt(WORD, text, at)?.[0];
    if (!found) break;
    const lower = found.toLowerCase().replace(/\(s\)$|['’]s?$/, "");
    const key = TOPICS.has(lower) || QUALIFIERS.has(lower) || lower.endsWith("sis") ? lower : singular(lower);
    const word = { text: found, key, end: at + found.length };
    if (!isKnown(word) && !inCapitals(word)) break;
    words.push(word);
    const joint = matchAt(JOINT, text, word.end);
    if (!joint) break;
    at = word.end + joint[0].length;
  }
  return words;
}

function singular(word: string): string {
  return word.replace(/ies$/, "y").replace(/s$/, "");
}

/** Reads a label at a place where a sentence could start. */
function readLabel(text: string, start: number): Label | undefined {
  const lead = matchAt(NUMBERING, text, start)?.[0] ?? "";
  const words = readWords(text, start + lead.length);
  for (; words.length > 0; words.pop()) {
    const end = labelEnd(text, words);
    if (end !== undefined) return { start, end, notice: words.some(({ key }) => NOTICES.has(key)) };
  }
  return undefined;
}

/** Where the label of just these words ends, if they are one. The weaker its punctuation, the plainer it must be. */
function labelEnd(text: string, words: Word[]): number | undefined {
  const last = words[words.length - 1];
  const known = words.every(isKnown) && !LINKING_WORDS.has(last.key);
  const names = (list: ReadonlySet<string>) => known && words.some(({ key }) => list.has(key));
  const section =
    names(SECTIONS) || (names(TOPICS) && words.length > 1 && /^(?:measure|source|criteria|relevance)$/.test(last.key));
  const named = section || names(TOPICS) || names(NOTICES);
  const capitals = words.every(inCapitals);
  const article = /^(?:the|in|to|for|this|with|and|or|of)$/.test(words[0].key);

  const ending = matchAt(ENDING, text, last.end);
  if (ending) {
    const [whole, colon, bold, stop] = ending;
    const end = last.end + whole.length;
    // An unknown word in capitals may be an acronym, which is short.
    if (colon && capitals && (named || words.some(({ text }) => text.length > 6) || words.length > 2)) return end;
    if (article) return undefined;
    if (colon || bold) return named ? end : undefined;
    if (!/^\p{Lu}/u.test(words[0].text) && (stop || words.length > 1 || !section)) return undefined;
    if (stop)
      return section ||
        (named && capitals) ||
        names(NOTICES) ||
        (/^(?:Patients|Subjects|Context)$/.test(last.text) && words.length === 1)
        ? end
        : undefined;
    return section || (named && whole === "") ? end : undefined;
  }
  if (article || !/^\p{Lu}/u.test(words[0].text)) return undefined;
  const after = text.slice(last.end, last.end + 40);
  if (capitals)
    return named &&
      last.text.length > 2 &&
      /^ (?:\P{L}{0,2}\d|[("“]?\p{Lu}(?![\p{Lu} ]{12})|[a-z]+[\dA-Z])/u.test(after) &&
      (section || /^ \p{Lu}\p{Ll}/u.test(after)) &&
      !/^ [A-Z]+ [A-Z]+\b/.test(after)
      ? last.end
      : undefined;
  return (section || (names(NOTICES) && words.length > 1)) && startsSentence(after) ? last.end : undefined;
}

/** "Results Pain fell", but not "Results Based Financing is" or "Objective Response Rate was". */
function startsSentence(after: string): boolean {
  const match = /^ (\p{Lu}[\p{L}-]*),? (\S)/u.exec(after);
  if (!match) return false;
  const [, word, next] = match;
  return (
    OPENING_WORDS.has(word.toLowerCase()) || /^An?$/.test(word) || (/^.\p{Ll}/u.test(word) && !/\p{Lu}/u.test(next))
  );
}

/** A label with a colon counts even where the section before it lacks its full stop. */
function readLabelAfterWord(text: string, start: number, before: string): Label | undefined {
  if (!text.slice(start, start + LONGEST_LABEL).includes(":")) return undefined;
  const previous = /(\S*) ?$/.exec(before)?.[1] ?? "";
  if (LINKING_WORDS.has(previous.toLowerCase()) || /[([,;:"“]$/.test(previous)) return undefined;
  const label = readLabel(text, start);
  if (!label || text[label.end - 1] !== ":") return undefined;
  const words = readWords(text, start);
  if (!words.every(isKnown)) return undefined;
  const main = label.notice || words.some(({ key }) => SECTIONS.has(key));
  return (words.every(inCapitals) ? main || words.length > 1 : main && !/^\p{Lu}\p{Ll}/u.test(previous))
    ? label
    : undefined;
}
