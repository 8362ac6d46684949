import { type Interval, percentileInterval, resamples } from "./bootstrap.ts";
import type { ClassCounts, Tally } from "./tally.ts";

/** Percentages, unrounded. */
export interface Figures {
  precision: number;
  recall: number;
  f1: number;
  /** Of the F1. Absent if not asked for, or if there is one document only. */
  interval?: Interval;
}

export interface ClassScore extends Figures {
  label: string;
  /** How many items have this class in the gold. */
  support: number;
  /** How many have it in the predictions. */
  predicted: number;
  /** Whether the class enters the overall figures. */
  averaged: boolean;
}

export interface F1Score extends Figures {
  average: "macro" | "micro";
  /** How many gold items were scored: components, ordered pairs, links or sentences. */
  count: number;
  /** Every class that the gold or the predictions use, in alphabetical order. */
  classes: ClassScore[];
}

export interface Averaging {
  average: F1Score["average"];
  /** The classes that enter the overall figures. By default, all. */
  over?: (label: string) => boolean;
  intervals: boolean;
}

/** Pools one tally per document into precision, recall and F1, overall and per class. */
export function f1Score(tallies: readonly Tally[], { average, over = () => true, intervals }: Averaging): F1Score {
  const labels = [...new Set(tallies.flatMap((tally) => [...tally.classes.keys()]))].sort();
  const averaged = labels.map(over);
  const pool = poolOf(tallies, labels);
  const overall = (classes: ClassCounts[]): Figures | undefined => {
    const present = classes.filter((counts, index) => averaged[index] && occurs(counts));
    if (present.length === 0) return undefined;
    return average === "micro" ? figuresOf(summed(present)) : meanOf(present.map(figuresOf));
  };

  const whole = pool(new Uint32Array(tallies.length).fill(1));
  const samples = intervals && tallies.length > 1 ? Array.from(resamples(tallies.length), pool) : [];
  /** A resample in which a figure has nothing to count gives no value for it. */
  const measured = (measure: (classes: ClassCounts[]) => Figures | undefined): Figures => {
    const interval = percentileInterval(samples.flatMap((sample) => measure(sample)?.f1 ?? []));
    return { precision: 0, recall: 0, f1: 0, ...measure(whole), ...(interval && { interval }) };
  };

  return {
    ...measured(overall),
    average,
    count: sum(tallies.map((tally) => tally.items)),
    classes: labels.map((label, index) => ({
      label,
      ...measured((classes) => (occurs(classes[index]) ? figuresOf(classes[index]) : undefined)),
      support: whole[index].gold,
      predicted: whole[index].predicted,
      averaged: averaged[index],
    })),
  };
}

/** A function from how many times each document is taken to the total counts of each label. */
function poolOf(tallies: readonly Tally[], labels: readonly string[]): (times: Uint32Array) => ClassCounts[] {
  const indexOf = new Map(labels.map((label, index) => [label, index]));
  const rows = tallies.flatMap(({ classes }, document) =>
    Array.from(classes, ([label, counts]) => ({ document, label: indexOf.get(label) ?? 0, counts })),
  );
  return (times) => {
    const totals = labels.map(() => ({ right: 0, gold: 0, predicted: 0 }));
    for (const { document, label, counts } of rows) {
      totals[label].right += times[document] * counts.right;
      totals[label].gold += times[document] * counts.gold;
      totals[label].predicted += times[document] * counts.predicted;
    }
    return totals;
  };
}

function occurs({ gold, predicted }: ClassCounts): boolean {
  return gold + predicted > 0;
}

function figuresOf({ right, gold, predicted }: ClassCounts): Figures {
  const percent = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);
  return {
    precision: percent(right, predicted),
    recall: percent(right, gold),
    f1: percent(2 * right, gold + predicted),
  };
}

function summed(classes: readonly ClassCounts[]): ClassCounts {
  const total = (key: keyof ClassCounts): number => sum(classes.map((counts) => counts[key]));
  return { right: total("right"), gold: total("gold"), predicted: total("predicted") };
}

function meanOf(classes: readonly Figures[]): Figures {
  const mean = (key: "precision" | "recall" | "f1"): number => sum(classes.map((one) => one[key])) / classes.length;
  return { precision: mean("precision"), recall: mean("recall"), f1: mean("f1") };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
