// Logistic regression from a sentence's words and place to its element. It reads the whole corpus in the time that the
// encoder takes for a hundredth of it, so it knows the phrases of rare elements that a short run has hardly met.
import type { Document, Span } from "../../../../document/document.ts";
import { Random } from "../../../../random.ts";
import { layOut } from "../../../../text/layout.ts";
import { joinedHash, sharesOf, wordHashesOf } from "../../../linear/classifier.ts";

/** The rows of its table. Features share them by a hash. */
export const BUCKETS = 2 ** 17;

/** AdaGrad's rate, and the passes over the sentences. */
const [RATE, PASSES] = [0.05, 2];

export type PlacedSentence = Span & { paragraph: number };

/** For each sentence, the probability of being in no element, then in one of each type. `table` is [BUCKETS, classes]. */
export function phraseShares(table: Float32Array, text: string, sentences: readonly PlacedSentence[]): number[][] {
  return featuresOf(text, sentences).map((buckets) => sharesOf(table, table.length / BUCKETS, { buckets, value: 1 }));
}

/** Learns the essays into `table`, from what it holds already. */
export function fitPhrases(table: Float32Array, types: readonly string[], essays: readonly Document[]): void {
  const examples = essays.flatMap(({ text, headings, discourse = [] }) => {
    const sentences = layOut(text, headings).sentences.filter(({ boilerplate }) => !boilerplate);
    return featuresOf(text, sentences).map((buckets, index) => {
      // The share of the sentence that each class has.
      const { start, end } = sentences[index];
      const right = new Float32Array(1 + types.length);
      for (const element of discourse)
        right[1 + types.indexOf(element.type)] +=
          Math.max(0, Math.min(end, element.end) - Math.max(start, element.start)) / (end - start);
      right[0] = Math.max(0, 1 - right.reduce((all, share) => all + share));
      return { buckets, right };
    });
  });
  const squares = new Float32Array(BUCKETS).fill(1);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { buckets, right } of new Random("phrases", pass).shuffled(examples)) {
      const misses = sharesOf(table, right.length, { buckets, value: 1 }).map((share, kind) => share - right[kind]);
      const square = misses.reduce((all, miss) => all + miss * miss, 0);
      for (const bucket of buckets) {
        squares[bucket] += square;
        const rate = RATE / Math.sqrt(squares[bucket]);
        for (let kind = 0; kind < misses.length; kind++) table[bucket * misses.length + kind] -= rate * misses[kind];
      }
    }
  }
}

/** Stored weights depend on the number that each kind of feature has here. */
function featuresOf(text: string, sentences: readonly PlacedSentence[]): Int32Array[] {
  const words = sentences.map(({ start, end }) => wordHashesOf(text.slice(start, end)));
  const paragraphs = sentences.map(({ paragraph }) => paragraph);
  return words.map((own, index) => {
    const buckets = new Set<number>();
    const add = (kind: number, a: number, b = 0): void => {
      buckets.add((joinedHash(joinedHash(kind, a), b) >>> 0) % BUCKETS);
    };
    const addPhrases = (kind: number, hashes: readonly number[]): void => {
      for (const [at, hash] of hashes.entries()) {
        add(kind, hash);
        if (at > 0) add(kind, hashes[at - 1], hash);
      }
    };
    const paragraph = paragraphs[index];
    const [opener, closer] = [paragraphs.indexOf(paragraph), paragraphs.lastIndexOf(paragraph)];
    // Its paragraph's place from each end of the text, and its own from each end of the paragraph.
    const outer =
      3 * Math.min(3, paragraph - paragraphs[0]) + Math.min(2, paragraphs[paragraphs.length - 1] - paragraph);
    const inner = 3 * Math.min(3, index - opener) + Math.min(2, closer - index);
    add(1, outer);
    add(2, outer, inner);
    add(3, Math.min(8, index));
    add(4, Math.min(8, words.length - 1 - index));
    add(5, Math.min(12, own.length >> 2), inner);
    add(6, own[0], inner);
    addPhrases(7, own);
    addPhrases(8, own.slice(0, 3));
    if (paragraph === paragraphs[0]) for (const hash of own) add(9, hash);
    if (index > opener) addPhrases(10, words[index - 1].slice(0, 8));
    if (index > opener + 1) addPhrases(11, words[opener].slice(0, 6));
    if (index < closer) addPhrases(12, words[index + 1].slice(0, 2));
    return Int32Array.from(buckets);
  });
}
