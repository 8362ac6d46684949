// Which component is a document's main conclusion or, in an essay, its thesis.
import { byPosition, type Component, type Document, isEssay, sureOf } from "./document.ts";
import { isClaim, isThesis } from "./labels.ts";
import { reach, reasonsOf, topsOf } from "./reasons.ts";

/** The one that `main` names. In a document without that field, such as an annotated one, the graph tells. */
export function mainOf(document: Document): Component | undefined {
  return document.components.find(({ id }) => id === document.main) ?? chooseMain(document);
}

/** The document with `main` set to this component, or without the field if there is none. */
export function withMain(document: Document, main = chooseMain(document)): Document {
  const { main: _old, ...rest } = document;
  return main ? { ...rest, main: main.id } : rest;
}

/** A thesis that a person marked comes before all others. An essay without a thesis has no main conclusion. */
export function chooseMain(document: Document): Component | undefined {
  const theses = document.components.filter(isThesis);
  const marked = theses.filter(({ corrected }) => corrected);
  if (marked.length > 0) return likeliestThesis(document, marked);
  return isEssay(document) || hasStances(document) ? likeliestThesis(document, theses) : likeliestConclusion(document);
}

/** An annotated essay does not link its claims to the thesis, but says of each whether it is for or against it. */
export function hasStances({ components }: Document): boolean {
  return components.some(({ type, attributes }) => type === "claim" && typeof attributes?.Stance === "string");
}

/** The one that most components point at; else the surest; else the first. */
function likeliestThesis(document: Document, theses: Component[]): Component | undefined {
  const reasons = reasonsOf(document);
  const count = ({ id }: Component): number => reasons.get(id)?.length ?? 0;
  return theses.toSorted((a, b) => count(b) - count(a) || sureOf(b) - sureOf(a) || byPosition(a, b)).at(0);
}

/** Of the components that point at nothing, a claim if any is one, with the most beneath it; of equals, the last. */
function likeliestConclusion(document: Document): Component | undefined {
  const reasons = reasonsOf(document);
  const tops = topsOf(document, reasons).sort(byPosition);
  const claims = tops.filter(isClaim);
  return (claims.length > 0 ? claims : tops.filter(({ id }) => reasons.has(id)))
    .map((component) => ({ component, size: reach(new Set([component.id]), reasons).size }))
    .sort((a, b) => a.size - b.size)
    .at(-1)?.component;
}
