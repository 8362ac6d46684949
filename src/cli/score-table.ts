import { printable } from "../present/terminal.ts";
import type { Analyses } from "../scoring/analyses.ts";
import type { Kind, Reliability } from "../scoring/calibration.ts";
import type { Comparison } from "../scoring/comparison.ts";
import type { ClassScore, Figures } from "../scoring/f1.ts";
import type { Protocol, Score, Scores } from "../scoring/score.ts";
import type { Confusion } from "../scoring/tally.ts";
import { analysisBlocks, comparisonBlock } from "./analysis-table.ts";
import { aligned } from "./columns.ts";

/** What `argmine evaluate --json` prints. Later releases may add fields and scores, and change none. */
export interface Evaluation {
  schema: 1;
  protocol: Protocol;
  givenSpans: boolean;
  documents: number;
  /** Gold documents that were scored against an empty graph, for want of a prediction that fits. */
  unanswered: number;
  /** Each label that was counted as another. */
  map?: Record<string, string>;
  bootstrap: { resamples: number; level: number };
  scores: Scores;
  /** For each kind of prediction that has a confidence. */
  calibration: Partial<Record<Kind, Reliability>>;
  /** With spans given only. */
  analyses?: Analyses;
  against?: Comparison;
}

const CONVENTIONS: Record<Protocol, string> = {
  abstrct: "major claims count as claims; pairs span the whole text",
  essays: "pairs stay within a paragraph; links from claims to major claims are ignored",
  plain: "labels as they are; pairs span the whole text",
};

export function scoreTable(evaluation: Evaluation): string {
  const { protocol, givenSpans, documents, unanswered, bootstrap, scores, analyses = {}, against } = evaluation;
  const absent = unanswered > 0 ? `, ${unanswered} of them without a prediction` : "";
  const pairs = Object.entries(evaluation.map ?? {}).map(([from, to]) => `${from} as ${to}`);
  const named = Object.entries(scores) as [string, Score][];
  const ofSentences = named.length > 0 && named.every(([, { items }]) => items === "sentences");
  const head = [
    `Protocol:  ${protocol} (${CONVENTIONS[protocol]})`,
    `Input:     ${ofSentences ? "sentences given" : givenSpans ? "spans given" : "raw text"}`,
    `Documents: ${documents}${absent}`,
    ...(pairs.length > 0 ? [`Counted:   ${printable(pairs.join(", "))}`] : []),
    `Intervals: ${documents > 1 ? `of F1, from ${bootstrap.resamples} resamples of the documents` : "none for one document"}`,
  ];
  const blocks = named.map(([name, score]) => block(name, score));
  blocks.push(...calibrationBlocks(evaluation));
  blocks.push(...analysisBlocks(analyses), ...(against ? [comparisonBlock(against)] : []));
  return `${[head, ...blocks].map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function calibrationBlocks({ calibration }: Evaluation): string[][] {
  const rows = Object.entries(calibration).map(([kind, { error, interval, count }]) => [
    kind,
    error.toFixed(1),
    interval?.map((end) => end.toFixed(1)).join(" - ") ?? "-",
    String(count),
  ]);
  const lines = aligned([["", "error", "95% interval", "predicted"], ...rows]).map((line) => `  ${line}`.trimEnd());
  const title = "Calibration: the mean gap between confidence and the share that is right, in points";
  return rows.length > 0 ? [[title, ...lines]] : [];
}

function block(name: string, score: Score): string[] {
  const { title, items } = score;
  const rows = [
    ["", "precision", "recall", "F1", "95% interval", "gold"],
    ...score.classes.map((one) => row(printable(one.label), one, String(one.support))),
    row(`${name} (${score.average})`, score, ""),
  ];
  const lines = aligned(rows);

  const apart = score.classes.filter(({ averaged }) => !averaged).map(({ label }) => printable(label));
  if (apart.length > 0) lines.push(`Not in the mean: ${apart.join(", ")}.`);
  if (score.defaulted) {
    const { count, label } = score.defaulted;
    lines.push(`Gold links with no predicted link, taken as ${printable(label)}: ${count} of ${score.count}.`);
  }
  if (score.confusion) lines.push("", ...matrix(score, score.confusion));
  return [`${name}: ${title} (${items}: ${score.count})`, ...lines.map((line) => `  ${line}`.trimEnd())];
}

/** A row for each class of the gold, and a column for each class of either side. */
function matrix({ classes }: Score, cells: readonly Confusion[]): string[] {
  const counts = new Map(cells.map(({ gold, predicted, count }) => [JSON.stringify([gold, predicted]), count]));
  const withNone = (side: "gold" | "predicted", own: readonly ClassScore[]): (string | null)[] => [
    ...own.map(({ label }) => label),
    ...(cells.some((cell) => cell[side] === null) ? [null] : []),
  ];
  const rows = withNone(
    "gold",
    classes.filter(({ support }) => support > 0),
  );
  const columns = withNone("predicted", classes);
  const cell = (gold: string | null, predicted: string | null): string =>
    gold === null && predicted === null ? "-" : String(counts.get(JSON.stringify([gold, predicted])) ?? 0);
  return aligned([
    ["gold \\ predicted", ...columns.map((label) => printable(label ?? "(missed)"))],
    ...rows.map((gold) => [printable(gold ?? "(not in the gold)"), ...columns.map((label) => cell(gold, label))]),
  ]);
}

function row(label: string, { precision, recall, f1, interval }: Figures, support: string): string[] {
  const figure = (value: number): string => value.toFixed(1);
  return [label, figure(precision), figure(recall), figure(f1), interval?.map(figure).join(" - ") ?? "-", support];
}
