import { findParagraphs } from "./paragraphs.ts";
import { wordSet } from "./words.ts";

export type Genre = "essay" | "abstract";

/** Words of one genre that the other seldom uses. */
const WORDS: Record<Genre, ReadonlySet<string>> = {
  essay: wordSet(`
    i my me you your he she his her someone everyone nobody everybody anyone something anything everything things
    people person kids lives money jobs think believe opinion agree disagree argue feel want get lot really
    should because why always never nowadays firstly secondly thirdly admittedly certainly definitely personally
    sum reasons too bad good cannot don't`),
  abstract: wordSet(`
    paper propose proposed present presents presented describe describes novel results methods method approach
    objective objectives aim aimed conclusions randomized randomised randomly assigned trial trials placebo cohort
    patients participants baseline outcome outcomes efficacy evaluate evaluated evaluation assess assessed analysis
    analyzed analysed investigate investigated measured observed significant significantly respectively median versus
    vs ci demonstrate demonstrated experiments experimental algorithm algorithms dataset datasets framework data
    associated compared findings model models parameters`),
};

/** A genre is plain when this many of its words occur, and this many times as many as of the other's. */
const LEAST_WORDS = 5;
const LEAST_RATIO = 3;
/** A text in this many paragraphs, with no word of an abstract, is an essay on fewer words. */
const IN_PARAGRAPHS = { paragraphs: 4, words: 3 };
const SAMPLE_LENGTH = 20_000;

/** What a text plainly is, by the different words of each genre in it. Of a short or doubtful text it says nothing. */
export function genreOf(text: string): Genre | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const words = [
    ...new Set(
      sample
        .toLowerCase()
        .replaceAll("’", "'")
        .match(/[a-z']+/g),
    ),
  ];
  const [essay, abstract] = [WORDS.essay, WORDS.abstract].map((list) => words.filter((word) => list.has(word)).length);
  if (essay >= Math.max(LEAST_WORDS, LEAST_RATIO * abstract)) return "essay";
  if (abstract === 0 && essay >= IN_PARAGRAPHS.words && findParagraphs(sample).length >= IN_PARAGRAPHS.paragraphs)
    return "essay";
  return abstract >= Math.max(LEAST_WORDS, LEAST_RATIO * essay) ? "abstract" : undefined;
}
