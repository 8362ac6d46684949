import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { Random } from "../random.ts";
import { fitTopics, mixtureOf, type TopicModel } from "./lda.ts";
import { contentWords, vocabularyOf } from "./topic-words.ts";

/** The topics are fitted on at most this many documents, and the others are then placed among them. */
const MOST_FITTED = 4000;
const WORDS_SHOWN = 10;

export interface Topic {
  /** From 1, the largest topic first. */
  number: number;
  words: string[];
  /** Those whose main topic it is, in the order in which they would be drawn. */
  documents: Document[];
}

/** SAE, section 2: groups documents by their main LDA topic. The order of the input makes no difference. */
export function groupByTopic(documents: readonly Document[], topics: number, seed: number): Topic[] {
  const random = new Random(seed, "sample");
  const shuffled = random.shuffled(documents.toSorted((a, b) => (a.text < b.text ? -1 : a.text > b.text ? 1 : 0)));
  const fitted = shuffled.slice(0, MOST_FITTED);
  const vocabulary = vocabularyOf(fitted.map(contentWords), topics);
  if (vocabulary.length === 0) {
    const problem = "no two documents share a word that could name a topic";
    throw new ArgmineError("bad-input", { problem, fix: "Give more documents, or longer ones." });
  }
  const numbers = new Map(vocabulary.map((word, number) => [word, number]));
  const tokensOf = (document: Document): Int32Array =>
    Int32Array.from(contentWords(document).flatMap((word) => numbers.get(word) ?? []));
  const model = fitTopics({ documents: fitted.map(tokensOf), words: vocabulary.length }, topics, random);

  const groups = Array.from({ length: topics }, (): Document[] => []);
  for (const document of shuffled) {
    const { shares } = mixtureOf(tokensOf(document), model);
    groups[shares.indexOf(Math.max(...shares))].push(document);
  }
  return groups
    .map((members, topic) => ({ words: wordsOf(topic, model, vocabulary), documents: members }))
    .sort((a, b) => b.documents.length - a.documents.length)
    .map((topic, index) => ({ number: index + 1, ...topic }));
}

/** The topic's likeliest words, each weighed by how much of its use is this topic's, so that common ones give way. */
function wordsOf(topic: number, { topics, probabilities }: TopicModel, vocabulary: readonly string[]): string[] {
  const scored = vocabulary.map((word, number) => {
    const own = probabilities[number * topics + topic];
    const all = probabilities.subarray(number * topics, (number + 1) * topics).reduce((sum, value) => sum + value);
    return { word, score: (own * own) / all };
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, WORDS_SHOWN);
  // A word that the topic never had keeps a sliver of probability from the prior.
  return best.filter(({ score }) => score > best[0].score / 1000).map(({ word }) => word);
}

/** How many to draw from each topic: one from each in turn, so what a small topic lacks is shared among the others. */
export function quotas(sizes: readonly number[], wanted: number): number[] {
  const taken = sizes.map(() => 0);
  let left = Math.min(
    wanted,
    sizes.reduce((sum, size) => sum + size, 0),
  );
  for (let topic = 0; left > 0; topic = (topic + 1) % sizes.length) {
    if (taken[topic] === sizes[topic]) continue;
    taken[topic]++;
    left--;
  }
  return taken;
}
