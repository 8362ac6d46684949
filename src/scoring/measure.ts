import type { Document } from "../document/document.ts";
import type { Averaging } from "./f1.ts";
import type { Keep } from "./items.ts";
import type { Protocol } from "./protocol.ts";
import type { Tally } from "./tally.ts";

/** One score: how it counts a document, and how it averages its classes. */
export interface Measure extends Omit<Averaging, "intervals"> {
  name: string;
  /** What it measures, in words. */
  title: string;
  /** What it counts, as a plural. */
  items: string;
  /** The subtask that a system must have been trained for, if that is not its name. */
  subtask?: string;
  tally(gold: Document, predicted: Document, keep?: Keep): Tally;
  /** For ARC: what it scores in place of the system's own graphs. */
  answers?: readonly Document[];
  /** For ARC: the gold links that had no predicted link, and the type that they were given. */
  defaulted?: { count: number; label: string };
}

export interface MeasureOptions {
  protocol: Protocol;
  /** Whether the system was given the gold's spans, or raw text. */
  givenSpans: boolean;
  /** What the system answered when it was given the gold's links, or else its own graphs. */
  onGoldLinks: readonly Document[];
}

/** The scores of one kind of annotation, if the gold has it. */
export type Measures = (gold: readonly Document[], options: MeasureOptions) => Measure[];
