import { isComponent } from "../document/discourse.ts";
import { type Document, ELEMENT_TYPES, type Element, type Feedback } from "../document/document.ts";
import { elementsOf, isObjection, type Point } from "../document/sides.ts";
import { essayOf } from "./essay.ts";
import { mainSentenceOf } from "./main-sentence.ts";

/** What a teacher sees of one essay beside the others. It describes, and holds no score. */
export interface ClassRow {
  id: string;
  /** The lines above the essay, such as a name, a date and a title, after those that its file or table states. */
  heading?: string;
  /** Its whole sentence. */
  thesis?: string;
  /** Of the prose, without the title, the name and the sources. */
  words: number;
  paragraphs: number;
  /** The claims and premises on the writer's side. */
  claims: number;
  reasons: number;
  /** The places where the other side comes in. */
  objections: number;
  /** Absent if the text was not mined. */
  elements?: ElementCounts;
  questions: Feedback[];
}

/** A type that the model does not look for is absent. Evidence for the other side is not counted. */
export type ElementCounts = Partial<Record<Element["type"], number>>;

export function classRowOf(document: Document): ClassRow {
  const { thesis, words, paragraphs, points } = essayOf(document);
  const elements = elementCountsOf(document);
  return {
    id: document.id,
    heading: headingOf(document, paragraphs.at(0)?.sentences[0].start ?? 0),
    thesis: thesis && mainSentenceOf(document, thesis),
    words,
    paragraphs: paragraphs.length,
    ...(document.discourse && elements ? sidesByElements(elements) : sidesByPoints(points)),
    elements,
    questions: document.feedback ?? [],
  };
}

function elementCountsOf(document: Document): ElementCounts | undefined {
  if (!document.discourse && document.components.length === 0) return undefined;
  const counted = elementsOf(document).filter(({ type, opposing }) => type !== "evidence" || !opposing);
  const types = ELEMENT_TYPES.filter((type) => document.discourse || isComponent(type));
  return Object.fromEntries(types.map((type) => [type, counted.filter((element) => element.type === type).length]));
}

type Sides = Pick<ClassRow, "claims" | "reasons" | "objections">;

/** A component may cover two elements, so the graph would count too few. */
function sidesByElements({ claim = 0, evidence = 0, rebuttal = 0, counterclaim = 0 }: ElementCounts): Sides {
  return { claims: claim, reasons: evidence + rebuttal, objections: counterclaim };
}

function sidesByPoints(points: Point[]): Sides {
  const own = (type: string): number =>
    points.filter(({ component, opposing }) => component.type === type && !opposing).length;
  return { claims: own("claim"), reasons: own("premise"), objections: points.filter(isObjection).length };
}

function headingOf({ text, meta: { authors = [], title = "" } }: Document, bodyStart: number): string | undefined {
  const lines = [...authors, title, ...text.slice(0, bodyStart).split(/[\r\n]+/)].map((line) => line.trim());
  return [...new Set(lines.filter(Boolean))].join("\n") || undefined;
}
