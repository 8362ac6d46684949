import { AcyclicGraph } from "../../../../document/graph.ts";
import { argmax, rowOf } from "../../../../tensor/value.ts";
import type { Output } from "./output.ts";
import type { Profile } from "./profile.ts";

// Step 7: from the edges' probabilities and the decoder's outputs to a graph without cycles.

/** Keeps odds finite, and above 0. */
export const TINY = 1e-6;

export interface Link {
  from: number;
  to: number;
  /** The index of the relation's label. */
  label: number;
  confidence: number;
}

export interface Evidence {
  components: readonly { type: string; paragraph: number }[];
  /** [source, target, classes]: the probability of no relation, then of each label. */
  pairs: Float32Array;
  /** One for each component, or none if the model has no decoder. */
  outputs: readonly Output[];
  /** What a decoder's answer, and the last step of its path, each add to a probability. */
  vote: number;
  /** Multiplies each pair's odds of no relation, before the votes. */
  noLinkWeight: number;
}

/** A link that could be made. */
export interface Candidate extends Link {
  /** How far its label is ahead of no relation. */
  margin: number;
  /** Of any relation against none. */
  odds: number;
}

export function candidatesOf(evidence: Evidence, profile: Profile): Candidate[] {
  const { components, pairs, outputs, vote, noLinkWeight } = evidence;
  const n = components.length;
  const classes = pairs.length / (n * n);
  if (classes === 1) return [];
  const totals = pairs.map((chance, at) => {
    const none = at - (at % classes);
    return (at === none ? noLinkWeight * chance : chance) / (1 + (noLinkWeight - 1) * pairs[none]);
  });
  const scoresOf = (from: number, to: number): Float32Array => rowOf(totals, from * n + to, classes);
  for (const { query, path, answer } of outputs) {
    const said = new Map(answer.map(({ component, relation }) => [component, relation]));
    for (let from = 0; from < n; from++) scoresOf(from, query)[said.get(from) ?? 0] += vote;
    if (path.length > 1) scoresOf(query, path[path.length - 2].component)[path[path.length - 1].relation] += vote;
  }

  return components.flatMap((source, from) =>
    components.flatMap((target, to) => {
      if (from === to || (profile.linksStayInParagraph && source.paragraph !== target.paragraph)) return [];
      const scores = scoresOf(from, to);
      const label = argmax(scores.subarray(1));
      const total = scores.reduce((all, score) => all + score);
      const odds = (total - scores[0] + TINY) / (scores[0] + TINY);
      return { from, to, label, confidence: scores[label + 1] / total, margin: scores[label + 1] - scores[0], odds };
    }),
  );
}

export function chooseLinks(evidence: Evidence, profile: Profile): Link[] {
  const { components } = evidence;
  // The surest links go in first, so that a cycle loses its weakest.
  const linked = new Set<number>();
  const wanted = ({ from, margin }: Candidate): boolean =>
    linked.has(from)
      ? margin > 0 && !profile.oneParent
      : margin > 0 || profile.linkedTypes.includes(components[from].type);
  const graph = new AcyclicGraph<number>();
  const chosen: Link[] = [];
  for (const candidate of candidatesOf(evidence, profile).sort((a, b) => b.margin - a.margin)) {
    const { from, to, label, confidence } = candidate;
    if (!wanted(candidate) || !graph.tryLink(from, to)) continue;
    linked.add(from);
    chosen.push({ from, to, label, confidence });
  }
  return chosen.sort((a, b) => a.from - b.from || a.to - b.to);
}

/** The type of a link that is known to be there, from one pair's probabilities. */
export function likeliestLabel(pair: Float32Array): Pick<Link, "label" | "confidence"> {
  const related = pair.subarray(1);
  const label = argmax(related);
  return { label, confidence: related[label] / (related.reduce((all, one) => all + one) || 1) };
}
