// What a class most often lacks, for the workbook and the page. It counts essays, and names no writer.
import { ELEMENT_TYPES, FEEDBACK_KINDS } from "../document/document.ts";
import type { ElementCounts } from "../review/class-table.ts";
import { ELEMENTS, type ElementType } from "./elements.ts";
import { TOPICS } from "./essay-wording.ts";

export const GAPS_NOTE =
  "The model can miss an element that is there. It asks a question only where it is fairly sure, so fewer essays may be asked about a gap than seem to have it.";

export interface Bar {
  name: string;
  essays: number;
  /** The essays that could have had this gap. */
  outOf: number;
}

export interface Chart {
  heading: string;
  /** The commonest first. A gap that no essay has gets none. */
  bars: Bar[];
}

interface Essay {
  elements?: ElementCounts;
  /** The kind of each. */
  questions: string[];
}

export function gapChartsOf(all: Iterable<Essay>): { mined: number; charts: Chart[] } {
  const essays = Array.from(all).filter(({ elements }) => elements);
  const missing = ELEMENT_TYPES.map((type): Bar => {
    const counts = essays.flatMap(({ elements = {} }) => (isCalledFor(type, elements) ? (elements[type] ?? []) : []));
    const name = ELEMENTS[type].name + (type === "rebuttal" ? " to a counterclaim" : "");
    return { name, essays: counts.filter((count) => count === 0).length, outOf: counts.length };
  });
  const asked = FEEDBACK_KINDS.map((kind): Bar => {
    const count = essays.filter(({ questions }) => questions.includes(kind)).length;
    return { name: TOPICS[kind], essays: count, outOf: essays.length };
  });
  const charts = [chartOf("Elements not found", missing), chartOf("Questions asked about", asked)];
  return { mined: essays.length, charts: charts.filter(({ bars }) => bars.length > 0) };
}

function isCalledFor(type: ElementType, { counterclaim = 0 }: ElementCounts): boolean {
  return type !== "rebuttal" || counterclaim > 0;
}

function chartOf(heading: string, bars: Bar[]): Chart {
  return { heading, bars: bars.filter(({ essays }) => essays > 0).sort((a, b) => b.essays - a.essays) };
}
