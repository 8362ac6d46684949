import type { Flag } from "../../document/document.ts";
import type { Series } from "../../io/spool.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { VERSION } from "../../version.ts";
import { fileNamesOf, hasGraph } from "./fields.ts";
import { doubtsOf, LOW_CONFIDENCE, type Study } from "./study.ts";
import type { Cell, Row, Sheet } from "./table.ts";

/** How many files or failures are named. */
const LISTED = 30;

const MEANINGS: [string, string][] = [
  [
    "Support and attack",
    "They describe the authors' own reasoning: what they offer for or against a claim. They say nothing of the quality of the evidence, of the risk of bias, or of whether the claim is true.",
  ],
  [
    "Main conclusion",
    "The whole sentence of the claim that most of the argument leads to, or of the one that a person marked.",
  ],
  [
    "Claim and evidence",
    "Quoted word for word. The evidence is what the authors offer, and the claim is what they offer it for. Evidence is mostly a premise, such as a result, but one claim can be evidence for another.",
  ],
  ["no evidence", "Nothing in the text was linked to this claim. The paper may still hold evidence for it."],
  ["not linked", "A premise that was linked to no claim."],
  ["Confidence", "How sure the model is, from 0 to 1: of the link, or in a row without one, of the claim or premise."],
  [
    "Low confidence",
    `Below ${LOW_CONFIDENCE.toFixed(2)}. The row is tinted, and its Check or Flags cell says so. A model can also be sure and wrong, and can miss things: read the abstract before you rely on a row.`,
  ],
  [
    "Retraction",
    "A study is flagged, and its rows are tinted, if its record says that it was retracted. An older export may not say so.",
  ],
  [
    "Duplicate",
    "The same study as another record, by DOI, PMID, or title and year. It is kept, and is in every count.",
  ],
];

/** What a reviewer needs for a methods section and a flow diagram, and to read the other sheets rightly. */
export function aboutSheet(studies: Series<Study>, options: WriterOptions): Sheet {
  const flagged = new Map<Flag, number>();
  let [isMined, graphs, rows, doubtful, merged, others] = [false, 0, 0, 0, 0, 0];
  for (const { document, pairs } of studies) {
    for (const flag of new Set(document.flags)) flagged.set(flag, (flagged.get(flag) ?? 0) + 1);
    isMined ||= document.model !== undefined;
    graphs += Number(hasGraph(document));
    merged += document.meta.mergedCopies ?? 0;
    others += Number(document.genre === "other");
    rows += pairs.length;
    doubtful += pairs.filter((pair) => doubtsOf(pair).length > 0).length;
  }
  const counts: Cell[][] = [
    ["Studies", studies.length],
    [isMined ? "Mined" : "Annotated", graphs],
    ["Without an abstract", flagged.get("no-abstract") ?? 0],
    ["Duplicates", flagged.get("duplicate") ?? 0],
    ...(merged > 0 ? [["Duplicates merged, and not counted above", merged]] : []),
    ["Retracted", flagged.get("retracted") ?? 0],
    ["Not in English", flagged.get("not-english") ?? 0],
    ["Scanned, with no text", flagged.get("scanned") ?? 0],
    ...(others > 0 ? [["Neither research nor an essay", others]] : []),
    ["Failed records or files", options.failures?.length ?? 0],
    ["Claim and evidence rows", rows],
    ["Rows to check", doubtful],
  ];
  return proseSheet("How it was made", studies, { counts, meanings: MEANINGS, options });
}

/** A page on the run, its counts, what the other sheets' words mean, and what failed. */
export function proseSheet(
  name: string,
  studies: Series<Study>,
  { counts, meanings, options }: { counts: Cell[][]; meanings: Cell[][]; options: WriterOptions },
): Sheet {
  const { failures = [], unread = [] } = options;
  const models = studies.flatMap(({ document: { model } }) =>
    model ? [`${model.name}, version ${model.version}`] : [],
  );
  const rows = [
    ...(unread.length > 0 ? section("This workbook is incomplete", [["Not read", listed(unread, "\n")]]) : []),
    ...section("The run", [
      ["Made by", `argmine ${VERSION}`],
      ["Made on", new Date().toISOString().slice(0, 10)],
      ["Model", [...new Set(models)].join("; ") || "None: the records were converted, not mined."],
      [
        "Read from",
        listed(
          studies.flatMap(({ document }) => fileNamesOf(document)),
          "; ",
        ),
      ],
    ]),
    ...section("Counts", counts),
    ...section("How to read it", meanings),
    ...(failures.length > 0 ? section("What failed", [["Errors", listed(failures, "\n")]]) : []),
  ];
  const columns = [
    { header: "Item", width: 26 },
    { header: "Detail", width: 110 },
  ];
  return { name, columns, rows, prose: true };
}

function section(heading: string, lines: Cell[][]): Row[] {
  return [{ cells: [heading, undefined], look: "heading" }, ...lines.map((cells) => ({ cells }))];
}

function listed(items: Iterable<string>, separator: string): string {
  const distinct = [...new Set(items)];
  const more = distinct.length > LISTED ? [`and ${distinct.length - LISTED} more`] : [];
  return [...distinct.slice(0, LISTED), ...more].join(separator);
}
