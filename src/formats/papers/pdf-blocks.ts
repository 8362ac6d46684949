import { endsInStop } from "../../text/lines.ts";
import { type Block, isCaption, isFootnote, isProse, wordCount } from "./blocks.ts";
import { isImprint, namesIn } from "./front-matter.ts";
import { lineJoiner } from "./hyphens.ts";
import type { Line } from "./pdf-lines.ts";
import { commonest, hasNoRoom, isSameSize, isUnder, leadingsOf, paragraphsOf } from "./pdf-paragraphs.ts";
import { SECTION_NUMBER, sectionName } from "./section-names.ts";

/** The type of the running text. */
interface BodyType {
  size: number;
  fonts: ReadonlySet<string | undefined>;
}

interface Passage extends Block {
  size: number;
  lines: Line[];
}

/** The blocks of a PDF whose lines are in reading order, what its first page has in small print, and whether it has a table. */
export function blocksOf(pages: readonly Line[][]): { blocks: Block[]; smallPrint: string[]; lostTable: boolean } {
  const join = lineJoiner(pages.flat().map(({ text }) => text));
  const textOf = (lines: Line[]): string => join(lines.map(({ text }) => text));
  const body = bodyTypeOf(pages);
  const leadings = leadingsOf(pages);
  const passages = pages.map((page) =>
    paragraphsOf(page, leadings).map((lines) => passageOf(lines, textOf(lines), body)),
  );
  markTitle(passages[0], body);
  keepSmallSections(passages.flat());
  for (const page of passages) setCellsAside(page);
  const joined = rejoined(passages.flat());
  return {
    lostTable: joined.some(({ kind, lines }) => kind === "aside" && lines.some(({ hasCells }) => hasCells)),
    blocks: joined.map(({ lines, ...block }) => ({ ...block, text: textOf(lines) })),
    smallPrint: smallPrintOf(passages[0]),
  };
}

/** Footnotes and references name other papers. */
function smallPrintOf(page: readonly Passage[]): string[] {
  const references = page.findIndex(({ text }) => sectionName(text) === "references");
  return page
    .slice(0, references < 0 ? undefined : references)
    .filter((block) => isImprint(block.text) || (block.kind === "aside" && !isProse(block) && !isFootnote(block.text)))
    .map(({ text }) => text);
}

/** A short paper has more small print in its references than it has text. */
function bodyTypeOf(pages: readonly Line[][]): BodyType {
  const all = pages.flat();
  const references = all.findLastIndex(({ text }) => sectionName(text) === "references");
  const lines = references > all.length / 5 ? all.slice(0, references) : all;
  const size = commonest(lines.map((line) => [Math.round(line.size * 10) / 10, line.text.length])) ?? 0;
  const inBodySize = (line: Line): boolean => isSameSize(line.size, size);
  // Some files have a copy of each font for every page.
  const mains = pages.map((page) => commonest(page.filter(inBodySize).flatMap(({ fonts }) => [...fonts])));
  return { size, fonts: new Set(mains) };
}

function passageOf(lines: Line[], text: string, body: BodyType): Passage {
  const { size } = lines[0];
  const inOtherFont = !body.fonts.has(commonest(lines.flatMap(({ fonts }) => [...fonts])));
  const inOtherSize = !isSameSize(size, body.size);
  const passage: Passage = { kind: "paragraph", text, size, lines, setApart: inOtherFont || inOtherSize };
  const letters = text.replace(/[^\p{L}\p{M}]/gu, "").length;
  const rows = lines.filter(({ hasCells }) => hasCells).length;
  const isTabular = rows > lines.length / 2 || (rows > 0 && !isProse(passage));
  const isFormula = letters < text.length * 0.5 && !isProse(passage) && (!endsInStop(text) || text.includes("="));
  if (sectionName(text)) return { ...passage, kind: "heading" };
  if (isTabular || isFormula || isCaption(text)) return { ...passage, kind: "aside" };

  const standsOut = size > 0.89 * body.size && (passage.setApart || !/\p{Ll}/u.test(text));
  const isNumbered = SECTION_NUMBER.test(text) && size > 0.89 * body.size && wordCount(text) < 10;
  const isShort = lines.length <= 3 && wordCount(text) <= 25 && /^[\p{Lu}\d]/u.test(text) && letters > 2;
  if (isShort && (standsOut || isNumbered) && !/[.,;]$/.test(text)) return { ...passage, kind: "heading" };
  return inOtherSize && size < body.size ? { ...passage, kind: "aside" } : passage;
}

