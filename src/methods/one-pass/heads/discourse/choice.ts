// From the tagger's probabilities to an essay's elements.
import { isComponent } from "../../../../document/discourse.ts";
import { byPosition, type Document, type Element, type Span } from "../../../../document/document.ts";
import { overlap, wordCount } from "../../../../document/offsets.ts";
import { argmax } from "../../../../tensor/value.ts";
import { type Passage, type Range, spanOf } from "../../../passages.ts";
import { classShares, likeliestSegments, type TokenScores } from "../spans/segments.ts";
import { phraseShares } from "./phrases.ts";

export interface Tagged {
  passage: Passage;
  scores: TokenScores;
}

type Type = Element["type"];
type Found = Element & { confidence: number };

/** Chosen on the Feedback Prize's dev essays. */
export const DECODING = {
  /** The powers of the two models' probabilities in their product. */
  powers: { tagger: 0.7, phrases: 0.33 },
  classWeight: 0.25,
  /** Multiplies the odds of an edge. */
  edgeOdds: 0.8,
  /** Multiplies the odds of a type. Most tokens are evidence, so the likeliest type of each would lose the short ones. */
  odds: {
    lead: 1,
    position: 1.5,
    claim: 1,
    counterclaim: 0.8,
    rebuttal: 2.4,
    evidence: 0.55,
    "concluding-statement": 1,
  },
  /** A less sure element is left out. */
  least: {
    lead: 0.5,
    position: 0.5,
    claim: 0,
    counterclaim: 0.35,
    rebuttal: 0.2,
    evidence: 0,
    "concluding-statement": 0.6,
  },
  /** A shorter one is mostly a stray piece, such as a "because" or an "and" that lies between two elements. */
  fewestWords: { lead: 8, position: 3, claim: 2, counterclaim: 3, rebuttal: 3, evidence: 8, "concluding-statement": 8 },
  /** An essay in which no position was found gets its likeliest sentence for one, if that is this likely. */
  leastThesis: 0.1,
};

/** The tagger's scores, with each token's classes weighed by what the phrases of its sentence say. */
export function withPhrases(
  { classes, edges }: TokenScores,
  table: Float32Array,
  text: string,
  passage: Passage,
): TokenScores {
  const { tokens, sentences } = passage;
  const placed = sentences.map((range) => ({
    ...spanOf(text, passage, range),
    paragraph: tokens[range.first].paragraph,
  }));
  const joined = new Float32Array(classes.length);
  phraseShares(table, text, placed).forEach((shares, index) => {
    const logs = shares.map((share) => DECODING.powers.phrases * Math.log(share + 1e-9));
    for (let token = sentences[index].first; token < sentences[index].end; token++) {
      const scores = logs.map((log, kind) => log + DECODING.powers.tagger * classes[token * logs.length + kind]);
      const total = Math.log(scores.reduce((all, score) => all + Math.exp(score), 0));
      joined.set(
        scores.map((score) => score - total),
        token * logs.length,
      );
    }
  });
  return { classes: joined, edges };
}

export function chooseElements(
  text: string,
  tagged: readonly Tagged[],
  types: readonly Type[],
): Pick<Document, "discourse" | "lacks"> {
  const read = ({ passage, scores }: Tagged, range: Range, type: Type): Found => {
    const confidence = classShares(scores, passage.tokens.length, range)[1 + types.indexOf(type)];
    return { ...spanOf(text, passage, range), type, confidence };
  };
  const segments = tagged
    .flatMap((one) =>
      likeliestSegments(weighted(one.scores, types), one.passage.tokens, DECODING.classWeight).flatMap((segment) =>
        segment.class > 0 ? read(one, segment, types[segment.class - 1]) : [],
      ),
    )
    .filter((one) => wordCount(text, one) >= DECODING.fewestWords[one.type]);
  /** The segment or the sentence that is likeliest to be of a type. */
  const likeliest = (type: Type): Found | undefined =>
    [
      ...segments.filter((one) => one.type === type),
      ...tagged.flatMap((one) => one.passage.sentences.map((sentence) => read(one, sentence, type))),
    ]
      .sort((a, b) => b.confidence - a.confidence)
      .at(0);

  let discourse = segments.filter(({ type, confidence }) => confidence >= DECODING.least[type]);
  const isMissing = (type: Type): boolean => !discourse.some((element) => element.type === type);
  const thesis = types.includes("position") && isMissing("position") ? likeliest("position") : undefined;
  if (thesis && thesis.confidence >= DECODING.leastThesis)
    discourse = [...discourse.flatMap((element) => around(text, element, thesis)), thesis].sort(byPosition);
  const lacks = types
    .filter(isMissing)
    .map((type) => [type, Math.floor(1000 * (1 - (likeliest(type)?.confidence ?? 0))) / 1000]);
  return { discourse, lacks: Object.fromEntries(lacks) };
}

function weighted({ classes, edges }: TokenScores, types: readonly Type[]): TokenScores {
  const shifts = [0, ...types.map((type) => Math.log(DECODING.odds[type]))];
  return {
    classes: classes.map((score, at) => score + shifts[at % shifts.length]),
    edges: edges.map((score, at) => score + (at % 2) * Math.log(DECODING.edgeOdds)),
  };
}

/** What is left of an element on either side of a span. */
function around(text: string, element: Found, span: Span): Found[] {
  if (!overlap(element, span)) return [element];
  const end = text.slice(0, span.start).trimEnd().length;
  const start = text.length - text.slice(span.end).trimStart().length;
  return [
    { ...element, end },
    { ...element, start },
  ].filter((piece) => piece.start < piece.end);
}

/** Each given span as the likeliest of the elements that are components. */
export function givenElements(tagged: readonly Tagged[], types: readonly Type[], given: readonly Span[]): Element[] {
  return tagged.flatMap(({ passage, scores }) =>
    passage.given.map((range) => {
      const [, ...shares] = classShares(scores, passage.tokens.length, range);
      const open = shares.map((share, index) => (isComponent(types[index]) ? share : 0));
      const best = argmax(open);
      const { start, end } = given[range.index];
      return { start, end, type: types[best], confidence: open[best] / open.reduce((all, share) => all + share) };
    }),
  );
}
