import type { Document } from "../document/document.ts";
import { strictPaths } from "../document/graph.ts";
import { bySpan, spanKeysOf, unitsOf } from "./graphs.ts";
import { grouped, linkKey, spanKey } from "./items.ts";
import { linksOf, type Protocol } from "./protocol.ts";
import { type Share, shareOf } from "./share.ts";

/** What a path was written for: a component (ACC, ARI, ARIC) or a link (ARC). */
export type Queries = "components" | "links";

/** A query's path in the gold, and the one that was generated, if any. Both are span keys, from the root down. */
export interface PathPair {
  gold: string[];
  generated?: string[];
}

/** MRC-GEN, section 4.6. */
export interface PathAccuracy {
  all: Share;
  /** By the number of components in the gold's path, for each length that occurs. */
  byLength: (Share & { length: number })[];
  wrong: Record<"extension" | "claimReplacement" | "other", number>;
}

/** For each document, the paths of its gold queries by their keys. Undefined if no prediction has such a path. */
export function pathPairs(
  gold: readonly Document[],
  predicted: readonly Document[],
  { protocol, queries }: { protocol: Protocol; queries: Queries },
): Map<string, PathPair>[] | undefined {
  const written = predicted.map((document) => generatedPaths(document, queries));
  if (written.every(({ size }) => size === 0)) return undefined;
  return gold.map((document, index) => {
    const pairs = unitsOf(document, predicted[index], protocol).flatMap(({ graph, goldLinks }) => {
      const paths = strictPaths(graph);
      const ends =
        queries === "links"
          ? goldLinks.map((link) => [linkKey(link), spanKey(link.from)])
          : graph.components.map(({ id }) => [id, id]);
      return ends.map(
        ([key, end]) => [key, { gold: paths.get(end) ?? [], generated: written[index].get(key) }] as const,
      );
    });
    return new Map(pairs);
  });
}

export function isRight({ gold, generated }: PathPair): boolean {
  return generated?.join() === gold.join();
}

export function pathAccuracy(
  gold: readonly Document[],
  predicted: readonly Document[],
  options: { protocol: Protocol; queries: Queries },
): PathAccuracy | undefined {
  const documents = (pathPairs(gold, predicted, options) ?? []).map((pairs) => [...pairs.values()]);
  const pairs = documents.flat();
  const all = shareOf(pairs.map(isRight));
  if (!all) return undefined;

  const claims = claimTypes(gold);
  const wrong = { extension: 0, claimReplacement: 0, other: 0 };
  for (const [index, own] of documents.entries()) {
    const components = bySpan(gold[index]);
    const isClaim = (key: string): boolean => claims.has(components.get(key)?.type ?? "");
    for (const pair of own) if (!isRight(pair)) wrong[faultOf(pair, isClaim)]++;
  }
  const byLength = [...grouped(pairs.map((pair) => [String(pair.gold.length), isRight(pair)]))]
    .flatMap(([length, outcomes]) => {
      const share = shareOf(outcomes);
      return share ? [{ length: Number(length), ...share }] : [];
    })
    .sort((a, b) => a.length - b.length);
  return { all, byLength, wrong };
}

function generatedPaths(document: Document, queries: Queries): Map<string, string[]> {
  const keysOf = spanKeysOf(document);
  const written =
    queries === "links"
      ? document.relations.map(({ from, to, generatedPath }) => ({ ids: [from, to], generatedPath }))
      : document.components.map(({ id, generatedPath }) => ({ ids: [id], generatedPath }));
  return new Map(
    written.flatMap(({ ids, generatedPath }) =>
      generatedPath ? [[keysOf(ids).join(">"), keysOf(generatedPath)]] : [],
    ),
  );
}

function faultOf({ gold, generated = [] }: PathPair, isClaim: (key: string) => boolean): keyof PathAccuracy["wrong"] {
  if (generated.length > gold.length && isRight({ gold, generated: generated.slice(-gold.length) })) return "extension";
  if (generated.length !== gold.length) return "other";
  const [at, ...more] = [...gold.keys()].filter((step) => gold[step] !== generated[step]);
  const replaced = more.length === 0 && at < gold.length - 1 && isClaim(gold[at]) && isClaim(generated[at]);
  return replaced ? "claimReplacement" : "other";
}

/** Claims and major claims or, in a corpus with neither, the types that more links point at than come from. */
function claimTypes(gold: readonly Document[]): Set<string> {
  const named = new Set(["claim", "major-claim"]);
  if (gold.some(({ components }) => components.some(({ type }) => named.has(type)))) return named;
  const balance = new Map<string, number>();
  for (const { from, to } of gold.flatMap((document) => linksOf(document, "plain"))) {
    balance.set(to.type, (balance.get(to.type) ?? 0) + 1);
    balance.set(from.type, (balance.get(from.type) ?? 0) - 1);
  }
  return new Set([...balance.keys()].filter((type) => (balance.get(type) ?? 0) > 0));
}
