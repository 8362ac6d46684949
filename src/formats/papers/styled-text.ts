// What DOCX, ODT and RTF have in common. Each is read as these paragraphs, so one essay is the same in all three.
import { endsInStop } from "../../text/lines.ts";
import { subscript } from "../records/markup.ts";
import { type Block, isProse, raised, tidy } from "./blocks.ts";
import type { Manuscript } from "./manuscript.ts";
import { asShown } from "./symbol-fonts.ts";

/** How text is set, whether by a style or directly. */
export interface Look {
  font?: string;
  isBold?: boolean;
  isHidden?: boolean;
  alignment?: "baseline" | "superscript" | "subscript";
}

export interface Run extends Look {
  /** A line break is "\n". */
  text: string;
}

export interface StyledParagraph {
  /** The name of its style. */
  style: string;
  /** Its depth in the outline, from 1, if it is a heading. */
  level?: number;
  inTable: boolean;
  runs: Run[];
}

/** Styles of what is not argument, such as the legend of a file that argmine wrote. */
const SET_ASIDE =
  /caption|bibliography|source ?code|^code|macro|^toc|^contents|table of|footnote|^header|^footer|^argmine/i;

/** Code is set so. But so is all of a text file that was saved from LibreOffice, or of an essay pasted from a form. */
const PREFORMATTED = /preformatted/i;

export function isSetAside(style: string, withPreformatted: boolean): boolean {
  return SET_ASIDE.test(style) || (!withPreformatted && PREFORMATTED.test(style));
}

export function manuscriptOf(paragraphs: readonly StyledParagraph[]): Manuscript {
  const read = paragraphs.map((paragraph) => ({ ...paragraph, blocks: blocksOf(paragraph) }));
  const [plain, all] = [false, true].map((withPreformatted) =>
    read.filter(({ style }) => !isSetAside(style, withPreformatted)),
  );
  const proseIn = (some: typeof read): number => lengthOfProse(some.flatMap(({ blocks }) => blocks));
  const kept = proseIn(all) > 2 * proseIn(plain) ? all : plain;
  const cells = kept.flatMap(({ inTable, blocks }) => (inTable ? blocks : []));
  const outside = kept.flatMap(({ inTable, blocks }) => (inTable ? [] : blocks));
  // A worksheet or a template keeps the text itself in a table.
  const isLaidOutInTables = lengthOfProse(cells) > 2 * lengthOfProse(outside) && lengthOfProse(outside) < 500;
  return {
    blocks: isLaidOutInTables ? kept.flatMap(({ blocks }) => blocks) : outside,
    lostTable: !isLaidOutInTables && cells.length > 0,
    lostSources: read.some(({ style, blocks }) => /bibliography/i.test(style) && blocks.length > 0),
  };
}

function lengthOfProse(blocks: readonly Block[]): number {
  return blocks.filter(isProse).reduce((sum, { text }) => sum + text.length, 0);
}

function blocksOf({ style, ...paragraph }: StyledParagraph): Block[] {
  const runs = paragraph.runs.filter(({ isHidden, text }) => !isHidden && text !== "");
  const raw = textOf(runs);
  const text = tidy(raw);
  if (text === "") return [];
  const level = Number(/^heading ?(\d)/i.exec(style)?.[1] ?? paragraph.level);
  // Writers also use a heading's style for a whole paragraph, to get its font.
  const isShort = text.length < 300 && !/\p{Ll}\. \p{Lu}.*\.$/u.test(text);
  if (/^title$/i.test(style) && isShort) return [{ kind: "title", text }];
  if (level && isShort) return [{ kind: "heading", text, level }];
  const isBold = runs.every((run) => run.isBold || run.text.trim() === "");
  if (isBold && isShort && !endsInStop(text.replace(/\?$/, ""))) return [{ kind: "heading", text }];
  // A line break ends a paragraph too, unless it falls inside a sentence.
  const lines = raw.split(/\n(?![^\S\n]{0,9}\p{Ll})/u).map(tidy);
  return lines.map((line, i) => ({
    kind: "paragraph",
    text: i === 0 && /^abstract$/i.test(style) && !/^abstract/i.test(line) ? `Abstract: ${line}` : line,
  }));
}

/** Text is cut into runs anywhere, so those of one alignment are joined before they are raised or lowered. */
function textOf(runs: readonly Run[]): string {
  let text = "";
  let pending = "";
  for (const [i, { alignment = "baseline", ...run }] of runs.entries()) {
    pending += asShown(run.text, run.font);
    if (i + 1 < runs.length && alignment === (runs[i + 1].alignment ?? "baseline")) continue;
    text += alignment === "superscript" ? raised(pending) : alignment === "subscript" ? subscript(pending) : pending;
    pending = "";
  }
  return text;
}
