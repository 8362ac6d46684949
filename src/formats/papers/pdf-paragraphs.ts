import { leadingLabel } from "../../text/labels.ts";
import { BULLET, endsInStop, isListItem } from "../../text/lines.ts";
import { isCaption } from "./blocks.ts";
import type { Line } from "./pdf-lines.ts";
import { sectionName } from "./section-names.ts";

/** The key with the greatest total weight. */
export function commonest<Key>(weights: Iterable<readonly [Key, number]>): Key | undefined {
  const totals = new Map<Key, number>();
  for (const [key, weight] of weights) totals.set(key, (totals.get(key) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}

export function isSameSize(a: number, b: number): boolean {
  return Math.abs(a - b) < 0.04 * Math.max(a, b);
}

/** Whether the second line is the next one down in the same column. */
export function isUnder(above: Line, below: Line): boolean {
  return below.y > above.y && below.left < above.right && below.right > above.left;
}

/** The usual distance between baselines for each size of type, rounded to points. */
export function leadingsOf(pages: readonly Line[][]): Map<number, number> {
  const steps = new Map<number, [number, number][]>();
  for (const lines of pages) {
    for (const [i, line] of lines.entries()) {
      const above = lines[i - 1];
      if (!above || !isSameSize(above.size, line.size) || !isUnder(above, line) || endsInStop(above.text)) continue;
      const list = steps.get(Math.round(line.size)) ?? [];
      list.push([Math.round(line.y - above.y), above.text.length]);
      steps.set(Math.round(line.size), list);
    }
  }
  return new Map([...steps].map(([size, list]) => [size, Math.min(commonest(list) ?? 0, 2.9 * size)]));
}

/** A page's lines, in reading order, as paragraphs. One that runs on to the next column is, as yet, two. */
export function paragraphsOf(lines: readonly Line[], leadings: ReadonlyMap<number, number>): Line[][] {
  const paragraphs: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const open = paragraphs.at(-1);
    const leading = leadings.get(Math.round(line.size)) ?? 1.3 * line.size;
    const near = lines.slice(Math.max(0, i - 4), i + 3).filter((other) => isSameSize(other.size, line.size));
    if (open && goesOn(open, line, leading, near)) open.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

function goesOn(open: readonly Line[], line: Line, leading: number, near: readonly Line[]): boolean {
  const above = open[open.length - 1];
  if (!isUnder(above, line) || !isSameSize(above.size, line.size)) return false;
  const step = line.y - above.y;
  const isFull = hasNoRoom(above, line, near);
  const inMidSentence = /^\p{Ll}/u.test(line.text) && !endsInStop(above.text);
  if (step > Math.max(1.25 * leading + 1, inMidSentence && isFull ? 2.5 * line.size : 0)) return false;
  if (open.length === 1 && sectionName(above.text) && !(inMidSentence && isFull)) return false;
  if (inMidSentence) return true;
  if (BULLET.test(line.text) || (sectionName(line.text) && !line.text.endsWith("."))) return false;
  if (![...line.fonts.keys()].some((font) => above.fonts.has(font))) return false;
  const indent = line.left - above.left;
  // A title is broken where it reads well, not where the line is full.
  const isDisplay = line.size > 15 || (Math.abs(indent) > 1 && isCentredUnder(above, line));
  if (!endsInStop(above.text)) return isFull || isDisplay;
  if (isCaption(line.text) || isListItem(line.text) || leadingLabel(line.text)?.form === "marked") return false;
  return isFull && (indent < 0.6 * line.size || BULLET.test(above.text));
}

/** Whether the next line's first word would have run past the column's edge. */
export function hasNoRoom(line: Line, next: Line, near: readonly Line[]): boolean {
  const column = near.filter((other) => other.left < line.right && other.right > line.left);
  const edge = column.reduce((most, { right }) => Math.max(most, right), line.right);
  const word = ((next.right - next.left) / next.text.length) * (next.text.split(" ", 1)[0].length + 1);
  return line.right + word + line.size > edge;
}

/** A much longer line is the first of the text, which is centred only because it is full. */
function isCentredUnder(above: Line, below: Line): boolean {
  const offset = above.left + above.right - below.left - below.right;
  return Math.abs(offset) < above.size && below.text.length < 1.3 * above.text.length;
}
