import { LINKING_WORDS, OPENING_WORDS, wordSet } from "./words.ts";

// Abbreviations, by whether a sentence can end on them.
const NEVER_LAST = wordSet(`
  vs v.s e.g eg i.e ie cf viz approx incl excl esp dr drs mr mrs prof st mt subsp var cv w.r.t a.k.a`);
const BEFORE_A_NUMBER = wordSet(`
  fig figs tab eq eqs eqn ref refs no nos nr vol pp p ch chap art suppl ca c v max est ver exp reg
  jan feb mar apr jun jul aug sep sept oct nov dec`);
const SOMETIMES_LAST = wordSet("al etc inc ltd co corp bros jr sr sp spp resp dept univ ph.d v");
const SHORTENED = wordSet(
  "min mins sec secs hr hrs wk wks mo yr yrs mg ml kg cm km ft oz lb lbs mph temp tech govt ave",
);
const DOTTED_LETTERS = /^(?:\p{L}\.)+\p{L}$/u;

/** Words that open a sentence far more often than they follow an abbreviation inside one. */
const SURE_OPENING =
  /^(?:i|it|its|we|they|he|she|you|the|this|these|there|my|our|however|therefore|also|so|but|if|when|why|what)\b/;

/** The second word of a species' name, which some writers give a capital. */
const SPECIES =
  /^(?:coli|diff(?:icile)?|pylori|aureus|(?:para)?typhi(?:murium)?|enteritidis|epidermidis|albicans|falciparum|vivax|tuberculosis|pyogenes|mutans|elegans|faecium|jejuni|[a-z]{3,}(?:iae|zae|ii|ensis|oides|alis|osa))\b/i;

const ITEM_NUMBER = /(?:^|[:;] )(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]+|[IVX]+)$/;
/** Digits followed by what follows a measurement, not a count that opens a sentence. */
const DECIMALS =
  /^\d+(?:%(?! of)|[,;)]\D|\.(?!\d)|-\d+\.| (?:months|weeks|days|years|[mk]?g|m[lLm]|vs?|versus|and|to|in|for)\b| \+)/;

/** A full stop or the like, with the text around it. */
export interface Stop {
  /** The end of the sentence so far, without the stop. */
  before: string;
  mark: string;
  /** A closing quote or bracket follows the mark. */
  closed: boolean;
  spaced: boolean;
  after: string;
  /** The paragraph's writer starts sentences with a small letter. */
  skipsCapitals?: boolean;
}

