import { type Component, type Feedback, type Span, sureOf } from "../document/document.ts";
import type { Point } from "../document/sides.ts";
import type { Essay } from "./essay.ts";

/** Something that an essay's argument lacks. */
export interface Gap {
  kind: Feedback["kind"];
  at: Span | Component;
  /** From 0 to 1. It orders the gaps of one kind, and is no probability. */
  sureness: number;
}

/** Where a thesis would stand: at the end of the opening. */
export function placeForThesis({ paragraphs }: Essay): Span {
  const { sentences } = paragraphs.find(({ sentences }) => sentences.length > 1) ?? paragraphs[0];
  return paragraphs.length > 1 ? sentences[sentences.length - 1] : sentences[0];
}

export function isClaim({ component }: Point): boolean {
  return component.type === "claim";
}

export function sureOfType({ component }: Point): number {
  return sureOf(component);
}

/** A gap is as sure as the least sure of the findings that would close it if they were wrong. */
export function least(points: readonly Point[], sureness: (point: Point) => number): number {
  return points.reduce((lowest, point) => Math.min(lowest, sureness(point)), 1);
}
