import { isDoubtful } from "../../../formats/sheets/study.ts";
import type { Summary } from "../../../present/summary.ts";

interface Filter {
  label: string;
  keeps(row: Summary): boolean;
  /** It is offered even if it would keep nothing. */
  always?: true;
}

function flagged(flag: string, label: string): Filter {
  return { label, keeps: ({ flags }) => flags.includes(flag) };
}

/** By their names in the address. */
export const FILTERS = new Map<string, Filter>([
  ["retracted", flagged("retracted", "Retracted")],
  ["no-abstract", flagged("no-abstract", "No abstract")],
  ["duplicate", flagged("duplicate", "Duplicate")],
  ["attack", { label: "Has an attack", keeps: ({ attacks }) => attacks > 0, always: true }],
  ["unsupported", { label: "Has an unsupported claim", keeps: (row) => row.unsupportedClaims > 0 }],
  [
    "unsure",
    { label: "Low confidence", keeps: (row) => isDoubtful({ confidence: row.medianConfidence }), always: true },
  ],
  ["corrected", { label: "Corrected", keeps: ({ corrected }) => corrected }],
]);
