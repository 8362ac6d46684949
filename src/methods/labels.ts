import type { Document } from "../document/document.ts";

/** The classes that a model tells apart, each list with the commonest first. */
export interface Labels {
  types: string[];
  relations: string[];
  roles: string[];
}

export function labelsOf(documents: readonly Document[]): Labels {
  return {
    types: byFrequency(documents.flatMap(({ components }) => components.map(({ type }) => type))),
    relations: byFrequency(documents.flatMap(({ relations }) => relations.map(({ type }) => type))),
    roles: byFrequency(documents.flatMap(({ sentences }) => sentences.flatMap(({ role }) => role ?? []))),
  };
}

/** Whether a model with the labels `known` has a class for each component type and relation of `wanted`. */
export function covers(known: Labels, wanted: Labels): boolean {
  return (
    wanted.types.every((type) => known.types.includes(type)) &&
    wanted.relations.every((type) => known.relations.includes(type))
  );
}

function byFrequency(labels: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const label of labels.toSorted()) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([label]) => label);
}
