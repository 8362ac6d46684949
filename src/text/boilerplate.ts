function anyOf(patterns: string[], flags = "iu"): RegExp {
  return new RegExp(patterns.join("|"), flags);
}

const r = String.raw;
const YEAR = r`(?:19|20)\d\d\b`;
const SIGN = r`(?:[©Ⓒⓒ]|\(c\)|&copy;)`;
const TRIAL_ID = r`\b(?:NCT ?\d{6,}|ISRCTN ?\d{6,}|CRD ?\d{8,}|ACTRN ?\d{8,}|ChiCTR[-\w]{6,}|(?:UMIN|DRKS|IRCT|PACTR|KCT|TCTR|jRCTs?|NTR) ?\d{3,}|CTRI/\d{4})`;
const REGISTRY = r`\b(?:clinical ?trials?\.gov|ISRCTN|PROSPERO|EudraCT|ANZCTR|UMIN|controlled[- ]trials|trials? regist(?:ry|er))`;
const THIS_WORK = r`(?:this|the|our)(?: present| current)? (?:(?:clinical|systematic|review|study|trial) )?(?:trial|study|work|research|project|review|protocol|article|paper|meta-analysis)`;

/** How a notice begins. These start a sentence wherever they follow a stop, with or without a space. */
const OPENING = anyOf([
  r`[©Ⓒⓒ](?! (?:is|means|marks|stands|signs?|symbols?)\b)`,
  r`(?:crown )?copyright:? ?(?:${SIGN}|${YEAR})`,
  r`${SIGN},? ?(?:${YEAR}|copyright|the authors?\b)`,
  r`all rights reserved(?:[.,)]|$)`,
  r`Psyc(?:Info|Articles) Database Record`,
  r`this article is protected by copyright`,
  r`this is an open[- ]access (?:article|paper)`,
  r`(?:funded|supported|sponsored) by (?=[^()]{0,300}(?:\)\.?$|${REGISTRY}))`,
]);

const NOTICE = anyOf([
  r`^[([]?(?:${OPENING.source})`,
  r`\ball rights reserved\W*$`,
  r`^[([]?(?:${THIS_WORK}|it) (?:is|was|has been) (?:\w+ly |pre-?)?registered\b.*(?:${REGISTRY}|${TRIAL_ID})`,
  r`^[([]?(?:\w+ly )?(?:registered|(?:clinical )?(?:trials? )?registration)\b.*(?:${REGISTRY}|${TRIAL_ID})`,
  r`^[([]?${THIS_WORK} (?:is|was) (?:\w+ly |in part )?(?:funded|sponsored|supported (?:in part )?by (?:an? )?(?:\w+ )?grants?)\b`,
  r`^${THIS_WORK} is (?:licensed|distributed|published|made available) under\b`,
  r`^\[?abstract (?:from author|copyright|truncated)`,
  r`^\(abstract truncated`,
]);

/** Notices that only the capital of a name sets apart from prose. */
const NAMED_NOTICE = /^\(?(?:Published|Funded|Sponsored|Licensee|Copyright)(?: by)? (?:the )?\p{Lu}/u;
const IDENTIFIER = anyOf([TRIAL_ID, REGISTRY]);

/** Words that let a sentence carry on a notice. */
const CARRIES_ON = anyOf([
  TRIAL_ID,
  REGISTRY,
  r`\b(?:copyright|licen[cs]e[de]?|creative commons|published|publisher|permissions?|reserved|re-?use|reproduc\w+)\b`,
  r`\b(?:registered|registration|funded|funders?|grants?|sponsors?|supported by|declare[sd]?|abstract|public domain)\b`,
  r`\b(?:no (?:\w+ )?funding|conflicts? of interest|competing interests?|supplementary|original published)\b`,
  r`https?:|www\.|\bdoi\b`,
]);

const VERB = /\b(?:is|are|was|were|has|have|had|should|must|can|could|may|might|will|would|do|does|did|not|because)\b/;

/** Whether a text is names, numbers and dates rather than a statement. */
function isFragment(text: string): boolean {
  const words = text.split(" ");
  const small = words.filter(
    (word) => /^\p{Ll}{3}/u.test(word) && !/^(?:and|the|for|behalf|number|identifier)\W?$/.test(word),
  );
  return small.length <= words.length / 5 && !VERB.test(text);
}

const TAIL_START = new RegExp(
  r`(?<=[.!?]["'”’)\]]{0,2} ?)[([]?(?:${OPENING.source}|published by |${THIS_WORK} (?:is|was) registered|${TRIAL_ID}|clinical ?trials?\.gov)|(?:(?:crown )?copyright:? ?)?[©Ⓒⓒ] ?(?:${YEAR}|the author)|copyright (?:\(c\) ?)${YEAR}|\(Psyc(?:Info|Articles) Database`,
  "giu",
);

/** Places where a notice starts, even if no space or stop parts it from the sentence before. */
export function findNoticeStarts(text: string): number[] {
  return Array.from(text.matchAll(TAIL_START), ({ index }) => index).filter(
    (at) =>
      !/(?:\b(?:as|the|a|of|with|like|says?|reads?|write|put) |["“‘'(])$/.test(text.slice(Math.max(0, at - 8), at)) ||
      /\.["']$/.test(text.slice(at - 2, at)),
  );
}

const LONGEST_NOTICE = 700;

/** Whether a sentence is a notice about the paper, judged on its own. */
export function isNotice(sentence: string): boolean {
  if (sentence.length > LONGEST_NOTICE) return false;
  if (NOTICE.test(sentence)) return true;
  return (NAMED_NOTICE.test(sentence) || IDENTIFIER.test(sentence)) && isFragment(sentence);
}

/** Whether a sentence that follows a notice, or a label such as "Funding:", belongs to it. */
export function continuesNotice(sentence: string): boolean {
  return isFragment(sentence) || CARRIES_ON.test(sentence);
}
