import { isWordCount } from "./hand-in.ts";
import { AUXILIARY, REASONING } from "./words.ts";

const r = String.raw;

function anyOf(patterns: string[], flags = "iu"): RegExp {
  return new RegExp(patterns.join("|"), flags);
}

const YEAR = r`(?:19|20)\d\d\b`;
const SIGN = r`(?:[©Ⓒⓒ]|\(c\)|&copy;)`;
const TRIAL_ID = r`\b(?:(?:NCT|ISRCTN|CRD|ACTRN)[ :]?\d{6}|ChiCTR[-\w]{6}|(?:UMIN|DRKS|IRCT|PACTR|KCT|TCTR|jRCTs?|NTR) ?\d{3}|CTRI/\d{4}|EudraCT\D{1,12}\d{4}-)`;
const REGISTRY = r`\b(?:clinical ?trials?\. ?gov|ISRCTN|PROSPERO|EudraCT|ANZCTR|UMIN|controlled[- ]trials|trials? regist(?:ry|er))`;
const THIS_WORK = r`(?:this|the|our) (?:(?:present|current|clinical|systematic|review|study|trial|completed) ){0,2}(?:trial|study|work|research|project|review|protocol|article|paper|meta-analysis)`;

/** How a notice begins, in words that no other sentence begins with. */
const OPENINGS = [
  r`[©Ⓒⓒ](?! (?:is|means|marks|stands|signs?|symbols?)\b)`,
  r`(?:crown )?copyright:? ?(?:${SIGN}|${YEAR}(?! (?:was|is|saw)\b))`,
  r`${SIGN},? ?(?:${YEAR}|copyright|the authors?\b)`,
  r`all rights (?:are )?reserved(?:[.,)]|$)`,
  r`Psyc(?:Info|Articles) Database Record`,
  r`this (?:article|abstract) is (?:protected by copyright|a U\.?S\.? Government work)`,
  r`this is an open[- ]access (?:article|paper)`,
  r`abstract (?:from author|copyright|truncated)`,
].join("|");

const NOTICE = anyOf([
  r`^[([]?(?:${OPENINGS})`,
  r`\ball rights reserved\W*$`,
  r`^\((?:funded|supported|sponsored) (?:in part )?by\b.*\)\.?$`,
  r`^\(?(?:${THIS_WORK}|it|[\w-]+) (?:is|was|has been) (?:\w+ly |pre-?)?registered\b.*(?:${REGISTRY}|${TRIAL_ID})`,
  r`^\(?${THIS_WORK} (?:is|was|has been) (?:\w+ly |pre-?)?registered (?:\w+ly|with|at|on|in|as|under)\b.*(?:\d{4}|https?:|regist)`,
  r`^\(?(?:the )?(?:\w+ly )?(?:registered|(?:clinical )?(?:trials? )?registration)\b.*${TRIAL_ID}`,
  r`^${THIS_WORK} is (?:licensed|distributed|published|made available) under\b`,
  r`^(?:published by elsevier|for permissions?,? (?:please|e-?mail)|no commercial re-?use)`,
]);

