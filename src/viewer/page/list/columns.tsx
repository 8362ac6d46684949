import type { ComponentChildren } from "preact";
import type { Feedback } from "../../../document/document.ts";
import { isDoubtful } from "../../../formats/sheets/study.ts";
import { topicOf } from "../../../present/essay-wording.ts";
import type { Summary } from "../../../present/summary.ts";
import { citationOf, labelName } from "../names.ts";
import { linkTo } from "../route.ts";

export interface Column {
  header: string;
  look: "name" | "prose" | "number" | "tags";
  /** What it is sorted by, and shows unless it has a cell. */
  key(row: Summary): string | number | undefined;
  cell?(row: Summary): ComponentChildren;
}

function nameColumn(header: string): Column {
  return {
    header,
    look: "name",
    key: ({ id, title }) => title ?? id,
    cell: (row) => (
      <>
        <a href={linkTo(row.id)}>{row.title ?? row.id}</a>
        <small>
          {row.essay?.heading ??
            [row.title && row.id, citationOf({ authors: row.authors })].filter(Boolean).join(" · ")}
        </small>
        {[...row.flags, ...(row.corrected ? ["corrected"] : [])].map((flag) => (
          <span class="tag" key={flag}>
            {flag === "not-english" ? "Not English" : labelName(flag)}
          </span>
        ))}
      </>
    ),
  };
}

/** Where there is no graph, 0 would be a finding. */
function count(header: string, of: (row: Summary) => number | undefined): Column {
  return { header, look: "number", key: (row) => (row.claims + row.premises > 0 ? of(row) : undefined) };
}

export const YEAR: Column = { header: "Year", look: "number", key: ({ year }) => year };

export const DOCUMENT_COLUMNS: Column[] = [
  nameColumn("Document"),
  {
    header: "Main conclusion",
    look: "prose",
    key: ({ gist, concluded }) => (concluded ? gist : undefined),
    cell: ({ gist, concluded }) =>
      concluded ? <span>{gist}</span> : <small>{gist && `None found in “${gist}”`}</small>,
  },
  YEAR,
  count("Claims", ({ claims }) => claims),
  count("Premises", ({ premises }) => premises),
  count("Attacks", ({ attacks }) => attacks),
  count("Unsupported claims", ({ unsupportedClaims }) => unsupportedClaims),
  {
    header: "Median confidence",
    look: "number",
    key: ({ medianConfidence }) => medianConfidence,
    cell: ({ medianConfidence: confidence }) =>
      isDoubtful({ confidence }) ? <span class="tag unsure">{confidence?.toFixed(2)}</span> : confidence?.toFixed(2),
  },
];

export const CLASS_COLUMNS: Column[] = [
  nameColumn("Essay"),
  {
    header: "Thesis",
    look: "prose",
    key: ({ essay }) => essay?.thesis,
    cell: ({ essay }) => (essay?.thesis ? <span>{essay.thesis}</span> : <small>None found</small>),
  },
  { header: "Words", look: "number", key: ({ essay }) => essay?.words },
  { header: "Paragraphs", look: "number", key: ({ essay }) => essay?.paragraphs },
  count("Claims", ({ essay }) => essay?.claims),
  count("Reasons", ({ essay }) => essay?.reasons),
  count("Objections", ({ essay }) => essay?.objections),
  {
    header: "Questions about",
    look: "tags",
    key: ({ essay }) => essay?.questions.length,
    cell: ({ essay }) => topicsOf(essay?.questions ?? []),
  },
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
