import type { Document } from "../document/document.ts";
import type { Decision, Item } from "./votes.ts";

export interface Annotator {
  name: string;
  documents: readonly Document[];
}

/** Several annotators' work, lined up item by item. */
export interface Ballot {
  items: Item[];
  /** The labels whose agreement is measured, item by item. */
  ratings: string[][];
  /** With spans to mark, also the type that each annotator gave each word. */
  wordRatings?: string[][];
  /** The corpus that the votes give, and what became of each item. `ranking` starts with the most confident annotator. */
  merge(ranking: readonly number[]): { documents: Document[]; decisions: Map<Item, Decision> };
}