/** What scientific prose says of a stop, or undefined where Unicode's rule will do. */
export function endsSentence(stop: Stop): boolean | undefined {
  const { before, mark, closed, spaced, after } = stop;
  if (!/^[.!?…]+$/.test(mark)) return undefined;
  if (!/[\p{L}\p{N}]/u.test(before) || /^[,;:.)\]]/.test(after)) return false;
  if (/^(?:gov|org|com)\b/.test(after) || before.endsWith("www")) return false;
  // "Staph. aureus"
  if (
    mark === "." &&
    /(?:^|[ (])(?:\p{Lu}\p{Ll}{1,5}|staph|strep)$/u.test(before) &&
    /^\p{Ll}/u.test(after) &&
    SPECIES.test(after)
  )
    return false;
  if (stop.skipsCapitals && /^["“‘']?\p{Ll}/u.test(after)) return endsBeforeSmallLetter(stop);
  if (!spaced) return endsWithoutSpace(stop);
  if (closed || mark !== ".") return !/^\P{L}?\p{Ll}+\b/u.test(after) || (!closed && /[!?]/.test(mark) && opens(after));
  if (ITEM_NUMBER.test(before) && !/\d: \d+$/.test(before)) return false;

  const word = lastWord(before);
  const lower = word.toLowerCase();
  // In capitals these are other words: ST, MR, VS.
  const acronym = /^[A-Z]{2,}$/.test(word);
  if ((NEVER_LAST.has(lower) && !acronym) || word === "Ms" || /\b(?:i\. e|e\. g)$/.test(before)) return false;
  if (BEFORE_A_NUMBER.has(lower) && !acronym && word !== "C" && /^(?:[#(]?[A-Z]{0,8}-?\d|[IVX]+\b)/.test(after))
    return false;
  if ((SOMETIMES_LAST.has(lower) && !acronym) || DOTTED_LETTERS.test(word)) return endsAtAbbreviation(word, after);
  if (/^\p{Lu}$/u.test(word)) return endsAtCapital(before, after);
  if (/^\d/.test(after)) return !isBrokenNumber(before, after);
  if (/^\p{Ll}/u.test(after)) return isLowerCaseName(after) || opensInLowerCase(word, after);
  if (/^[(["“‘']?\d/.test(after)) return true;
  return undefined;
}

/** The last run of letters and inner dots, unless it is the tail of a code or unit such as "5-FU" or "mg/L". */
function lastWord(before: string): string {
  return /(?:^|[ (["“])([\p{L}.]+)$/u.exec(before.slice(-24))?.[1] ?? "";
}

function firstWord(after: string): string {
  return /^\p{L}*/u.exec(after)?.[0] ?? "";
}

function opens(after: string): boolean {
  return OPENING_WORDS.has(firstWord(after).toLowerCase()) || /^(?:An?|I) /.test(after);
}

/** "Pain fell.Sleep improved", but not "ClinicalTrials.Gov", "St.John" or a web address. */
function endsWithoutSpace({ before, after }: Stop): boolean {
  if (!/^(?:\p{Lu}\p{Ll}+[ ,-]|A |I )/u.test(after) || /^(?:Gov|Com|Org|Net)\b/.test(after)) return false;
  const token = before.slice(before.lastIndexOf(" ") + 1);
  if (/:\/\/|www\.|@/.test(token) || NEVER_LAST.has(lastWord(before).toLowerCase())) return false;
  return /(?:^\p{Ll}{3,}|-\p{Ll}{3,}|[)\]%])$/u.test(token) || (opens(after) && /[\p{L}\d]{2}$/u.test(token));
}

/** "in the U.S. We asked", but not "the U.S. Army" or "Mayer et al. (2020)". */
function endsAtAbbreviation(word: string, after: string): boolean {
  if (!/^\p{Lu}/u.test(after)) return false;
  return opens(after) || (/^(?:etc|resp|spp|al|[a-z.]{3,}\.[a-z]|[a-z]\.[a-z])$/.test(word) && /^.\p{Ll}/u.test(after));
}

/** "vitamin D. Pain fell", but not "John F. Kennedy", "by J. Smith" or "E. coli". */
function endsAtCapital(before: string, after: string): boolean {
  if (/^\p{Ll}/u.test(after)) return isLowerCaseName(after);
  if (/^\p{Lu}\./u.test(after)) return false;
  if (opens(after) || !/^\p{Lu}\p{Ll}/u.test(after)) return true;
  const previous = before.slice(0, -1).trimEnd();
  const word = lastWord(previous);
  if (/^(?:group|arm|vitamin|hepatitis|type|phase|stage|grade|class|part|study|appendix)$/i.test(word)) return true;
  if (SPECIES.test(after)) return false;
  if (/\b[A-Z\d]+ (?:and|or|to|than|vs\.?|versus)$/.test(previous)) return true;
  return !LINKING_WORDS.has(word) && !/^\p{Lu}(?:\p{Ll}+|\.)$/u.test(word) && !/[(,]$/.test(previous);
}

/** Older records have a space after the decimal point: "P =. 004", "fell by 1. 4%". */
function isBrokenNumber(before: string, after: string): boolean {
  if (/(?:[=<>≤≥] ?|[ (-]0| )$/.test(before)) return true;
  if (!/(?:^|[^\w.])\d{1,3}$/.test(before)) return false;
  return DECIMALS.test(after);
}

/** Names that keep a small first letter at the start of a sentence: p53, mRNA, β-blockers, t-tests. */
function isLowerCaseName(after: string): boolean {
  return /^(?:[a-z]{1,5}-?[\dA-Z]|[α-ω][-\d]|[a-z]-[a-z]{3}|clinicaltrials\.|www\.|https?:)/.test(after);
}

/** A writer who skips capitals, as against an abbreviation that is not listed. */
function opensInLowerCase(word: string, after: string): boolean {
  return word.length > 4 || /^(?:i|it|we|they|he|she|you|this|these|there|however|therefore|so|but)\b/.test(after);
}

/** Whether a paragraph starts with a plain word in small letters, or has such a word after a stop that is beyond doubt. */
export function skipsCapitals(paragraph: string): boolean {
  const start = /^(?:\P{L}{1,9} )?["“‘']?\p{Ll}[\p{Ll}'’]*[,.:]? /u.test(paragraph);
  if (start && !/[.!?] \p{Lu}\p{Ll}/u.test(paragraph)) return true;
  for (const { 1: word, 0: whole, index } of paragraph.matchAll(/(?<= )(\p{Ll}{2,20}) ?\. (?=\p{Ll})/gu)) {
    const after = paragraph.slice(index + whole.length, index + whole.length + 12);
    if (!isAbbreviation(word) && (SURE_OPENING.test(after) || (start && word.length > 4))) return true;
  }
  return false;
}

function isAbbreviation(word: string): boolean {
  const isListed = [NEVER_LAST, SOMETIMES_LAST, SHORTENED].some((words) => words.has(word));
  return isListed || word.length === 1 || DOTTED_LETTERS.test(word);
}

/** Where capitals are no guide, a stop ends its sentence unless it shortens a word or is inside a quotation. */
function endsBeforeSmallLetter({ before, mark, closed, spaced, after }: Stop): boolean {
  const word = lastWord(before).toLowerCase();
  const isSure = SURE_OPENING.test(after);
  if (mark.length > 1 && !/[!?]/.test(mark)) return false;
  if (!spaced) return isSure && /(?:^| )\p{L}{2,}$/u.test(before) && !isAbbreviation(word);
  if (closed) return isSure && !/^\p{L}+ (?:said|says|asked|asks)\b/u.test(after);
  if (mark !== ".") return true;
  if (NEVER_LAST.has(word) || /\b(?:ms|i\. e|e\. g)$/.test(before) || ITEM_NUMBER.test(before)) return false;
  // "at 7 a.m. when it is dark" goes on.
  return !isAbbreviation(word) || (isSure && !/^(?:so|but|if|when)\b/.test(after)) || isLowerCaseName(after);
}
