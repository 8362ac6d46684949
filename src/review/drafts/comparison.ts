// Two drafts of an essay, or two rounds of a class's drafts, compared. It describes, and holds no score.
import type { Document } from "../../document/document.ts";
import { overlap, wordCount } from "../../document/offsets.ts";
import { thesisOf } from "../essay.ts";
import { type Change, changesIn, type Quote, quoteOf } from "./changes.ts";
import { isProse } from "./draft.ts";
import type { Pair, Pairing, Unpaired } from "./pairing.ts";
import { type Question, questionsIn } from "./questions.ts";
import { type Revision, revisionOf, type Side, sentencesOf } from "./revision.ts";

export interface Named {
  id: string;
  source?: string;
}

export interface Outline extends Named {
  words: number;
  paragraphs: number;
  /** Why it may lack parts and questions. */
  flags?: Document["flags"];
  genre?: Document["genre"];
}

export interface Comparison extends Pick<Pair, "by" | "unlike"> {
  earlier: Outline;
  later: Outline;
  /** Its sentence in the later draft, if the writer left the thesis alone. */
  keptThesis?: Quote;
  /** Some sentences stand in another order. That alone is no change. */
  reordered: boolean;
  changes: Change[];
  questions: Question[];
}

export interface Comparisons {
  pairs: Comparison[];
  unpaired: Record<"earlier" | "later", (Named & Pick<Unpaired, "reason">)[]>;
}

export function compareAll({ pairs, unpaired }: Pairing): Comparisons {
  const [earlier, later] = [unpaired.earlier, unpaired.later].map((left) =>
    left.map(({ document, reason }) => ({ ...nameOf(document), reason })),
  );
  return { pairs: pairs.map(compare), unpaired: { earlier, later } };
}

export function compare({ earlier, later, by, unlike }: Pair): Comparison {
  const revision = revisionOf(earlier, later);
  const changes = changesIn(revision);
  const places = revision.passages
    .filter(({ match }) => sentencesOf(revision.later, match).some(isProse))
    .map(({ match }) => match[1].first);
  return {
    earlier: outlineOf(revision.earlier),
    later: outlineOf(revision.later),
    by,
    unlike,
    keptThesis: changes.some(({ part }) => part === "position") ? undefined : keptThesisIn(revision),
    reordered: places.some((place, i) => place < places[i - 1]),
    changes,
    questions: questionsIn(revision),
  };
}

/** The later draft's, unless a person marked it in the earlier alone, or it was found only there. */
function keptThesisIn({ earlier, later }: Revision): Quote | undefined {
  const theses = [later, earlier].flatMap((side) => {
    const thesis = thesisOf(side.document);
    return thesis ? [{ side, thesis }] : [];
  });
  const found = theses.find(({ thesis }) => thesis.corrected) ?? theses.at(0);
  if (!found) return undefined;
  const { side, thesis } = found;
  const passages = side.sentences.flatMap((sentence, at) => (overlap(sentence, thesis) ? [side.passages[at]] : []));
  const kept = passages.filter((passage) => passage !== undefined);
  const sentences = kept.flatMap(({ match }) => sentencesOf(later, match)).sort((a, b) => a.start - b.start);
  const isEdited = kept.some(({ own }) => own[side.index].some((word) => overlap(word, thesis)));
  return kept.length === 0 || kept.length < passages.length || isEdited
    ? undefined
    : quoteOf(later.document, sentences);
}

function outlineOf({ document, sentences }: Side): Outline {
  const prose = sentences.filter(isProse);
  return {
    ...nameOf(document),
    words: prose.reduce((sum, sentence) => sum + wordCount(document.text, sentence), 0),
    paragraphs: new Set(prose.map(({ paragraph }) => paragraph)).size,
    flags: document.flags,
    genre: document.genre,
  };
}

function nameOf({ id, meta: { source } }: Document): Named {
  return { id, source };
}
