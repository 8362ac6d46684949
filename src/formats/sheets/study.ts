import type { Component, Document, Relation } from "../../document/document.ts";
import { isClaim } from "../../document/labels.ts";
import { outlineOf, stepsOf } from "../../present/outline.ts";

/** Below this, a component or a relation is likelier wrong than right, and is marked for checking. */
export const LOW_CONFIDENCE = 0.5;

/** A relation with its two ends, a claim that has no evidence, or evidence that is linked to nothing. */
export interface Pair {
  claim?: Component;
  relation?: Relation;
  evidence?: Component;
}

/** A document as a reviewer's tables hold it. */
export interface Study {
  document: Document;
  main?: Component;
  /** In the order of the tree, with the evidence for one claim together. Every component is in one at least. */
  pairs: Pair[];
}

export function studyOf(document: Document): Study {
  const outline = outlineOf(document);
  const pairs = stepsOf(outline).flatMap(({ component, link, repeated }): Pair[] => {
    if (repeated) return [];
    const reasons = outline.reasons.get(component.id);
    if (reasons) return reasons.map(({ relation, component: evidence }) => ({ claim: component, relation, evidence }));
    if (isClaim(component)) return [{ claim: component }];
    return link ? [] : [{ evidence: component }];
  });
  return { document, main: outline.main, pairs };
}

export function isDoubtful(item: { confidence?: number } | undefined): boolean {
  // Rounded as it is shown, so that no marked row reads 0.50.
  return item?.confidence !== undefined && Number(item.confidence.toFixed(2)) < LOW_CONFIDENCE;
}

/** The names of the parts of a pair that the model is unsure of. */
export function doubtsOf(pair: Pair): string[] {
  return namesOf(pair, isDoubtful);
}

/** The names of the parts of a pair that pass a test. */
export function namesOf({ claim, relation, evidence }: Pair, test: (part?: Component | Relation) => boolean): string[] {
  return Object.entries({ claim, link: relation, evidence }).flatMap(([name, part]) => (test(part) ? name : []));
}
