import type { Random } from "../random.ts";

/** The Dirichlet priors on a document's topics and on a topic's words. Both are sparse: an abstract is about few things. */
const ALPHA = 0.1;
const BETA = 0.01;

const SWEEPS = 150;
const FOLDING_STEPS = 15;

/** A chain on a small collection can stick with two subjects in one topic, so as many are run as fit this many steps. */
const BUDGET = 2e8;
const MOST_CHAINS = 10;

/** Each document is a list of word numbers below `words`. */
export interface Collection {
  documents: readonly Int32Array[];
  words: number;
}

/** The probability of each word in each topic, at `word * topics + topic`. */
export interface TopicModel {
  topics: number;
  probabilities: Float64Array;
}

/** Latent Dirichlet allocation (Blei et al., 2003), by collapsed Gibbs sampling (Griffiths and Steyvers, 2004). */
export function fitTopics(collection: Collection, topics: number, random: Random): TopicModel {
  const tokens = collection.documents.reduce((sum, { length }) => sum + length, 0);
  const chains = Math.max(1, Math.min(MOST_CHAINS, Math.floor(BUDGET / (tokens * topics * SWEEPS))));
  const fitted = Array.from({ length: chains }, () => {
    const model = runChain(collection, topics, random);
    return { model, fit: collection.documents.reduce((sum, words) => sum + mixtureOf(words, model).fit, 0) };
  });
  return fitted.reduce((best, next) => (next.fit > best.fit ? next : best)).model;
}

function runChain({ documents, words }: Collection, topics: number, random: Random): TopicModel {
  const ofWord = new Int32Array(words * topics);
  const ofDocument = new Int32Array(documents.length * topics);
  const totals = new Int32Array(topics);
  const assigned = documents.map(({ length }) => new Int32Array(length));
  const cumulative = new Float64Array(topics);
  const count = (document: number, word: number, topic: number, change: number): void => {
    ofDocument[document * topics + topic] += change;
    ofWord[word * topics + topic] += change;
    totals[topic] += change;
  };

  // The first sweep has nothing to take back, and assigns each token in the light of those before it.
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [document, tokens] of documents.entries()) {
      for (let at = 0; at < tokens.length; at++) {
        const word = tokens[at];
        if (sweep > 0) count(document, word, assigned[document][at], -1);
        // p(k) ∝ (n_dk + α) (n_wk + β) / (n_k + V β)
        let sum = 0;
        for (let k = 0; k < topics; k++) {
          sum +=
            ((ofDocument[document * topics + k] + ALPHA) * (ofWord[word * topics + k] + BETA)) /
            (totals[k] + words * BETA);
          cumulative[k] = sum;
        }
        const draw = random.next() * sum;
        let topic = 0;
        while (topic < topics - 1 && cumulative[topic] <= draw) topic++;
        assigned[document][at] = topic;
        count(document, word, topic, 1);
      }
    }
  }
  return {
    topics,
    probabilities: Float64Array.from(ofWord, (n, at) => (n + BETA) / (totals[at % topics] + words * BETA)),
  };
}

/** A document's share of each topic, by EM with the topics fixed, and the log probability of its words under that. */
export function mixtureOf(
  tokens: Int32Array,
  { topics, probabilities }: TopicModel,
): { shares: Float64Array; fit: number } {
  let shares = new Float64Array(topics).fill(1 / topics);
  let fit = 0;
  for (let step = 0; step < FOLDING_STEPS; step++) {
    const counts = new Float64Array(topics).fill(ALPHA);
    fit = 0;
    for (const word of tokens) {
      let total = 0;
      for (let k = 0; k < topics; k++) total += shares[k] * probabilities[word * topics + k];
      for (let k = 0; k < topics; k++) counts[k] += (shares[k] * probabilities[word * topics + k]) / total;
      fit += Math.log(total);
    }
    shares = counts.map((n) => n / (tokens.length + topics * ALPHA));
  }
  return { shares, fit };
}
