// The columns of a reviewer's tables.
import { basename } from "node:path";
import type { Component, Document } from "../../document/document.ts";
import { isAgainst, isClaim } from "../../document/labels.ts";
import type { Notices } from "../../io/notices.ts";
import type { Series } from "../../io/spool.ts";
import { cautionsOf, doiLink, findingOf, quoteOf } from "../../present/wording.ts";
import { mainSentenceOf } from "../../review/main-sentence.ts";
import { doubtsOf, isDoubtful, namesOf, type Pair, type Study } from "./study.ts";
import { type Cell, type Column, LIMITS, type Sheet } from "./table.ts";

export interface Field<Item> extends Column {
  of(item: Item): Cell;
}

/** A row of the sheet of pairs. */
export type StudyPair = Study & Pair;

export function field<Item>(
  header: string,
  width: number,
  of: (item: Item) => Cell,
  look?: Column["look"],
): Field<Item> {
  return { header, width, of, look };
}

export function sheetOf<Item>(
  name: string,
  fields: Field<Item>[],
  items: Series<Item>,
  isMarked?: (item: Item) => boolean,
): Sheet {
  return {
    name,
    columns: fields,
    rows: items.map((item) => ({
      cells: fields.map(({ of }) => of(item)),
      look: isMarked?.(item) ? "marked" : undefined,
    })),
  };
}

/** A count of a graph that was never looked for is left empty: 0 would be a finding. */
function count(header: string, of: (study: Study) => unknown[]): Field<Study> {
  return field(header, header.length > 15 ? 15 : 12, (study) =>
    hasGraph(study.document) ? of(study).length : undefined,
  );
}

export function hasGraph(document: Document): boolean {
  const { model, genre, text } = document;
  const wasMined = model !== undefined && genre !== "other" && text.trim() !== "" && findingOf(document) !== undefined;
  return wasMined || document.components.length > 0;
}

export function fileNamesOf({ meta }: Document): string[] {
  return [meta.sources ?? meta.source ?? []].flat().map((path) => basename(path));
}

export const STUDY = {
  id: field<Study>("Study", 14, ({ document }) => document.id),
  author: field<Study>("First author", 16, ({ document }) => document.meta.authors?.[0]),
  year: field<Study>("Year", 9, ({ document }) => document.meta.year),
  title: field<Study>("Title", 40, ({ document }) => document.meta.title),
  main: field<Study>("Main conclusion", 60, ({ document, main }) => mainSentenceOf(document, main)),
  confidence: field<Study>("Conclusion confidence", 14, ({ main }) => main?.confidence, "decimal"),
  flags: field<Study>("Flags", 28, flagsOf),
  claims: count("Claims", ({ document }) => document.components.filter(isClaim)),
  premises: count("Premises", ({ document }) => document.components.filter((component) => !isClaim(component))),
  supports: count("Supports", ({ pairs }) => pairs.filter(({ relation }) => relation?.type === "support")),
  attacks: count("Attacks", ({ pairs }) => pairs.filter(({ relation }) => relation && isAgainst(relation))),
  bare: count("Claims with no evidence", ({ pairs }) => pairs.filter(({ evidence }) => !evidence)),
  doubtful: count("Rows to check", ({ pairs }) => pairs.filter((pair) => doubtsOf(pair).length > 0)),
  doi: field<Study>("DOI", 32, doiOf),
  pmid: field<Study>("PMID", 12, ({ document }) => document.meta.pmid),
  authors: field<Study>("Authors", 30, ({ document }) => document.meta.authors?.join("; "), "line"),
  journal: field<Study>("Journal", 26, ({ document }) => document.meta.journal),
  text: field<Study>("Abstract", 40, ({ document }) => document.text, "line"),
  source: field<Study>("Read from", 22, ({ document }) => fileNamesOf(document).join("; ") || undefined, "line"),
};

export const PUBLICATION_TYPES = field<Study>("Publication types", 28, ({ document }) =>
  document.meta.publicationTypes?.join("; "),
);

export const PAIR_FIELDS = [
  field<StudyPair>("Claim type", 17, ({ claim, main }) => (claim && claim === main ? "main conclusion" : claim?.type)),
  field<StudyPair>("Claim", 52, ({ claim }) => quoted(claim)),
  field<StudyPair>("Relation", 13, relationOf),
  field<StudyPair>("Evidence", 60, ({ evidence }) => quoted(evidence)),
  field<StudyPair>("Confidence", 14, (pair) => (pair.relation ?? pair.claim ?? pair.evidence)?.confidence, "decimal"),
  field<StudyPair>("Check", 20, checkOf),
  field<StudyPair>("Evidence type", 12, ({ evidence }) => evidence?.type),
  field<StudyPair>("Claim id", 11, ({ claim }) => claim?.id),
  field<StudyPair>("Evidence id", 11, ({ evidence }) => evidence?.id),
  field<StudyPair>("Claim confidence", 13, ({ claim }) => claim?.confidence, "decimal"),
  field<StudyPair>("Evidence confidence", 13, ({ evidence }) => evidence?.confidence, "decimal"),
];

/** The other columns of the tables that were read, in the order in which they first came. */
export function carriedFields(studies: Series<Study>, own: Column[], notices: Notices): Field<Study>[] {
  const names = new Set(studies.flatMap(({ document }) => Object.keys(document.meta.columns ?? {})));
  const taken = new Set(own.map(({ header }) => header.toLowerCase()));
  const kept = [...names].slice(0, LIMITS.columns - taken.size);
  if (kept.length < names.size) {
    notices.add(
      `${names.size} columns`,
      "more than a sheet holds, so the last are left out. --format json keeps them.",
    );
  }
  return kept.map((name) => {
    let header = name;
    while (taken.has(header.toLowerCase())) header += " (input)";
    taken.add(header.toLowerCase());
    const of = ({ document: { meta } }: Study): Cell =>
      meta.columns && Object.hasOwn(meta.columns, name) ? meta.columns[name] : undefined;
    return field(header, 20, of, "line");
  });
}

function flagsOf({ document, main }: Study): string {
  const finding = document.components.length > 0 && !main ? "No conclusion was found." : findingOf(document);
  const doubt = isDoubtful(main) && "Low-confidence conclusion.";
  return [...cautionsOf(document), finding, doubt].filter(Boolean).join(" ");
}

function doiOf({ document: { meta } }: Study): Cell {
  const link = doiLink(meta.doi);
  return meta.doi && link ? { text: meta.doi, link } : meta.doi;
}

function quoted(component: Component | undefined): Cell {
  return component && quoteOf(component);
}

function relationOf({ claim, relation, evidence }: Pair): Cell {
  if (relation) return relation.type;
  return claim ? "no evidence" : evidence && "not linked";
}

function checkOf(pair: Pair): Cell {
  const doubts = doubtsOf(pair);
  const changes = namesOf(pair, (part) => part?.corrected === true);
  const notes = Object.entries({ "Low confidence": doubts, Corrected: changes });
  return (
    notes.flatMap(([note, names]) => (names.length > 0 ? `${note}: ${names.join(", ")}` : [])).join(". ") || undefined
  );
}
