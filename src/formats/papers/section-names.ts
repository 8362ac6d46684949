/** The names that papers give their parts, in lower case and without a number. */
const NAMES = {
  abstract: "(?:structured )?abstract",
  summary: "summary|synopsis",
  introduction: "introduction|background|main(?: text)?",
  methods:
    "(?:(?:materials?|patients|subjects|participants|data) (?:and|&) |research design and |online )?" +
    "method(?:s|ology)?(?: and (?:materials|analysis))?|experimental(?: procedures| section| setup)?|experiments|" +
    "case (?:presentation|report)",
  results: "results?(?: and discussion)?|findings",
  discussion: "discussion(?: and conclusions?)?|related work",
  conclusion: "conclusions?|concluding remarks",
  appendix: "appendix(?: .*)?|appendices",
  references:
    "references?(?: and notes| cited| list)?|(?:select(?:ed)? )?bibliography|(?:works?|literature|sources) cited",
  keywords: "key ?words?(?: and phrases)?|index terms|ccs concepts|additional key words and phrases",
  /** What is said about a paper rather than in it. */
  statement:
    "acknowledge?ments?|funding(?: sources?| information| statement)?|financial (?:support|disclosures?)|" +
    "(?:declarations? of )?(?:competing|conflicts? of|conflicting) interests?(?: statement| disclosures?)?|" +
    "declarations?(?: of interests?)?|disclosures?|(?:credit )?author(?:s?['’]?s?|ship) contributions?(?: statement)?|" +
    "contributors|author(?:s['’])? (?:details|information|note)|authors|(?:author )?affiliations|" +
    "(?:(?:code|data|software)(?: and \\w+)? )(?:availability|sharing)(?: statement)?|availability of data.*|" +
    "(?:supplementary|supporting|additional) (?:materials?|information|data|files?)|(?:list of )?abbreviations|" +
    "ethics (?:approval|statement|declarations).*|consent for publication|publisher['’]s note|" +
    "pre-publication history|(?:figure|table) (?:legends|captions)|footnotes|endnotes|(?:table of )?contents",
};

export type SectionName = keyof typeof NAMES;

const PATTERNS = Object.entries(NAMES).map(([name, pattern]) => ({
  name: name as SectionName,
  pattern: new RegExp(`^(?:${pattern})$`),
}));

export const SECTION_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\.|[A-H]\.)(?: \|)? (?=\p{Lu})/u;

/** The usual part of a paper that a heading names, such as `methods` for "2. Materials and Methods". */
export function sectionName(heading: string): SectionName | undefined {
  // In lower case it is the last word of a sentence, alone on its line.
  if (heading.length > 80 || /^\p{Ll}{2}.*\.$/u.test(heading)) return undefined;
  const bare = heading
    .replace(/^[■▪] ?/, "")
    .replace(SECTION_NUMBER, "")
    .replace(/ ?[:.]$/, "")
    // Some journals space the letters out: "A B S T R A C T".
    .replace(/^(?:\p{L} )+\p{L}$/u, (spaced) => spaced.replaceAll(" ", ""))
    .toLowerCase();
  return PATTERNS.find(({ pattern }) => pattern.test(bare))?.name;
}
