// How an essay's elements are named and marked, in the page, the report and Word alike.
import type { Element } from "../document/document.ts";

export type ElementType = Element["type"];

export interface ElementLook {
  /** In a teacher's words. It is also the tag before the element, which tells it without any colour. */
  name: string;
  /** What a legend says of it. */
  meaning: string;
  /** `RRGGBB` of its tag and its underline, dark enough to read on the tint. */
  colour: string;
  /** `RRGGBB` behind its words. */
  tint: string;
  /** Its mark in grey print, by the names of CSS. The two elements that only frame the argument have none. */
  underline: "none" | "solid" | "double" | "dotted" | "dashed" | "wavy";
}

export const ELEMENTS: Record<ElementType, ElementLook> = {
  lead: { name: "Opening", meaning: "draws the reader in", colour: "4D565F", tint: "ECEEF0", underline: "none" },
  position: { name: "Thesis", meaning: "the writer's position", colour: "62409E", tint: "E9E0FA", underline: "double" },
  claim: { name: "Claim", meaning: "a point for the thesis", colour: "7F4E00", tint: "FCEDBF", underline: "solid" },
  counterclaim: {
    name: "Counterclaim",
    meaning: "the other side's view",
    colour: "A82C19",
    tint: "FCE0DA",
    underline: "wavy",
  },
  rebuttal: {
    name: "Rebuttal",
    meaning: "the writer's reply to it",
    colour: "17643F",
    tint: "D9F2E1",
    underline: "dashed",
  },
  evidence: {
    name: "Evidence",
    meaning: "reasons and examples",
    colour: "1F5C94",
    tint: "E6F1FB",
    underline: "dotted",
  },
  "concluding-statement": {
    name: "Conclusion",
    meaning: "sums the essay up",
    colour: "8A2F6B",
    tint: "F9E7F3",
    underline: "none",
  },
};

/** Follows the name of a view that the writer reports but does not hold, and of the evidence for it. */
export const OTHER_SIDE = "other side";

/** What a table of the class says of how many an essay has. It gives no number, since more is not better. */
export function presenceOf(count: number | undefined): string | undefined {
  return count === undefined ? undefined : count > 0 ? "✓" : "not found";
}
