import type { Analyses } from "../scoring/analyses.ts";
import type { Comparison } from "../scoring/comparison.ts";
import type { PathAccuracy } from "../scoring/paths.ts";
import type { Share } from "../scoring/share.ts";
import { aligned, signed } from "./columns.ts";

/** A title and its lines for each analysis that there is. */
export function analysisBlocks({ paths, linkPaths, ascending, graphs, invalidAnswers }: Analyses): string[][] {
  return [
    ...pathBlocks("components", paths),
    ...pathBlocks("links", linkPaths),
    ascending &&
      shares("Answers written in ascending order", "ascending", [
        ["one component or more", ascending.nonEmpty],
        ["two or more", ascending.twoOrMore],
      ]),
    graphs &&
      shares("Whole graphs that match the gold exactly", "exact", [
        ["links", graphs.links],
        ["links and their types", graphs.typedLinks],
        ["as generated, per query", graphs.generated],
      ]),
    invalidAnswers === undefined ? undefined : [`Invalid answers: ${invalidAnswers}`],
  ].filter((block) => block !== undefined);
}

export function comparisonBlock(comparison: Comparison): string[] {
  const rows = Object.entries(comparison).flatMap(([name, { all, rightPath, wrongPath }]) =>
    Object.entries({ all, "right path": rightPath, "wrong path": wrongPath }).flatMap(([part, both]) =>
      both
        ? [
            [
              `${name}, ${part}`,
              both.first.toFixed(1),
              both.second.toFixed(1),
              signed(both.difference, 1),
              `${both.count}`,
            ],
          ]
        : [],
    ),
  );
  return titled("F1 against the second system, by the first one's path", [
    ["", "first", "second", "difference", "items"],
    ...rows,
  ]);
}

function pathBlocks(queries: string, paths?: PathAccuracy): string[][] {
  if (!paths) return [];
  const { byLength, all, wrong } = paths;
  const lengths = byLength.map((one): [string, Share] => [`gold length ${one.length}`, one]);
  const kinds = `path extension ${wrong.extension}, claim replacement ${wrong.claimReplacement}, other ${wrong.other}`;
  return [
    [
      ...shares(`Path accuracy (${queries}: ${all.of})`, "right", [...lengths, ["all", all]]),
      `  Wrong paths: ${kinds}.`,
    ],
  ];
}

function shares(title: string, counted: string, rows: [label: string, share: Share | undefined][]): string[] {
  return titled(title, [
    ["", "%", counted, "of"],
    ...rows.flatMap(([label, share]) =>
      share ? [[label, share.percent.toFixed(1), `${share.count}`, `${share.of}`]] : [],
    ),
  ]);
}

function titled(title: string, rows: string[][]): string[] {
  return [title, ...aligned(rows).map((line) => `  ${line}`)];
}
