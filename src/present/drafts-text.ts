// Comparisons of drafts as plain text.
import type { Comparison, Comparisons } from "../review/drafts/comparison.ts";
import {
  type Line,
  NO_GRADE,
  notesOn,
  type Piece,
  placeOf,
  sectionsOf,
  UNPAIRED_HEADING,
  unpairedLines,
} from "./drafts.ts";
import { wrap } from "./terminal.ts";

const KEY = "In a changed sentence, [-these words-] were dropped and {+these+} were added.";
const LABEL_WIDTH = 11;
const LEAST_WIDTH = 40;

export function draftsText(comparisons: Comparisons, pageWidth: number): string {
  const width = Math.max(pageWidth, LEAST_WIDTH);
  const unpaired = unpairedLines(comparisons).flatMap((line) => hanging("  ", line, width));
  const blocks = [
    ...(comparisons.pairs.length > 0 ? [wrap(`${NO_GRADE} ${KEY}`, width)] : []),
    ...comparisons.pairs.flatMap((comparison) => blocksOf(comparison, width)),
    ...(unpaired.length > 0 ? [[`== ${UNPAIRED_HEADING}`, ...unpaired]] : []),
  ];
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function blocksOf(comparison: Comparison, width: number): string[][] {
  const title = `== ${placeOf(comparison.earlier)} → ${placeOf(comparison.later)}`;
  const linesOf = ({ label, pieces }: Line): string[] =>
    hanging(`  ${label}`.padEnd(LABEL_WIDTH), pieces.map(marked).join(""), width);
  return [
    [...wrap(title, width), ...wrap(notesOn(comparison).join(" "), width)],
    ...sectionsOf(comparison).map(({ heading, entries }) => [heading, ...entries.flat().flatMap(linesOf)]),
  ];
}

function marked({ text, mark }: Piece): string {
  if (!mark) return text;
  return mark === "dropped" ? `[-${text}-]` : `{+${text}+}`;
}

function hanging(margin: string, text: string, width: number): string[] {
  return wrap(text, width - margin.length).map((line, i) => (i === 0 ? margin : " ".repeat(margin.length)) + line);
}
