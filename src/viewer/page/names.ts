// How the page puts labels and numbers into words.
import {
  type Component,
  type Correctable,
  type Document,
  type Genre,
  isEssay,
  type Meta,
  type Relation,
} from "../../document/document.ts";
import { isAgainst, isClaim } from "../../document/labels.ts";
import { hasStances } from "../../document/main.ts";
import { pointsOf } from "../../document/sides.ts";
import { isDoubtful } from "../../formats/sheets/study.ts";
import { partOf, sideOf, withNotes } from "../../present/essay-wording.ts";

type Judged = Correctable & { confidence?: number };

/** `major-claim` is "Major claim". */
export function labelName(label: string): string {
  return label.charAt(0).toUpperCase() + label.slice(1).replaceAll("-", " ");
}

export const GENRE_NAMES: Record<Genre, { one: string; many: string }> = {
  research: { one: "Research", many: "Research" },
  essay: { one: "Essay", many: "Essays" },
  other: { one: "Other text", many: "Other texts" },
};

const TEACHERS_WORDS = new Map([
  ["major-claim", "Thesis"],
  ["premise", "Reason"],
]);

/** Whether the document is spoken of in a teacher's words. */
export function readsAsEssay(doc: Document): boolean {
  return isEssay(doc) || hasStances(doc);
}

export function typeName(type: string, inEssay: boolean): string {
  return (inEssay && TEACHERS_WORDS.get(type)) || labelName(type);
}

/** `Premise C2`, which in an essay may be `Reason C2 (other side)`. A note goes within the brackets. */
export function componentNamer(doc: Document): (component: Component, note?: string | false) => string {
  const points = new Map(readsAsEssay(doc) ? pointsOf(doc).map((point) => [point.component, point]) : []);
  return (component, note) => {
    const point = points.get(component);
    return withNotes(
      `${labelName(point ? partOf(point) : component.type)} ${component.id}`,
      point && sideOf(point),
      note,
    );
  };
}

/** A corpus's own label stays as it is. */
export function verbOf({ type }: Pick<Relation, "type">): string {
  return type === "support" || type === "attack" ? `${type}s` : type;
}

/** `0.97`, `unsure 0.52`, `corrected`, or nothing for an annotation. */
export function surenessOf(item: Judged): string {
  if (item.corrected) return "corrected";
  return `${isDoubtful(item) ? "unsure " : ""}${item.confidence?.toFixed(2) ?? ""}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, length = 70): string {
  return text.length > length
    ? `${text
        .slice(0, length)
        .toWellFormed()
        .replace(/\s+\S*$/, "")}…`
    : text;
}

/** `Okafor et al., 2021` */
export function citationOf({ authors = [], year }: { authors?: string[]; year?: number }): string {
  return [authors[0] && authors[0] + (authors.length > 1 ? " et al." : ""), year].filter(Boolean).join(", ");
}

/** `From pubmed.nbib, scopus.ris` */
export function originOf({ source, sources = source ? [source] : [] }: Pick<Meta, "source" | "sources">): string {
  return sources.length > 0 ? `From ${sources.join(", ")}` : "";
}

/** The style sheet's classes. Users' labels never become one. */
export function componentLook(component: Component): string {
  const tone = component.type === "major-claim" ? "thesis" : isClaim(component) ? "claim" : "premise";
  return isDoubtful(component) ? `${tone} unsure` : tone;
}

export function relationLook(relation: Relation): string {
  return `${isAgainst(relation) ? "attack" : "support"}${isDoubtful(relation) ? " unsure" : ""}`;
}
