import type { Agreement } from "../annotation/agreement.ts";
import type { Kappa } from "../annotation/kappa.ts";
import { printable } from "../present/terminal.ts";
import { aligned } from "./columns.ts";

export function agreementTable(agreement: Agreement): string {
  const { unit, words, confidenceFrom, annotators, pairs, disagreements } = agreement;
  const blocks = [
    kappaBlock(unit === "sentence" ? "sentences" : "spans that several marked", agreement),
    ...(words ? [kappaBlock("words, by their component's type", words)] : []),
    block(
      `Confidence: the share of labels that match ${confidenceFrom === "gold" ? "the gold's" : "the other annotators' (no --gold)"}`,
      ["", "confidence", "compared", "labelled"],
      annotators.map(({ name, confidence, compared, labelled }) => [
        name,
        figure(confidence, 3),
        `${compared}`,
        `${labelled}`,
      ]),
    ),
  ];
  if (pairs) {
    const rows = pairs.map((pair) => [
      pair.annotators.join(" and "),
      figure(pair.components, 1),
      figure(pair.relations, 1),
    ]);
    blocks.push(block("Pairwise F1, with exact spans and types", ["", "components", "relations"], rows));
  }
  const ties = disagreements.filter(({ by }) => by === "confidence").length;
  blocks.push([
    `Disagreements: ${disagreements.length}${ties > 0 ? `, with ${ties} tied and left to the most confident` : ""}`,
    ...disagreements.flatMap(({ kind, document, text, votes, label, by }) => {
      const given = Object.entries(votes).map(([name, vote]) => `${name}: ${vote}`);
      return [
        `  ${document}${kind === "sentence" ? "" : `, ${kind}`}: ${text.replace(/\s+/g, " ")}`,
        `    ${given.join(", ")} -> ${label}${by === "confidence" ? " (tie)" : ""}`,
      ];
    }),
  ]);
  return `${blocks.map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}

function kappaBlock(what: string, { kappa, items, observed, expected, labels }: Kappa): string[] {
  if (kappa === null)
    return [
      `Fleiss' kappa: not defined, as ${items} ${what} ${items === 0 ? "can be compared" : "all have the same label"}`,
    ];
  const title = `Fleiss' kappa: ${figure(kappa, 3)} on ${items} ${what} (agreement ${figure(observed, 3)}, by chance ${figure(expected, 3)})`;
  return block(
    title,
    ["", "kappa", "share"],
    labels.map((one) => [one.label, figure(one.kappa, 3), figure(one.share, 3)]),
  );
}

function block(title: string, header: string[], rows: string[][]): string[] {
  return [title, ...aligned([header, ...rows]).map((line) => `  ${line}`)];
}

function figure(value: number | null, digits: number): string {
  return value?.toFixed(digits).replace(/^-(?=[0.]+$)/, "") ?? "-";
}
