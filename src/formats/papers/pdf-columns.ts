import type { Line } from "./pdf-lines.ts";

/** Columns within columns are looked for only so deep, which bounds the time that a page of tables takes. */
const MAX_DEPTH = 6;

/** A stretch of a page that a gutter runs through: the lines from `start` to just before `end`, counted downwards. */
interface Band {
  gutter: number;
  start: number;
  end: number;
  score: number;
}

/**
 * A page's lines in the order in which they are read, which need not be the order in which they were drawn. The best
 * pair of columns cuts the page into above, left, right and below, and each of those is cut in turn.
 */
export function inReadingOrder(lines: readonly Line[], depth = 0): Line[] {
  const down = lines.toSorted((a, b) => a.y - b.y);
  const band = depth < MAX_DEPTH ? bestBand(down) : undefined;
  if (!band) return rowsOf(down);
  const inside = down.slice(band.start, band.end);
  return [
    down.slice(0, band.start),
    inside.filter(({ left }) => left < band.gutter),
    inside.filter(({ left }) => left >= band.gutter),
    down.slice(band.end),
  ].flatMap((part) => inReadingOrder(part, depth + 1));
}

function bestBand(down: readonly Line[]): Band | undefined {
  let best: Band | undefined;
  const gutters = new Set(down.filter(({ text }) => text.length > 20).map(({ left }) => Math.floor(left) - 2));
  for (const gutter of gutters) {
    for (let start = 0, end = 0; end <= down.length; end++) {
      if (end < down.length && !(down[end].left < gutter && down[end].right > gutter)) continue;
      const score = scoreOf(down.slice(start, end), gutter);
      if (score > (best?.score ?? 0)) best = { gutter, start, end, score };
      start = end + 1;
    }
  }
  return best;
}

/** How much text stands side by side. Cells, bullets and the numbers of a list are too short to be a column. */
function scoreOf(lines: readonly Line[], gutter: number): number {
  const left = lines.filter((line) => line.left < gutter);
  const right = lines.filter((line) => line.left >= gutter);
  if (left.length < 2 || right.length < 2) return 0;
  if (left[0].y > right[right.length - 1].y || right[0].y > left[left.length - 1].y) return 0;
  const [a, b] = [left, right].map((side) => side.reduce((sum, { text }) => sum + text.length, 0));
  return a / left.length > 8 && b / right.length > 15 ? Math.min(a, b) : 0;
}

/** Within one column, what shares a baseline is one line. */
function rowsOf(down: readonly Line[]): Line[] {
  const rows: Line[][] = [];
  for (const line of down) {
    const row = rows.at(-1);
    if (row && line.y - row[0].y < 0.45 * Math.min(line.size, row[0].size)) row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left).reduce(joined));
}

function joined(line: Line, next: Line): Line {
  const gap = (next.left - line.right) / line.size;
  // Text that is drawn twice looks bold.
  if (next.text === line.text && next.left - line.left < 1) return line;
  return {
    ...(next.text.length > line.text.length ? next : line),
    text: line.text + (Math.abs(gap) < 0.12 ? "" : " ") + next.text,
    left: line.left,
    right: Math.max(line.right, next.right),
    hasCells: line.hasCells || (gap > 2.5 && !/^(?:[\d.]+|\W|\w[.)])$/.test(line.text)),
  };
}
