import { isDoubtful } from "../../../formats/sheets/study.ts";
import type { Summary } from "../../../present/summary.ts";
import type { Column } from "./columns.tsx";

export const FILTERS = {
  "Has an attack": ({ attacks }: Summary) => attacks > 0,
  "Has an unsupported claim": ({ unsupportedClaims }: Summary) => unsupportedClaims > 0,
  "Low confidence": ({ medianConfidence }: Summary) => isDoubtful({ confidence: medianConfidence }),
  Corrected: ({ corrected }: Summary) => corrected,
};

export type Filter = keyof typeof FILTERS;

/** How a person has set the list. It is kept while they read a document. */
export interface Arrangement {
  query: string;
  filters: Filter[];
  sort?: { column: Column; descending: boolean };
  /** By default, the class table if every document is an essay. */
  table?: "documents" | "class";
  page: number;
}

export const UNARRANGED: Arrangement = { query: "", filters: [], page: 0 };

const alphabet = new Intl.Collator("en", { numeric: true });

/** Whichever way it is sorted, an empty cell comes last. */
export function arranged(found: Summary[], { filters, sort, table }: Arrangement): Summary[] {
  const kept = found.filter((row) => (table !== "class" || row.essay) && filters.every((name) => FILTERS[name](row)));
  if (!sort) return kept;
  return kept.sort((first, second) => {
    const [a, b] = [sort.column.key(first), sort.column.key(second)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === "number" ? a - Number(b) : alphabet.compare(a, String(b));
    return sort.descending ? -order : order;
  });
}
