// From documents to training examples. Heads that read a text as it stands learn from one encoding of it.
import type { Document } from "../../document/document.ts";
import type { Warn } from "../../errors.ts";
import type { Random } from "../../random.ts";
import { type Passage, readPassages } from "../passages.ts";
import type { Definition } from "./definition.ts";
import type { Fed, HeadLearner } from "./heads/head.ts";

/**
 * A text of up to this many characters is one example, and is tokenised only when it is drawn, so that a large corpus
 * starts at once and takes little memory. A longer one gives an example for each passage.
 */
const LONGEST_WHOLE = 10_000;

export interface Taught {
  learner: HeadLearner;
}

/** The passages of one example, each with what it teaches. */
type Drawn = { passage: Passage; heads: (Fed & Taught)[] }[];
type DrawExample = (random: Random) => Promise<Drawn>;

export async function examplesFor(
  { subwords, limits }: Definition,
  courses: readonly (Taught & { documents: readonly Document[] })[],
  warn: Warn,
): Promise<DrawExample[]> {
  const examples: DrawExample[][] = [];
  const sharing = new Map<Document, Extract<HeadLearner, { feeds: unknown }>[]>();
  for (const { learner, documents } of courses) {
    if ("feeds" in learner) {
      for (const document of documents) sharing.set(document, [...(sharing.get(document) ?? []), learner]);
      continue;
    }
    const own = (await learner.draws(documents, warn)).map(
      (draw): DrawExample =>
        async (random) => {
          const { passage, ...fed } = await draw(random);
          return [{ passage, heads: [{ ...fed, learner }] }];
        },
    );
    examples.push(own);
  }

  for (const [document, learners] of sharing) {
    const read = async (): Promise<Passage[]> => (await readPassages(document, [], subwords, limits)).passages;
    const drawn = (passage: Passage): Drawn => {
      const heads = learners.flatMap((learner) => {
        const fed = learner.feeds(document, passage);
        return fed ? { ...fed, learner } : [];
      });
      return heads.length > 0 ? [{ passage, heads }] : [];
    };
    const own: DrawExample[] =
      document.text.length <= LONGEST_WHOLE
        ? [async () => (await read()).flatMap(drawn)]
        : (await read()).map((passage) => async () => drawn(passage));
    for (let left = Math.max(...learners.map(({ repeats }) => repeats?.(document) ?? 1)); left > 0; left--)
      examples.push(own);
  }
  return examples.flat();
}