/** Notices that only a capital sets apart from prose, when the rest is names and numbers. */
const NAMED_NOTICE =
  /^\(?(?:(?:Published|Funded|Sponsored|Supported)(?: in part)? (?:\d{4} )?by|Licensee|Copyright(?: by)?) (?:the )?\p{Lu}|^CC[ -]BY\b/u;
/** A trial's number, or a journal's year, volume and page. */
const REFERENCE = anyOf([TRIAL_ID, r`${YEAR}; ?\d+(?:\(\d+\))?: ?\w`]);
/** A notice at the end of a text. Earlier on, it may be a reason to doubt a study. */
const CLOSING_NOTICE = anyOf([
  r`^(?:this|our) (?:trial|study|work|research|project|review) (?:is|was|has been) (?:\w+ly |in part )?(?:funded|sponsored)\b`,
  r`^${THIS_WORK} (?:is|was) (?:\w+ly |in part )?(?:supported|funded) (?:in part )?by .*\b(?:grants?|foundation|institutes?|council|fund)\b`,
  r`^${THIS_WORK} received no (?:\w+ ){0,2}(?:funding|grant)`,
  r`^(?:the )?authors? (?:declares?|reports?|ha(?:ve|s)) no (?:\w+ )?(?:conflicts?|competing)`,
]);

/** Words that let a statement carry on a notice. */
const CARRIES_ON = anyOf([
  TRIAL_ID,
  r`\b(?:licen[cs]ed? (?:under|to)|under (?:\w+ ){0,4}licen[cs]e|creative commons|CC[ -]BY|public domain|government work)\b`,
  r`\b(?:published (?:by|with|under)|(?:the|its) publisher|copyright holder|permissions?|rights reserved|re-?use)\b`,
  r`\b(?:(?:this|the) abstract|original published|accuracy of the copy|individual use|supplementary)\b`,
  r`^\W?(?:\w+ ){0,3}(?:registered|registration)\b(?! for)|\bdate (?:of|assigned)\b`,
  r`\b(?:(?:funded|supported|sponsored) (?:in part )?by|funders?|grants? (?:from|no|number)|no (?:\w+ )?funding)\b`,
  r`\b(?:conflicts? of interest|competing interests?)\b|https?:|www\.|\bdoi\b`,
]);

/** Where a notice starts although the sentence before it has no space after its stop, or no stop. */
const NOTICE_START = anyOf(
  [
    r`(?<=[.!?]["'”’)\]]{0,2} ?)[([]?(?:${OPENINGS}|published by elsevier|${THIS_WORK} (?:is|was) registered)`,
    r`(?<=[.!?]["'”’)\]]{0,2})(?<!www\.)\(?(?:(?:funded|supported|published) by |${TRIAL_ID}|clinicaltrials\.gov)`,
    r`(?<=[.!?]["'”’)\]]{0,2} )\((?:funded|supported) by `,
    r`(?:(?:crown )?copyright:? ?)?[©Ⓒⓒ] ?(?:${YEAR}|the author)|(?:crown )?copyright \(c\) ?${YEAR}`,
    r`\(Psyc(?:Info|Articles) Database`,
  ],
  "giu",
);
/** What comes before a notice that is only being quoted. */
const QUOTING = /(?:\b(?:as|the|a|of|with|like|says?|reads?|writes?|put|sign|notice|line):? |[ (]["“‘']|\()$/;
/** Scopus puts the notice first, often with nothing between it and the abstract. */
const LEADING_NOTICE =
  /^(?:Copyright )?© ?\d{4}[^.]{0,80}?\b(?:Ltd|Inc|LLC|GmbH|B\.V|AG|Authors?|Author\(s\)|Society)\.? ?(?=\p{Lu}\p{Ll}* \p{Ll}{2})/u;

const LONGEST_NOTICE = 700;

/** Places in a paragraph where a notice starts or ends, whether or not they look like the end of a sentence. */
export function findNoticeEdges(text: string): number[] {
  if (text.search(NOTICE_START) < 0) return [];
  const starts = Array.from(text.matchAll(NOTICE_START), ({ index }) => index).filter(
    (at) => !QUOTING.test(text.slice(Math.max(0, at - 10), at)),
  );
  const lead = LEADING_NOTICE.exec(text)?.[0].length;
  if (lead === undefined || /^(?:of|for|and)\b/.test(text.slice(lead).split(" ", 2)[1])) return starts;
  return [lead, ...starts.filter((at) => at > lead)];
}

/** Whether a text is names, numbers and dates rather than a statement. */
function isFragment(text: string): boolean {
  if (AUXILIARY.test(text) || /\b[Ww]e\b/.test(text)) return false;
  const words = text.split(" ");
  const plain = words.filter(
    (word) =>
      /^\p{Ll}{3,}[.,;]?$/u.test(word) &&
      !/^(?:and|the|for|behalf|number|identifier|trials?|registered)\W?$/.test(word),
  );
  return plain.length <= words.length / 4;
}

/** Whether a sentence is a notice about the text, judged on its own. */
export function isNotice(sentence: string): boolean {
  if (sentence.length > LONGEST_NOTICE) return false;
  if (NOTICE.test(sentence)) return true;
  return (NAMED_NOTICE.test(sentence) || REFERENCE.test(sentence)) && isFragment(sentence);
}

/** Whether a sentence is a notice, given that no body text follows it. */
export function isClosingNotice(sentence: string): boolean {
  if (isWordCount(sentence)) return true;
  return sentence.length <= LONGEST_NOTICE && CLOSING_NOTICE.test(sentence) && !REASONING.test(sentence);
}

/** Whether a sentence that follows a notice, or a label such as "Funding:", belongs to it. */
export function continuesNotice(sentence: string): boolean {
  return sentence.length <= LONGEST_NOTICE && (isFragment(sentence) || CARRIES_ON.test(sentence));
}
