// How the formats that people read put a document into words.
import { hasOnlyRoles } from "../document/annotations.ts";
import type { Annotated, Component, Document, Flag, Relation, Sentence } from "../document/document.ts";

/** The width of a tree in a file or a pipe. */
export const PAGE_WIDTH = 100;

const CAUTIONS: Record<Flag, string> = {
  "no-abstract": "No abstract, so there was nothing to mine.",
  duplicate: "Duplicate of another record.",
  "whole-text": "No abstract was found, so the whole text was used.",
  scanned: "A scanned PDF, with no text to mine.",
  "not-english": "Not in English, so it was not mined.",
  failed: "Mining failed on this text.",
  retracted: "Retracted.",
  "table-left-out": "A table was left out.",
  "sources-left-out": "A list of sources was left out.",
};

/** The flags that say why a document has no graph. */
const EXPLAINING: Flag[] = ["no-abstract", "scanned", "not-english", "failed"];

const NO_ARGUMENT =
  "It reads as neither research nor an argumentative essay, so no graph was made. To mine it anyway, give --model school or --model biomed.";

export function isRetracted({ flags }: Document): boolean {
  return flags?.includes("retracted") ?? false;
}

export function titleOf(document: Document): string {
  const { id, meta } = document;
  return (meta.title ? `${id}: ${meta.title}` : id) + (isRetracted(document) ? " (retracted)" : "");
}

/** A document's flags, as sentences. A flag of a later release is given by its name. */
export function cautionsOf({
  flags = [],
  corrected,
  meta: { duplicateOf },
}: Pick<Document, "flags" | "corrected" | "meta">): string[] {
  const others = duplicateOf === undefined ? flags : flags.filter((flag) => flag !== "duplicate");
  const cautions = others.map((flag) => (Object.hasOwn(CAUTIONS, flag) ? CAUTIONS[flag] : `${flag}.`));
  if (corrected) cautions.push("Corrected by a person.");
  return duplicateOf === undefined ? cautions : [...cautions, `Duplicate of ${duplicateOf}.`];
}

/** Why there is no graph, unless there is one or a flag has told. */
export function findingOf(document: Document): string | undefined {
  const { components, flags = [], model, text } = document;
  if (components.length > 0 || flags.some((flag) => EXPLAINING.includes(flag))) return undefined;
  if (text.trim() === "") return "The text is empty, so there is no argument.";
  if (showsRoles(document)) return undefined;
  if (document.genre === "other") return NO_ARGUMENT;
  return model ? "No argument was found." : "No argument is annotated.";
}

/** Whether a document's labelled sentences are all that it has to show, as no graph was looked for or annotated. */
export function showsRoles(document: Document): boolean {
  return document.model ? document.model.only === "roles" && document.components.length === 0 : hasOnlyRoles(document);
}

export const SENTENCES_HEADING = "Sentences";

/** The sentences that stand in place of a graph, each with a heading such as `method (0.97)`. */
export function labelledSentencesOf(document: Document): { heading: string; quote: string }[] {
  if (!showsRoles(document)) return [];
  return document.sentences.map((sentence) => ({
    heading: (sentence.role ?? "no label") + confidenceOf(sentence),
    quote: document.text.slice(sentence.start, sentence.end),
  }));
}

/** `claim C4 (0.97), Stance: For` */
export function headingOf(component: Component): string {
  return [`${component.type} ${component.id}${confidenceOf(component)}`, ...attributesOf(component)].join(", ");
}

/** `support (0.88)` */
export function linkOf(relation: Relation): string {
  return relation.type + confidenceOf(relation);
}

/** A component's own words. An ellipsis stands between the pieces of a discontinuous one. */
export function quoteOf({ text, start, fragments }: Component): string {
  const pieces = fragments?.map((piece) => text.slice(piece.start - start, piece.end - start)) ?? [text];
  return pieces.join(" … ").trim();
}

/** A link that leads to doi.org and to nothing else, whatever a record gives as its DOI. */
export function doiLink(doi: string | undefined): string | undefined {
  const parts = doi?.toWellFormed().split("/") ?? [];
  // Excel refuses a workbook with a link of more than about 2,000 characters; ".." would climb out of the DOI.
  if (!doi || doi.length > 200 || !/^10\.[\d.]+\/\S+$/.test(doi) || parts.includes("..")) return undefined;
  const path = parts.map(encodeURIComponent).join("/");
  return `https://doi.org/${path.replaceAll("(", "%28").replaceAll(")", "%29")}`;
}

function attributesOf({ attributes = {} }: Annotated): string[] {
  return Object.entries(attributes).map(([name, value]) => (value === true ? name : `${name}: ${value}`));
}

function confidenceOf({ confidence, corrected }: Component | Relation | Sentence): string {
  if (corrected) return " (corrected)";
  return confidence === undefined ? "" : ` (${confidence.toFixed(2)})`;
}
