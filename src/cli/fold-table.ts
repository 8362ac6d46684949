import { printable } from "../present/terminal.ts";
import { grouped } from "../scoring/items.ts";
import type { CrossValidation } from "../training/grid/cross-validation.ts";
import { aligned } from "./columns.ts";
import { meanAndSpread } from "./grid-table.ts";

export function foldTable({ recipe, seed, protocol, folds, failed, scores }: CrossValidation): string {
  const documents = folds.reduce((total, fold) => total + fold.documents.length, 0);
  const head = [
    `Recipe:    ${recipe}, seed ${seed}`,
    `Protocol:  ${protocol}`,
    `Documents: ${documents}, in ${folds.length} folds`,
    "Figures:   F1 of the folds as mean ± sample standard deviation, and of all their predictions pooled",
    ...(failed.length > 0 ? [`Failed:    ${failed.join(", ")}`] : []),
  ];
  const blocks = Array.from(grouped(scores.map((score) => [score.input, score])), ([input, own]) => {
    const rows = own.map((score) => [
      score.name,
      meanAndSpread(score),
      score.pooled?.f1.toFixed(2) ?? "-",
      score.pooled?.interval?.map((end) => end.toFixed(1)).join(" - ") ?? "-",
    ]);
    const lines = aligned([["", "folds", "pooled", "95% interval"], ...rows]);
    return [input === "text" ? "From raw text" : "With the spans given", ...lines.map((line) => `  ${line}`)];
  });
  return `${[head, ...blocks].map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}
