import { hasGraph } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { type Interval, percentileInterval, resamples } from "./bootstrap.ts";
import { componentLabels, type Labels, linkKey, linkLabels, roleLabels, spanKey } from "./items.ts";
import { linksOf, type Protocol } from "./protocol.ts";

export const KINDS = ["components", "relations", "sentences"] as const;
export type Kind = (typeof KINDS)[number];

/** A prediction's confidence, and whether the gold bears it out. */
export interface Outcome {
  confidence: number;
  right: boolean;
}

/** The predictions with a confidence from `from` up to a tenth more. `confidence` is their mean and `right` their share. */
export interface Bin {
  from: number;
  count: number;
  confidence: number;
  right: number;
}

export interface Reliability {
  count: number;
  /** Expected calibration error (Naeini et al. 2015), in percentage points: the mean over predictions of their bin's gap. */
  error: number;
  interval?: Interval;
  /** Those that hold a prediction. */
  bins: Bin[];
}

const BINS = 10;

/**
 * For each kind, the outcomes of each document. Right is what C-F1 and R-F1 count: the exact spans, and the type. A
 * document is judged only on what its gold is labelled for.
 */
export function outcomesOf(
  gold: readonly Document[],
  predicted: readonly Document[],
  protocol: Protocol,
): Record<Kind, Outcome[][]> {
  const merged = protocol === "abstrct";
  const judged = (labels: Labels, key: string, label: string, confidence?: number): Outcome[] =>
    confidence === undefined ? [] : [{ confidence, right: labels.get(key)?.includes(label) ?? false }];
  const pairs = gold.map((expected, index) => ({ expected, given: predicted[index], roles: roleLabels(expected) }));
  const graphs = pairs.filter(({ expected }) => hasGraph(expected));
  return {
    components: graphs.map(({ expected, given }) => {
      const labels = componentLabels(expected, { merged });
      return given.components.flatMap((one) =>
        judged(labels, spanKey(one), merged && one.type === "major-claim" ? "claim" : one.type, one.confidence),
      );
    }),
    relations: graphs.map(({ expected, given }) => {
      const labels = linkLabels(linksOf(expected, protocol));
      return linksOf(given, protocol).flatMap((link) => judged(labels, linkKey(link), link.type, link.confidence));
    }),
    sentences: pairs.map(({ given, roles }) =>
      given.sentences.flatMap((one) =>
        one.role && roles.has(spanKey(one)) ? judged(roles, spanKey(one), one.role, one.confidence) : [],
      ),
    ),
  };
}

/** How well confidence tells the share that is right, for each kind of which some prediction has a confidence. */
export function reliabilities(
  gold: readonly Document[],
  predicted: readonly Document[],
  protocol: Protocol,
): Partial<Record<Kind, Reliability>> {
  const outcomes = outcomesOf(gold, predicted, protocol);
  const kinds = KINDS.filter((kind) => outcomes[kind].some(({ length }) => length > 0));
  return Object.fromEntries(kinds.map((kind) => [kind, reliabilityOf(outcomes[kind])]));
}

function reliabilityOf(all: readonly Outcome[][]): Reliability {
  const documents = all.filter(({ length }) => length > 0);
  const bins = binsOf(documents, new Uint32Array(documents.length).fill(1));
  const samples = documents.length > 1 ? resamples(documents.length) : [];
  const interval = percentileInterval(Array.from(samples, (times) => errorOf(binsOf(documents, times))));
  return { count: countOf(bins), error: errorOf(bins), ...(interval && { interval }), bins };
}

/** `times` says how often each document is taken. */
function binsOf(documents: readonly Outcome[][], times: Uint32Array): Bin[] {
  const sums = Array.from({ length: BINS }, (_, index) => ({ from: index / BINS, count: 0, confidence: 0, right: 0 }));
  documents.forEach((outcomes, document) => {
    for (const { confidence, right } of outcomes) {
      const bin = sums[Math.max(0, Math.min(BINS - 1, Math.floor(confidence * BINS)))];
      bin.count += times[document];
      bin.confidence += times[document] * confidence;
      bin.right += times[document] * Number(right);
    }
  });
  return sums
    .filter(({ count }) => count > 0)
    .map((bin) => ({ ...bin, confidence: bin.confidence / bin.count, right: bin.right / bin.count }));
}

function errorOf(bins: readonly Bin[]): number {
  return (100 * bins.reduce((all, bin) => all + bin.count * Math.abs(bin.confidence - bin.right), 0)) / countOf(bins);
}

function countOf(bins: readonly Bin[]): number {
  return bins.reduce((all, { count }) => all + count, 0);
}
