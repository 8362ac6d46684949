// A teacher's tables.
import { type Document, ELEMENT_TYPES, type Feedback, isEssay } from "../../document/document.ts";
import type { Notices } from "../../io/notices.ts";
import type { Series } from "../../io/spool.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { GAPS_NOTE, gapChartsOf } from "../../present/class-gaps.ts";
import { ELEMENTS, presenceOf } from "../../present/elements.ts";
import { silenceOn, topicOf } from "../../present/essay-wording.ts";
import { cautionsOf, findingOf, showsRoles } from "../../present/wording.ts";
import { type ClassRow, classRowOf } from "../../review/class-table.ts";
import { proseSheet } from "./about.ts";
import { carriedFields, type Field, field, hasGraph, STUDY, sheetOf } from "./fields.ts";
import type { Study } from "./study.ts";
import type { Row, Sheet } from "./table.ts";

export type Entry = Study & ClassRow;

const ESSAY = field<Entry>("Essay", 20, ({ id }) => id);

const ESSAY_ONLY = {
  heading: field<Entry>("Heading", 24, ({ heading }) => heading),
  questions: field<Entry>(
    "Questions",
    80,
    ({ questions, document }) => questions.map(asked).join("\n\n") || silenceOn(document),
  ),
  topics: field<Entry>("Asked about", 26, ({ questions }) => [...new Set(questions.map(topicOf))].join("\n")),
  reasons: count("Reasons", ({ reasons }) => reasons),
  objections: count("Objections", ({ objections }) => objections),
  paragraphs: field<Entry>("Paragraphs", 14, ({ paragraphs }) => paragraphs),
  words: field<Entry>("Words", 11, ({ words }) => words),
};

const THESIS = field<Entry>("Thesis", 44, ({ thesis }) => thesis && unwrapped(thesis));

const FIELDS: Field<Entry>[] = [
  ESSAY,
  ESSAY_ONLY.heading,
  THESIS,
  ESSAY_ONLY.questions,
  ESSAY_ONLY.topics,
  count("Claims", ({ claims }) => claims),
  ESSAY_ONLY.reasons,
  ESSAY_ONLY.objections,
  ESSAY_ONLY.paragraphs,
  ESSAY_ONLY.words,
  field("Notes", 28, ({ document }) => [...cautionsOf(document), findingOf(document) ?? ""].join(" ").trim()),
  STUDY.source,
];

const QUESTION_FIELDS: Field<Entry & Feedback>[] = [
  ESSAY,
  field("About", 26, topicOf),
  field("Quote", 70, ({ quote }) => unwrapped(quote)),
  field("Question", 70, ({ question }) => question),
];

const ELEMENT_FIELDS: Field<Entry>[] = [
  ESSAY,
  ESSAY_ONLY.heading,
  ...ELEMENT_TYPES.map((type) => field<Entry>(ELEMENTS[type].name, 17, ({ elements }) => presenceOf(elements?.[type]))),
];

const MEANINGS: [string, string][] = [
  ["No grade", "Nothing here is a score, and the essays are in the order in which they were read. More is not better."],
  ["Heading", "The lines above the essay, such as a name, a class, a date and a title."],
  ["Thesis", "The whole sentence of the essay's main claim, word for word. It is empty if none was found."],
  [
    "Questions",
    "Each is tied to a quote. The model can miss what a student did write, so read the passage before you pass a question on. It asks only where it is fairly sure, so an essay without questions may still have gaps.",
  ],
  [
    "Claims and reasons",
    "The points on the writer's side, and what is offered for them, true or not. A counterclaim and the evidence for it are the other side's, and are not counted.",
  ],
  ["Objections", "The places where a point against the writer's view comes in."],
  ["Gaps", GAPS_NOTE],
  ["Elements", "An empty cell means that the element was not looked for in that essay."],
  ...Object.values(ELEMENTS).map(({ name, meaning }): [string, string] => [`Element: ${name}`, meaning]),
  ["Words", "Without the heading, a word count and a list of sources."],
];

/** A run's essays, and its other documents. What was handed in with essays but not mined keeps its row in the class. */
export function byReader(all: Series<Study>): { essays: Series<Entry>; studies: Series<Study> } {
  let [essays, unmined] = [0, 0];
  for (const { document } of all) {
    if (isEssay(document)) essays++;
    else if (isUnminedText(document)) unmined++;
  }
  const inClass = essays > 0 ? essays + unmined : 0;
  const belongs = ({ document }: Study): boolean => isEssay(document) || (essays > 0 && isUnminedText(document));
  return {
    essays: all.filter(belongs, () => inClass).map((study) => ({ ...study, ...classRowOf(study.document) })),
    studies: all.filter(
      (study) => !belongs(study),
      () => all.length - inClass,
    ),
  };
}

/** A story, a blank page, a scan or a failure, which nothing shows to be a study. */
function isUnminedText(document: Document): boolean {
  const { genre, flags, meta } = document;
  const isStudy = genre === "research" || flags?.includes("no-abstract") || meta.doi || meta.pmid || meta.journal;
  return !isStudy && !hasGraph(document) && !showsRoles(document);
}

/** The class table's columns that a reviewer's table has no match for. They are empty for a study. */
export function essayFields(): Field<Study & Partial<ClassRow>>[] {
  const isEntry = (row: Study & Partial<ClassRow>): row is Entry => row.questions !== undefined;
  return Object.values(ESSAY_ONLY).map((one) => ({ ...one, of: (row) => (isEntry(row) ? one.of(row) : undefined) }));
}

/** The class table's columns, with the other columns of a table that the essays came in. */
export function classFields(essays: Series<Entry>, notices: Notices, more: Field<Entry>[] = []): Field<Entry>[] {
  const own = [...FIELDS, ...more];
  return [...own, ...carriedFields(essays, own, notices)];
}

export function classSheets(essays: Series<Entry>, options: WriterOptions): Sheet[] {
  const questions = essays.flatMap((essay) => essay.questions.map((question) => ({ ...essay, ...question })));
  const counts: [string, number][] = [
    ["Essays", essays.length],
    ["Questions", questions.length],
    ["Failed records or files", options.failures?.length ?? 0],
  ];
  return [
    sheetOf("Class", classFields(essays, options.notices), essays),
    sheetOf("Questions", QUESTION_FIELDS, questions),
    gapSheet(essays),
    sheetOf("Elements", ELEMENT_FIELDS, essays),
    sheetOf("Theses", [ESSAY, ESSAY_ONLY.heading, { ...THESIS, width: 110 }], essays),
    proseSheet("How to read it", essays, { counts, meanings: MEANINGS, options }),
  ];
}

function gapSheet(essays: Series<Entry>): Sheet {
  const { mined, charts } = gapChartsOf(
    essays.map(({ elements, questions }) => ({ elements, questions: questions.map(({ kind }) => kind) })),
  );
  const rows = charts.flatMap(({ heading, bars }): Row[] => [
    { cells: [heading, undefined, undefined], look: "heading" },
    ...bars.map(({ name, essays, outOf }) => ({ cells: [name, essays, outOf] })),
  ]);
  const columns = [
    { header: "Gap", width: 44 },
    { header: "Essays", width: 60, fullBar: mined },
    { header: "Out of", width: 11 },
  ];
  return { name: "Gaps", columns, rows, prose: true };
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
