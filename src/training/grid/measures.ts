import type { Analyses } from "../../scoring/analyses.ts";
import { type Comparison, SUBTASKS } from "../../scoring/comparison.ts";
import { LENIENT_SCORES } from "../../scoring/lenient-measures.ts";
import type { Protocol, Scores } from "../../scoring/score.ts";

/** What a model is scored on. */
export type Input = "spans" | "text";

/** What a grid reads of `argmine evaluate --json`. */
export interface Report {
  protocol: Protocol;
  scores: Scores;
  analyses?: Analyses;
}

/** A column of a table: a figure of one run, or one of a run against the baseline's run of the same seed. */
export type Measure = { name: string; input: Input } & (
  | { kind: "own"; read(report: Report): number | undefined }
  | { kind: "against"; read(comparison: Comparison): number | undefined }
);

const TEXT_SCORES: readonly string[] = [
  "C-F1",
  "C-F1-unmerged",
  "R-F1",
  ...LENIENT_SCORES,
  "roles",
  "claim-class",
  "claim-mean",
  "elements",
  "thesis",
  "attacks",
  "questions",
];

/** Scores from raw text whose names go on after a colon, with that of a layer or a label. */
const NAMED_SCORES = new Map([
  ["spans", "LAYER"],
  ["links", "LAYER"],
  ["label", "NAME"],
]);

const FIGURES = new Map<string, (analyses: Analyses) => number | undefined>([
  ["paths", ({ paths }) => paths?.all.percent],
  ["linkPaths", ({ linkPaths }) => linkPaths?.all.percent],
  ["ascending", ({ ascending }) => ascending?.nonEmpty.percent],
  ["ascending:twoOrMore", ({ ascending }) => ascending?.twoOrMore?.percent],
  ["graphs:links", ({ graphs }) => graphs?.links?.percent],
  ["graphs:typedLinks", ({ graphs }) => graphs?.typedLinks?.percent],
  ["graphs:generated", ({ graphs }) => graphs?.generated?.percent],
  ["invalidAnswers", ({ invalidAnswers }) => invalidAnswers],
]);

export const MEASURE_FORMS = [
  ...SUBTASKS,
  ...TEXT_SCORES,
  ...Array.from(NAMED_SCORES, (form) => form.join(":")),
  "SCORE:CLASS",
  "precision:SCORE",
  "recall:SCORE",
  ...FIGURES.keys(),
  "paths:LENGTH",
  "linkPaths:LENGTH",
  "rightPath:SCORE",
  "wrongPath:SCORE",
];

export function measureNamed(name: string): Measure | undefined {
  const [head, ...rest] = name.split(":");
  const part = rest.join(":");
  const own = (input: Input, read: (report: Report) => number | undefined): Measure => ({
    name,
    input,
    kind: "own",
    read,
  });

  const kind = head === "precision" || head === "recall" ? head : "f1";
  const [scored, ...words] = kind === "f1" ? [head, ...rest] : rest;
  const subject = NAMED_SCORES.has(scored) && words.shift();
  const score = subject ? `${scored}:${subject}` : [...SUBTASKS, ...TEXT_SCORES].find((known) => known === scored);
  if (score) {
    const wanted = words.join(":");
    return own(
      subject || TEXT_SCORES.includes(score) ? "text" : "spans",
      ({ scores }) =>
        (wanted === "" ? scores[score] : scores[score]?.classes.find(({ label }) => label === wanted))?.[kind],
    );
  }
  if ((head === "paths" || head === "linkPaths") && /^[1-9]\d*$/.test(part)) {
    return own(
      "spans",
      ({ analyses }) => analyses?.[head]?.byLength.find(({ length }) => length === Number(part))?.percent,
    );
  }
  const subtask = SUBTASKS.find((known) => known === part);
  if ((head === "rightPath" || head === "wrongPath") && subtask) {
    return { name, input: "spans", kind: "against", read: (comparison) => comparison[subtask]?.[head]?.difference };
  }
  const figure = FIGURES.get(name);
  return figure && own("spans", ({ analyses = {} }) => figure(analyses));
}