/** The title is the largest type on the first page, but for a journal's name of a word or two. */
function markTitle(passages: readonly Passage[], body: BodyType): void {
  const large = passages
    .filter(({ size, text }) => size > 1.1 * body.size && wordCount(text) < 50 && !sectionName(text))
    .filter(({ text }) => /\p{L}{3}/u.test(text) && !/^journal of|^(?:\w+ )?(?:article|paper)$/i.test(text))
    .sort((a, b) => b.size - a.size);
  const title = large.slice(0, 2).find(({ text }) => wordCount(text) > 3 && namesIn(text).length < 2) ?? large.at(0);
  if (title && !SECTION_NUMBER.test(title.text)) title.kind = "title";
}

/** Small type is a footnote's or a table's, unless a section starts in it, as abstracts and methods often do. */
function keepSmallSections(passages: readonly Passage[]): void {
  let size: number | undefined;
  for (const [i, passage] of passages.entries()) {
    if (passage.kind === "heading") continue;
    if (passages[i - 1]?.kind === "heading") size = isProse(passage) ? passage.size : undefined;
    const isText = passage.kind === "aside" && isProse(passage) && !isCaption(passage.text);
    if (isText && size !== undefined && isSameSize(passage.size, size)) passage.kind = "paragraph";
    else if (passage.kind === "paragraph" && !passage.setApart) size = undefined;
  }
}

/** A table in the type of the text falls into scraps. Each is known by the table's row or caption above it. */
function setCellsAside(page: readonly Passage[]): void {
  let inTable = false;
  for (const passage of page) {
    const { text, lines, kind } = passage;
    const isScrap =
      !isProse(passage) && !endsInStop(text) && lines.every((line) => line.text.length < 45 || line.hasCells);
    if (inTable && isScrap && kind === "paragraph") passage.kind = "aside";
    else inTable = kind === "aside" && (/^table/i.test(text) || lines.some(({ hasCells }) => hasCells));
  }
}

/** Makes one paragraph of the halves that a column's end, a page's end, a figure or a footnote came between. */
function rejoined(passages: readonly Passage[]): Passage[] {
  const result: Passage[] = [];
  let open: Passage | undefined;
  for (const [i, passage] of passages.entries()) {
    if (open && passage.kind !== "heading" && resumes(open, passage, passages[i - 1])) {
      for (const line of passage.lines) open.lines.push(line);
      continue;
    }
    result.push(passage);
    if (passage.kind === "paragraph" && !isImprint(passage.text)) open = passage;
    else if (passage.kind === "heading" && (!open || sectionName(passage.text) || endsInStop(lastLine(open).text)))
      open = undefined;
  }
  return result;
}

function lastLine({ lines }: Passage): Line {
  return lines[lines.length - 1];
}

function resumes(open: Passage, next: Passage, before: Passage): boolean {
  const last = lastLine(open);
  const [first, second] = next.lines;
  if (!isSameSize(open.size, next.size) || isCaption(next.text) || isImprint(next.text)) return false;
  if (next.kind === "aside" && !endsInStop(next.text)) return false;
  if (/^\p{Ll}/u.test(next.text)) return !endsInStop(last.text) || /\b(?:al|vs|e\.g|i\.e)\.$/.test(last.text);
  if (next.kind === "aside" || before.kind === "heading") return false;
  if (lastLine(before) === last && isUnder(last, first)) return false;
  const isIndented = second !== undefined && first.left - second.left > 0.6 * first.size;
  const isFull = last.text.length > 25 && hasNoRoom(last, first, open.lines.slice(-5));
  return isFull && !isIndented && (!endsInStop(last.text) || open.lines.length > 1);
}
