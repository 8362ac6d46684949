// An essay's graph in a teacher's words. It shows no numbers, which a student would take for marks.
import {
  byPosition,
  type Component,
  type Document,
  type Feedback,
  isEssay,
  type Relation,
  sureOf,
} from "../document/document.ts";
import { isThesis } from "../document/labels.ts";
import { hasStances } from "../document/main.ts";
import { isObjection, type Point, pointsOf } from "../document/sides.ts";
import { thesisOf } from "../review/essay.ts";
import { FEWEST_WORDS, whyUnasked } from "../review/gaps.ts";
import { ELEMENTS, OTHER_SIDE } from "./elements.ts";
import { type Outline, outlineOf, type Part } from "./outline.ts";

export const QUESTIONS_HEADING = "Questions for the writer";

export const TOPICS: Record<Feedback["kind"], string> = {
  "no-thesis": "The thesis",
  "unsupported-claim": "A reason for a claim",
  "paragraph-without-claim": "The point of a paragraph",
  "no-opposing-view": "Another view",
  "unanswered-objection": "A reply to an objection",
  "no-conclusion": "A conclusion",
};

/** A confidence also doubts a span's exact bounds, which a reader can see past, so only a low one is worth a word. */
const UNSURE = 0.4;

export interface EssayOutline extends Pick<Outline, "reasons"> {
  parts: Part[];
  /** `objection C4 (unsure)` */
  nameOf(component: Component): string;
}

/** The outline of an essay, mined or annotated with stances. Any other document has none. */
export function essayOutlineOf(document: Document): EssayOutline | undefined {
  if (!isEssay(document) && !hasStances(document)) return undefined;
  const points = pointsOf(document);
  const stances = points.filter(({ link, parent }) => link && !parent);
  const thesis = thesisOf(document);
  const implied = stances.flatMap(({ component, link }): Relation[] =>
    thesis && link ? [{ from: component.id, to: thesis.id, type: link.type }] : [],
  );
  const { main, others, unlinked, reasons } = outlineOf({
    ...document,
    main: thesis?.id,
    relations: [...document.relations, ...implied],
  });
  const tops = [...(main ? [main] : []), ...others, ...unlinked].sort(byPosition);
  const parts = [
    { heading: "Thesis", tops: tops.filter((top) => top === thesis) },
    { heading: "Also stated as the thesis", tops: tops.filter((top) => top !== thesis && isThesis(top)) },
    { heading: thesis ? "Other points" : "Points", tops: tops.filter((top) => top !== thesis && !isThesis(top)) },
  ];
  const names = new Map(points.map((point) => [point.component, nameOf(point)]));
  return { reasons, parts: parts.filter(({ tops }) => tops.length > 0), nameOf: (one) => names.get(one) ?? one.id };
}

/** A kind of a later release is given by its name. */
export function topicOf({ kind }: Feedback): string {
  return Object.hasOwn(TOPICS, kind) ? TOPICS[kind] : kind;
}

const SILENCES = {
  short: `None. A text of fewer than ${FEWEST_WORDS} words is too short to ask about.`,
  "no-argument": "None. No thesis or claim was found, so this may be a story or an explanation.",
  unsure: "None. A question is asked only where the model is fairly sure.",
};

/** What stands in place of the questions, when an essay was mined and none was asked. */
export function silenceOn(document: Document): string | undefined {
  if (document.feedback?.length !== 0 || document.sentences.length + document.components.length === 0) return undefined;
  return SILENCES[whyUnasked(document) ?? "unsure"];
}

function nameOf(point: Point): string {
  const { component, link } = point;
  const standing = component.corrected || link?.corrected ? "corrected" : isUnsure(component) && "unsure";
  return withNotes(`${partOf(point)} ${component.id}`, sideOf(point), standing);
}

export function isUnsure(item: { confidence?: number }): boolean {
  return sureOf(item) < UNSURE;
}

/** `evidence C5 (other side, unsure)` */
export function withNotes(name: string, ...notes: (string | false | undefined)[]): string {
  const said = notes.filter(Boolean);
  return said.length > 0 ? `${name} (${said.join(", ")})` : name;
}

/** An objection's name says whose it is. */
export function sideOf(point: Point): string | undefined {
  return point.opposing && partOf(point) !== "objection" ? OTHER_SIDE : undefined;
}

/** `counterclaim`, or `objection` in an essay that has only a graph. */
export function partOf(point: Point): string {
  const { component, element, link } = point;
  if (element) return ELEMENTS[element.type].name.toLowerCase();
  if (isThesis(component)) return "thesis";
  if (link?.type === "attack") return isObjection(point) ? "objection" : "reply";
  return component.type === "premise" ? "reason" : component.type;
}
