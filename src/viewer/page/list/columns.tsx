import type { ComponentChildren, VNode } from "preact";
import { ELEMENT_TYPES, type Feedback } from "../../../document/document.ts";
import { isDoubtful } from "../../../formats/sheets/study.ts";
import { ELEMENTS, presenceOf } from "../../../present/elements.ts";
import { topicOf } from "../../../present/essay-wording.ts";
import type { Summary } from "../../../present/summary.ts";
import { elementLook } from "../looks.ts";
import { citationOf, GENRE_NAMES, labelName, originOf } from "../names.ts";
import { linkTo } from "../route.ts";

export interface Column {
  /** In the address. */
  name: string;
  header: string;
  look: "name" | "prose" | "number" | "tags" | "presence";
  /** What it is sorted by, and shows unless it has a cell. */
  key(row: Summary): string | number | undefined;
  cell?(row: Summary): ComponentChildren;
}

/** `usual` is the genre that goes without saying in this table. */
function nameColumn(header: string, usual: Summary["genre"]): Column {
  const cell = (row: Summary): VNode => {
    const { id, title, authors, essay, genre = essay && "essay", flags, sources = [] } = row;
    const tags = [
      ...(genre && genre !== usual ? [GENRE_NAMES[genre].one] : []),
      ...flags.flatMap((flag) =>
        flag === "retracted" ? [] : flag === "not-english" ? "Not English" : labelName(flag),
      ),
      ...(row.corrected ? ["Corrected"] : []),
    ];
    return (
      <>
        {flags.includes("retracted") && <strong class="tag retracted">Retracted</strong>}
        <a href={linkTo(id)} data-id={id}>
          {title ?? id}
        </a>
        <small>{essay?.heading ?? [title && id, citationOf({ authors })].filter(Boolean).join(" · ")}</small>
        {sources.length > 1 && <small>{originOf(row)}</small>}
        {tags.map((tag) => (
          <span class="tag" key={tag}>
            {tag}
          </span>
        ))}
      </>
    );
  };
  return { name: "title", header, look: "name", key: ({ id, title }) => title ?? id, cell };
}

/** Where there is no graph, 0 would be a finding. */
function count(name: string, header: string, of: (row: Summary) => number | undefined): Column {
  return { name, header, look: "number", key: (row) => (row.claims + row.premises > 0 ? of(row) : undefined) };
}

/** What stands in place of a main conclusion or a thesis. */
function absenceOf({ genre, gist, claims, premises }: Summary): string {
  if (gist === "") return "";
  return genre === "other" && claims + premises === 0
    ? `Not an argument, so not mined: “${gist}”`
    : `None found in “${gist}”`;
}

const CONFIDENCE: Column = {
  name: "confidence",
  header: "Median confidence",
  look: "number",
  key: ({ medianConfidence }) => medianConfidence,
  cell: ({ medianConfidence: confidence }) =>
    isDoubtful({ confidence }) ? <span class="tag unsure">{confidence?.toFixed(2)}</span> : confidence?.toFixed(2),
};

const YEAR: Column = { name: "year", header: "Year", look: "number", key: ({ year }) => year };

/** The headers speak of essays too, if there are any among the rows. */
export function documentColumns(rows: Summary[]): Column[] {
  const hasEssays = rows.some(({ essay }) => essay);
  return [
    nameColumn("Document", "research"),
    {
      name: "main",
      header: hasEssays ? "Main conclusion or thesis" : "Main conclusion",
      look: "prose",
      key: ({ gist, concluded }) => (concluded ? gist : undefined),
      cell: (row) => (row.concluded ? <span>{row.gist}</span> : <small>{absenceOf(row)}</small>),
    },
    ...(rows.some(({ year }) => year !== undefined) ? [YEAR] : []),
    count("claims", "Claims", ({ claims }) => claims),
    count("premises", hasEssays ? "Premises or reasons" : "Premises", ({ premises }) => premises),
    count("attacks", "Attacks", ({ attacks }) => attacks),
    count("unsupported", "Unsupported claims", ({ unsupportedClaims }) => unsupportedClaims),
    CONFIDENCE,
  ];
}

export const CLASS_COLUMNS: Column[] = [
  nameColumn("Essay", "essay"),
  {
    name: "main",
    header: "Thesis",
    look: "prose",
    key: ({ essay }) => essay?.thesis,
    cell: (row) =>
      row.essay?.thesis ? <span>{row.essay.thesis}</span> : <small>{row.essay ? "None found" : absenceOf(row)}</small>,
  },
  { name: "words", header: "Words", look: "number", key: ({ essay }) => essay?.words },
  { name: "paragraphs", header: "Paragraphs", look: "number", key: ({ essay }) => essay?.paragraphs },
  count("claims", "Claims", ({ essay }) => essay?.claims),
  count("reasons", "Reasons", ({ essay }) => essay?.reasons),
  count("objections", "Objections", ({ essay }) => essay?.objections),
  {
    name: "questions",
    header: "Questions about",
    look: "tags",
    key: ({ essay }) => essay?.questions.length,
    cell: ({ essay }) => topicsOf(essay?.questions ?? []),
  },
];

export const ELEMENT_COLUMNS: Column[] = [
  nameColumn("Essay", "essay"),
  ...ELEMENT_TYPES.map((type): Column => {
    const { classes, style } = elementLook({ type, opposing: false });
    const key = ({ essay }: Summary): string | undefined => presenceOf(essay?.elements?.[type]);
    const cell = (row: Summary): ComponentChildren =>
      row.essay?.elements?.[type] ? (
        <span class={`tick ${classes}`} style={style} role="img" aria-label="found">
          {key(row)}
        </span>
      ) : (
        key(row) && <small>{key(row)}</small>
      );
    return { name: type, header: ELEMENTS[type].name, look: "presence", key, cell };
  }),
];

function topicsOf(kinds: string[]): ComponentChildren {
  return [...new Set(kinds)].map((kind) => {
    const times = kinds.filter((other) => other === kind).length;
    return (
      <span class="tag" key={kind}>
        {`${topicOf({ kind } as Feedback)}${times > 1 ? ` × ${times}` : ""}`}
      </span>
    );
  });
}
