import type { Document } from "../../document/document.ts";
import type { Structure } from "../../text/structure.ts";
import type { Subwords } from "../../text/subwords.ts";
import type { Subgraph } from "../numbered.ts";
import { partition } from "../partition.ts";
import { MAX_COMPONENTS, type Passage, type Range, readPassages } from "../passages.ts";
import { type AddedToken, PLACES } from "./added-tokens.ts";

/** The text that a query is asked about: an abstract, or one paragraph of an essay. */
export interface Unit {
  /** BART's ids for its text. */
  ids: number[];
  /** Its components, in text order, and the tokens of each. */
  components: Subgraph["components"];
  ranges: Range[];
  /** Where a paragraph stands in its essay. */
  place?: AddedToken;
}

export interface UnitOptions {
  subwords: Subwords;
  byParagraph: boolean;
  /** The most tokens in an input. */
  maxLength: number;
}

/** An input's added tokens besides those of its components, and the two tokens around it. */
const FRAME = 8;
/** A first paragraph that is this short, in sentences, and has no component, is the essay's prompt. */
const PROMPT_SENTENCES = 2;

/**
 * The units that hold a document's `components`, which are in text order. Where the paper cuts a long text short, this
 * reads it as several units, so that no text or component is dropped.
 */
export async function unitsOf(
  document: Document,
  components: Subgraph["components"],
  { subwords, byParagraph, maxLength }: UnitOptions,
): Promise<{ units: Unit[]; structure: Structure }> {
  const room = maxLength - FRAME - Math.ceil(maxLength / 16);
  // A span adds at most two added tokens, so a sentence of a third of the room fits even if each token is a span.
  const limits = { passage: room, sentence: Math.floor(room / 3), perSpan: 2, byParagraph };
  const { passages, structure } = await readPassages(document, components, subwords, limits);

  const paragraphOf = ({ tokens }: Passage): number => tokens[0].paragraph;
  const body = passages.slice(
    passages[0]?.given.length === 0 && passages[0].sentences.length <= PROMPT_SENTENCES ? 1 : 0,
  );
  const placeOf = (passage: Passage): AddedToken => {
    if (paragraphOf(passage) === paragraphOf(body[0])) return PLACES.intro;
    return paragraphOf(passage) === paragraphOf(body[body.length - 1]) ? PLACES.conclusion : PLACES.body;
  };
  const units = body.flatMap((passage) =>
    partition(passage.given, () => 1, Math.min(MAX_COMPONENTS, limits.sentence)).map((spans) => ({
      ids: passage.tokens.map(({ id }) => id),
      components: spans.map(({ index }) => components[index]),
      ranges: byParagraph ? withMarkers(spans, passage.sentences) : spans,
      place: byParagraph ? placeOf(passage) : undefined,
    })),
  );
  return { units, structure };
}

/** Extends each span left over its discourse marker: to the start of its sentence, or to the span before it. */
function withMarkers(spans: readonly Range[], sentences: readonly Range[]): Range[] {
  return spans.map(({ first, end }, index) => {
    const sentence = sentences.findLast((one) => one.first <= first)?.first ?? first;
    return { first: Math.min(first, Math.max(sentence, spans[index - 1]?.end ?? 0)), end };
  });
}
