import type { Document } from "../document/document.ts";

/** Sets of classes by name, each with the commonest first. */
export type LabelSets = Record<string, string[]>;

/** The classes that a model tells apart. Every model has these three sets, if only empty. Further heads add theirs. */
export type Labels = LabelSets & Record<"types" | "relations" | "roles", string[]>;

export const NO_LABELS: Labels = { types: [], relations: [], roles: [] };

export function labelsOf(documents: readonly Document[]): Labels {
  return {
    types: byFrequency(documents.flatMap(({ components }) => components.map(({ type }) => type))),
    relations: byFrequency(documents.flatMap(({ relations }) => relations.map(({ type }) => type))),
    roles: byFrequency(documents.flatMap(({ sentences }) => sentences.flatMap(({ role }) => role ?? []))),
  };
}

/** Whether a model with the labels `known` has a class for each of `wanted`. */
export function covers(known: LabelSets, wanted: LabelSets): boolean {
  return Object.entries(wanted).every(([set, labels]) => labels.every((label) => known[set]?.includes(label)));
}

/** Whether the document's annotators looked for this label, so that its absence teaches something. */
export function isLookedFor({ annotatedFor }: Document, set: string, label: string): boolean {
  return annotatedFor?.[set]?.includes(label) ?? true;
}

export function byFrequency(labels: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const label of labels.toSorted()) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([label]) => label);
}
