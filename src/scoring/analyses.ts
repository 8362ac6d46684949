import { byPosition, type Document, type GraphListing, totalInvalidAnswers } from "../document/document.ts";
import { listGraph } from "../document/graph.ts";
import { bySpan, spanKeysOf, type Unit, unitsOf } from "./graphs.ts";
import { linkKey } from "./items.ts";
import { type PathAccuracy, pathAccuracy } from "./paths.ts";
import type { Link, Protocol } from "./protocol.ts";
import { type Share, shareOf } from "./share.ts";

/** MRC-GEN's analyses of a system that was given the spans. Each is there if the predictions have what it needs. */
export interface Analyses {
  paths?: PathAccuracy;
  /** The paths that were written with the types of links, as in ARC. */
  linkPaths?: PathAccuracy;
  /** Section 4.5: answers that list their components in the order of the text. */
  ascending?: { nonEmpty: Share; twoOrMore?: Share };
  /** Appendix B: exact matches of the whole graph. */
  graphs?: { links?: Share; typedLinks?: Share; generated?: Share };
  invalidAnswers?: number;
}

export interface AnalysisOptions {
  protocol: Protocol;
  /** The scores that the system answers for. One that is given its links, say, cannot be credited with them. */
  scored: readonly string[];
}

/** `predicted[i]` belongs to `gold[i]`. */
export function analyse(gold: readonly Document[], predicted: readonly Document[], options: AnalysisOptions): Analyses {
  const { protocol } = options;
  return {
    paths: pathAccuracy(gold, predicted, { protocol, queries: "components" }),
    linkPaths: pathAccuracy(gold, predicted, { protocol, queries: "links" }),
    ascending: ascendingAnswers(predicted),
    graphs: exactGraphs(gold, predicted, options),
    ...totalInvalidAnswers(predicted),
  };
}

function ascendingAnswers(predicted: readonly Document[]): Analyses["ascending"] {
  const answers = predicted.flatMap(({ components }) => {
    const ranks = new Map(components.toSorted(byPosition).map(({ id }, rank) => [id, rank]));
    return components.map(({ generatedAnswer = [] }) => generatedAnswer.flatMap((id) => ranks.get(id) ?? []));
  });
  const ascends = (ranks: number[]): boolean => ranks.every((rank, at) => at === 0 || rank > ranks[at - 1]);
  const [nonEmpty, twoOrMore] = [1, 2].map((least) =>
    shareOf(answers.filter(({ length }) => length >= least).map(ascends)),
  );
  return nonEmpty && { nonEmpty, twoOrMore };
}

function exactGraphs(
  gold: readonly Document[],
  predicted: readonly Document[],
  { protocol, scored }: AnalysisOptions,
): Analyses["graphs"] {
  const units = gold.map((document, index) => unitsOf(document, predicted[index], protocol));
  const exact = (keyOf: (link: Link) => string): Share | undefined =>
    shareOf(units.flat().map((unit) => asSet(unit.goldLinks.map(keyOf)) === asSet(unit.predictedLinks.map(keyOf))));
  const findsLinks =
    (scored.includes("ARI") || scored.includes("ARIC")) && predicted.some(({ relations }) => relations.length > 0);
  const typesLinks = findsLinks && (scored.includes("ARC") || scored.includes("ARIC"));
  const listsGraphs = predicted.some(({ components }) => components.some(({ generatedGraph }) => generatedGraph));
  if (!findsLinks && !listsGraphs) return undefined;
  return {
    links: findsLinks ? exact(linkKey) : undefined,
    typedLinks: typesLinks ? exact((link) => `${linkKey(link)} ${link.type}`) : undefined,
    generated: listsGraphs ? shareOf(units.flatMap((own, index) => listingsRight(own, predicted[index]))) : undefined,
  };
}

/** For each gold component, whether the graph that was written in answer to it is its unit's. */
function listingsRight(units: readonly Unit[], predicted: Document): boolean[] {
  const [components, keysOf] = [bySpan(predicted), spanKeysOf(predicted)];
  return units.flatMap(({ graph }) => {
    const expected = {
      adjacency: canonical(listGraph(graph, "adjacency")),
      topological: canonical(listGraph(graph, "topological")),
    };
    return graph.components.map(({ id }) => {
      const listing = components.get(id)?.generatedGraph;
      return (
        listing !== undefined &&
        canonical({ ...listing, groups: listing.groups.map(keysOf) }) === expected[listing.form]
      );
    });
  });
}

/** The order of the relations, or of the components within a layer, says nothing about the graph. */
function canonical({ form, groups }: GraphListing): string {
  return form === "adjacency" ? asSet(groups.map((pair) => pair.join(">"))) : groups.map(asSet).join("|");
}

function asSet(keys: readonly string[]): string {
  return JSON.stringify([...new Set(keys)].sort());
}
