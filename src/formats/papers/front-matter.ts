import { endsInStop } from "../../text/lines.ts";
import { doiIn, type RawRecord } from "../records/record.ts";
import { type Block, isProse, wordCount } from "./blocks.ts";
import { sectionName } from "./section-names.ts";

/** How the lines start that a journal prints around a paper. */
const IMPRINTS = [
  /^\W{0,3}(?:received|accepted|published|revised)(?: online| on)?:? (?=.{0,20}\b(?:19|20)\d\d\b)(?:\d|\p{L}+\.? \d)/iu,
  /^\W{0,3}correspond(?:ence(?: ?:| to| should)|ing authors?\b)/i,
  /^\W{0,3}(?:citation|(?:academic )?editor|e-?mail|doi|pmid|issn) ?:/i,
  /^(?:(?:to |how to |please )?cite this|(?:https?:\/\/)?(?:dx\.)?doi\.org\/|doi 10\.)/i,
  /^(?:©|(?:crown )?copyright:? ?(?:©|\(c\)|\d{4})|this is an open[- ]access|permission to make digital)/i,
];
const KEYWORDS =
  /(?:^|(?<=\. ))(?:(?:Additional )?Key ?[Ww]ords?(?: and Phrases)?|KEY ?WORDS?|Index Terms|CCS Concepts|PACS(?: numbers)?)(?: ?[:.—–]| (?=\p{Lu}))/u;
const INSTITUTION =
  /\b(?:universit|depart|institut|school|college|hospital|faculty|cent(?:er|re)|division|laborator|journal|article|press)/i;
const PERSON = /^\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|van|von|de[lnr]?|d[aiu]|dos|l[ae]|ten|al|bin)){1,4}$/u;
const DEGREE = /^(?:M\.?D|Ph\.?D|D?Phil|[BM]\.?(?:Sc?|A)|MPH|RN|MBBS|PharmD|DrPH|F[A-Z]{2,4}|Jr|et al)\.?$/;

export function isImprint(text: string): boolean {
  return IMPRINTS.some((imprint) => imprint.test(text));
}

/** Where a list of keywords starts in a paragraph, or -1. */
export function keywordsAt(text: string): number {
  return text.search(KEYWORDS);
}

/** The block that a text gives as its title: one marked so, else a first line that is no sentence. */
export function titleOf(blocks: readonly Block[]): Block | undefined {
  const marked = blocks.find(({ kind }) => kind === "title");
  const [first, second] = [blocks.at(0), blocks.at(1)];
  if (marked || !first || sectionName(first.text)) return marked;
  const standsAlone =
    wordCount(first.text) < 25 && !endsInStop(first.text.replace(/\?$/, "")) && second && isProse(second);
  return first.kind === "heading" || standsAlone ? first : undefined;
}

/** What a paper prints about itself above its text, and in the `margins` of its first page. */
export function printedFields(front: readonly Block[], margins: readonly string[]): RawRecord {
  const title = titleOf(front) ?? front.slice(0, 1).find((block) => !isProse(block) && !sectionName(block.text));
  const below = front.slice(title ? front.indexOf(title) + 1 : 0).slice(0, 5);
  const byline = below.findIndex(({ text }) => namesIn(text).length > 0);
  // Prose may cite other papers.
  const lines = [
    ...margins,
    ...front.filter((block) => !isProse(block) || isImprint(block.text)).map(({ text }) => text),
  ];
  const first = (pattern: RegExp): string | undefined => lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);
  return {
    title: title?.text.replace(/(?<=\p{L})[*∗†‡⋆☆,]{1,9}$/u, ""),
    authors: byline < 0 ? undefined : namesIn(below[byline].text),
    year:
      first(/\b((?:19|20)\d\d)(?:[;,)] ?\d{1,3} ?[:(,–-]|, Article)/) ??
      first(/(?:©|\bcopyright\b|\bpublished\b)[^;©]{0,30}?\b((?:19|20)\d\d)\b/i),
    journal: first(/^Journal: (.+)/),
    doi: lines.map(doiIn).find(Boolean),
    pmid: first(/\bPMID:? ?(\d+)/),
  };
}

/** The people in a byline, without their degrees and footnote marks. Any other line has none. */
export function namesIn(line: string): string[] {
  if (wordCount(line) > 300 || INSTITUTION.test(line) || sectionName(line)) return [];
  const names = line
    .replace(/^(?:by|authors?:) /i, "")
    .replace(/\^\S*|[\d⁰¹²³⁴-⁹*∗†‡§¶#✉☯[\]]+/g, ",")
    .split(/[,;·|&]|\b(?:and|AND)\b/)
    .map((name) => name.trim())
    .filter((name) => name.length > 1 && !DEGREE.test(name));
  return names.every((name) => PERSON.test(name)) ? names : [];
}
