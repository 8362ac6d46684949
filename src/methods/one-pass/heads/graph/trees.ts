import { AcyclicGraph } from "../../../../document/graph.ts";
import { argmax } from "../../../../tensor/value.ts";
import { type Candidate, type Link, TINY } from "./relations.ts";

// Step 7 for essays. A premise is just a component with a parent, so its type and its link are one choice. Made apart,
// they leave paragraphs of premises without a claim, and claims that support claims.

/** In a link's score, the weight of its log odds against 1 for those of its source's type; and what any link gains. */
const [LINK_SHARE, LINK_BONUS] = [0.5, 1];

export interface Typed {
  /** The index of the label. */
  type: number;
  confidence: number;
}

/**
 * `types` has each component's probabilities, and `hasParent` says of each type whether its components have one parent
 * or none. Links go in from the best score down, and a component that is left without one is a root.
 */
export function chooseTrees(
  types: readonly Float32Array[],
  hasParent: readonly boolean[],
  candidates: readonly Candidate[],
): { types: Typed[]; links: Link[] } {
  const among = (component: number, linked: boolean): Float32Array =>
    types[component].map((probability, type) => (hasParent[type] === linked ? probability + TINY : 0));
  const best = (component: number, linked: boolean): number => Math.max(...among(component, linked));
  const scored = candidates.map((candidate) => {
    const { from, odds } = candidate;
    return {
      ...candidate,
      score: Math.log(best(from, true) / best(from, false)) + LINK_SHARE * Math.log(odds) + LINK_BONUS,
    };
  });

  const graph = new AcyclicGraph<number>();
  const links = new Map<number, Link>();
  const bestScores = new Map<number, number>();
  for (const { from, to, label, confidence, score } of scored.sort((a, b) => b.score - a.score)) {
    if (!bestScores.has(from)) bestScores.set(from, score);
    if (score > 0 && !links.has(from) && graph.tryLink(from, to)) links.set(from, { from, to, label, confidence });
  }
  return {
    types: types.map((_, component) => {
      const linked = links.has(component);
      const chances = among(component, linked);
      const type = argmax(chances);
      const ofParent = 1 / (1 + Math.exp(-(bestScores.get(component) ?? -Infinity)));
      const share = chances[type] / chances.reduce((all, chance) => all + chance);
      return { type, confidence: (linked ? ofParent : 1 - ofParent) * share };
    }),
    links: [...links.values()].sort((a, b) => a.from - b.from),
  };
}
