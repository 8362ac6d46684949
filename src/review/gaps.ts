import { byPosition, type Document } from "../document/document.ts";
import { elementGaps } from "./element-gaps.ts";
import { type Essay, essayOf } from "./essay.ts";
import { type Gap, isClaim } from "./gap.ts";
import { graphGaps } from "./graph-gaps.ts";
import { paragraphGaps } from "./paragraph-gaps.ts";

/** Fewer words than this are a note, or the first lines of a draft. */
export const FEWEST_WORDS = 100;

/** Why an essay is asked nothing, whatever it lacks. One in which a person has marked points is always asked. */
export function whyUnasked(document: Document, essay: Essay = essayOf(document)): "short" | "no-argument" | undefined {
  const { components, relations, discourse = [] } = document;
  const isMarked = [...components, ...relations, ...discourse].some(({ corrected }) => corrected);
  if (essay.words < (isMarked ? 1 : FEWEST_WORDS)) return "short";
  return isMarked || essay.thesis || essay.points.some(isClaim) ? undefined : "no-argument";
}

/** Every gap, however unsure, in text order. */
export function gapsIn(document: Document): Gap[] {
  const essay = essayOf(document);
  if (whyUnasked(document, essay)) return [];
  const ofWhole = document.discourse ? elementGaps(document, essay) : graphGaps(essay);
  return [...ofWhole, ...paragraphGaps(document, essay)].sort((a, b) => byPosition(a.at, b.at));
}
