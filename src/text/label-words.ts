import { wordSet } from "./words.ts";

/** The words that section labels are made of, in the singular, by what they say of a label. */
const WORDS = {
  /** A main section of an abstract or paper. */
  section: `
    abstract background introduction objective aim purpose method methodology result finding conclusion discussion
    interpretation design setting participant intervention measurement summary significance measure criteria relevance`,
  /** A lesser section. These words are too common in prose to make a label without its punctuation. */
  topic: `
    context rationale importance goal hypothesis hypotheses question problem motivation material patient subject
    population sample procedure protocol approach outcome endpoint end-point point exposure analysis analyses data
    source selection extraction synthesis strategy limitation implication recommendation perspective evidence case
    presentation report description message highlight comment observation value originality novelty impact contribution
    application scope overview assessment evaluation variable eligibility randomization randomisation blinding masking
    harm duration location lesson learned opinion covered knowledge need trial experiment animal statistic instrument
    technique comparator follow-up outlook remark work reference review issue advance study ethic dissemination
    word`,
  /** What is said about a paper rather than in it. */
  notice: `
    keyword key-word acknowledgment acknowledgement disclosure competing supplementary identifier
    clinicaltrials.gov clinicaltrial prospero isrctn eudract doi pmid pmcid`,
  /** The same, unless it is an essay's subject. */
  "notice-or-topic":
    "registration register registry funding funder sponsor sponsorship grant financial copyright conflict",
  qualifier: `
    main primary secondary key major principal principle clinical practical research experimental statistical search
    collection author reviewer general specific overall brief recent future further related expert area concluding final
    level end translational social policy practice nursing rehabilitation scientific inclusion exclusion acquisition
    basic simple lay plain language graphical structured public health place type control classification used ethical
    cancer survivor number no id information detail support statement declaration systematic electronic name date url
    unique interest identification and or of for the in to this with`,
};

export type WordKind = keyof typeof WORDS;

const KINDS = new Map<string, WordKind>();
for (const kind of Object.keys(WORDS) as WordKind[]) {
  for (const word of wordSet(WORDS[kind])) KINDS.set(word, kind);
}

/** What a word can be in a label, whatever its case and number: "AIM(S)", "Authors'", "studies". */
export function kindOfWord(word: string): WordKind | undefined {
  const lower = word.toLowerCase().replace(/\(s\)$|['’]s?$/, "");
  return KINDS.get(lower) ?? KINDS.get(lower.replace(/ies$/, "y").replace(/s$/, ""));
}
