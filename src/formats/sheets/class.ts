// A teacher's tables.
import { type Feedback, isEssay } from "../../document/document.ts";
import type { Notices } from "../../io/notices.ts";
import type { Series } from "../../io/spool.ts";
import { silenceOn, topicOf } from "../../present/essay-wording.ts";
import { cautionsOf, findingOf } from "../../present/wording.ts";
import { type ClassRow, classRowOf } from "../../review/class-table.ts";
import type { Writing } from "../writers.ts";
import { proseSheet } from "./about.ts";
import { carriedFields, type Field, field, hasGraph, STUDY, sheetOf } from "./fields.ts";
import type { Study } from "./study.ts";
import type { Sheet } from "./table.ts";

export type Entry = Study & ClassRow;

const ESSAY = field<Entry>("Essay", 20, ({ id }) => id);

const FIELDS: Field<Entry>[] = [
  ESSAY,
  field("Heading", 24, ({ heading }) => heading),
  field("Thesis", 44, ({ thesis }) => thesis && unwrapped(thesis)),
  field("Questions", 80, ({ questions, document }) => questions.map(asked).join("\n\n") || silenceOn(document)),
  field("Asked about", 26, ({ questions }) => [...new Set(questions.map(topicOf))].join("\n")),
  count("Claims", ({ claims }) => claims),
  count("Reasons", ({ reasons }) => reasons),
  count("Objections", ({ objections }) => objections),
  field("Paragraphs", 14, ({ paragraphs }) => paragraphs),
  field("Words", 11, ({ words }) => words),
  field("Notes", 28, ({ document }) => [...cautionsOf(document), findingOf(document) ?? ""].join(" ").trim()),
  STUDY.source,
];

const QUESTION_FIELDS: Field<Entry & Feedback>[] = [
  ESSAY,
  field("About", 26, topicOf),
  field("Quote", 70, ({ quote }) => unwrapped(quote)),
  field("Question", 70, ({ question }) => question),
];

const MEANINGS: [string, string][] = [
  ["No grade", "Nothing here is a score, and the essays are in the order in which they were read. More is not better."],
  ["Heading", "The lines above the essay, such as a name, a class, a date and a title."],
  ["Thesis", "The essay's main claim, word for word. It is empty if the model found none."],
  [
    "Questions",
    "Each is tied to a quote. The model can miss what a student did write, so read the passage before you pass a question on. It asks only where it is fairly sure, so an essay without questions may still have gaps.",
  ],
  ["Claims and reasons", "The points on the writer's side, and what is offered for them, true or not."],
  ["Objections", "The places where a point against the writer's view comes in."],
  ["Words", "Without the heading, a word count and a list of sources."],
];

/** A run's essays, and its other documents. A text on which mining failed goes with the essays if all the rest do. */
export function byReader(all: Series<Study>): { essays: Series<Entry>; studies: Series<Study> } {
  let [essays, failed] = [0, 0];
  for (const { document } of all) {
    if (isEssay(document)) essays++;
    else if (document.flags?.includes("failed")) failed++;
  }
  const isClass = essays > 0 && essays + failed === all.length;
  const inClass = isClass ? all.length : essays;
  const belongs = ({ document }: Study): boolean => isClass || isEssay(document);
  return {
    essays: all.filter(belongs, () => inClass).map((study) => ({ ...study, ...classRowOf(study.document) })),
    studies: all.filter(
      (study) => !belongs(study),
      () => all.length - inClass,
    ),
  };
}

/** The class table's columns, with the other columns of a table that the essays came in. */
export function classFields(essays: Series<Entry>, notices: Notices, more: Field<Entry>[] = []): Field<Entry>[] {
  const own = [...FIELDS, ...more];
  return [...own, ...carriedFields(essays, own, notices)];
}

export function classSheets(essays: Series<Entry>, writing: Writing): Sheet[] {
  const questions = essays.flatMap((essay) => essay.questions.map((question) => ({ ...essay, ...question })));
  const counts: [string, number][] = [
    ["Essays", essays.length],
    ["Questions", questions.length],
    ["Failed records or files", writing.failures?.length ?? 0],
  ];
  return [
    sheetOf("Class", classFields(essays, writing.notices), essays),
    sheetOf("Questions", QUESTION_FIELDS, questions),
    proseSheet("How to read it", essays, { counts, meanings: MEANINGS, writing }),
  ];
}

/** Empty for a text that was not mined, where 0 would be a finding. */
function count(header: string, of: (row: ClassRow) => number): Field<Entry> {
  return field(header, 13, (entry) => (hasGraph(entry.document) ? of(entry) : undefined));
}

function asked({ quote, question }: Feedback): string {
  return `“${unwrapped(quote)}”\n${question}`;
}

function unwrapped(quote: string): string {
  return quote.replace(/\s+/g, " ");
}
