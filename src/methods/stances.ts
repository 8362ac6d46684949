import type { Component, Document, Relation } from "../document/document.ts";
import { reasoningPaths } from "../document/graph.ts";

// An essay's claims take a stance on its thesis, whichever of the major claims states it. So the stance is learned as a
// class of the component, and not as an edge. A premise has one too: that of what it supports, or the other if it attacks.

type Graph = Pick<Document, "components" | "relations">;

/** The relation that each stance gives a claim's link. */
export const STANCES = ["support", "attack"];
const [FOR, AGAINST] = [0, 1];
/** In the loss. Few components are against the thesis. */
export const STANCE_WEIGHTS = [1, 2];
const FEWEST_FOR_A_MAJORITY = 3;

/** The probability of being against the thesis. The loss's weights raise the head's odds by their ratio, so that is undone. */
export function chanceAgainst(learned: ArrayLike<number>): number {
  const [pro, con] = STANCE_WEIGHTS.map((weight, stance) => learned[stance] / weight);
  return con / (pro + con);
}

/** The document without its links from claims to major claims. */
export function withoutStanceLinks(document: Document): Document {
  const links = new Set(stanceLinksIn(document));
  return { ...document, relations: document.relations.filter((relation) => !links.has(relation)) };
}

/** Each component's stance, by its id, where the annotation tells it: by a `Stance` attribute, or by a link. */
export function stancesOf(document: Graph): Map<string, number> {
  const stances = new Map<string, number>();
  for (const { from, type } of stanceLinksIn(document)) stances.set(from, type === "attack" ? AGAINST : FOR);
  for (const { id, type, attributes } of document.components) {
    const stated = ["for", "against"].indexOf(String(attributes?.Stance).toLowerCase());
    if (type === "major-claim") stances.set(id, FOR);
    else if (stated >= 0 && !stances.has(id)) stances.set(id, stated);
  }
  const attacks = new Set(
    document.relations.flatMap(({ from, to, type }) => (type === "attack" ? `${from} ${to}` : [])),
  );
  // A path is listed after the one that it extends.
  for (const path of [...reasoningPaths(document).values()].sort((a, b) => a.length - b.length)) {
    const [id, parent] = path.toReversed();
    const above = stances.get(parent);
    if (above !== undefined && !stances.has(id)) stances.set(id, attacks.has(`${id} ${parent}`) ? 1 - above : above);
  }
  return stances;
}

/**
 * A link to the surest major claim from each claim that points at nothing else. `against` is each component's
 * probability of that stance.
 */
export function linkToThesis(graph: Graph, against: readonly number[]): Relation[] {
  const { thesis, isLoose } = looseEnds(graph);
  if (!thesis) return [];
  const claims = graph.components.flatMap((one, index) => (isLoose(one) ? { id: one.id, chance: against[index] } : []));
  // Writers seldom give most of their claims to the other side. Where a model finds so, only the surest half stand.
  const most = claims.length < FEWEST_FOR_A_MAJORITY ? claims.length : claims.length >> 1;
  const objections = new Set(
    claims
      .filter(({ chance }) => chance > 0.5)
      .sort((a, b) => b.chance - a.chance)
      .slice(0, most),
  );
  return claims.map((claim) => {
    const [stance, confidence] = objections.has(claim) ? [AGAINST, claim.chance] : [FOR, 1 - claim.chance];
    return { from: claim.id, to: thesis.id, type: STANCES[stance], confidence };
  });
}

/** Links each claim that points at nothing to the thesis, by the stance that it had in an earlier graph of the same spans. */
export function withStancesOf<Later extends Graph>(earlier: Graph, graph: Later): Later {
  const { thesis, isLoose } = looseEnds(graph);
  if (!thesis) return graph;
  const stances = stancesOf(earlier);
  const earlierLinks = new Map(earlier.relations.map((link) => [link.from, link]));
  const links = graph.components.filter(isLoose).flatMap(({ id }): Relation[] => {
    const [stance, link] = [stances.get(id), earlierLinks.get(id)];
    return link && stance !== undefined ? [{ ...link, to: thesis.id, type: STANCES[stance] }] : [];
  });
  return { ...graph, relations: graph.relations.concat(links) };
}

/** The surest major claim that points at nothing, and so cannot close a cycle, and a test for the claims that point at nothing. */
function looseEnds({ components, relations }: Graph): { thesis?: Component; isLoose(one: Component): boolean } {
  const bySureness = (a: Component, b: Component): number => (b.confidence ?? 0) - (a.confidence ?? 0);
  const sources = new Set(relations.map(({ from }) => from));
  const [thesis] = components.filter(({ id, type }) => type === "major-claim" && !sources.has(id)).sort(bySureness);
  return { thesis, isLoose: ({ id, type }) => type === "claim" && !sources.has(id) };
}

function stanceLinksIn({ components, relations }: Graph): Relation[] {
  const typeOf = new Map(components.map(({ id, type }) => [id, type]));
  return relations.filter(({ from, to }) => typeOf.get(from) === "claim" && typeOf.get(to) === "major-claim");
}
