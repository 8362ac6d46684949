import { subscript } from "../records/markup.ts";
import { raised, tidy } from "./blocks.ts";
import { withAccentsJoined, withAccentsPlaced } from "./pdf-accents.ts";

/** A line within one column. Lengths are in points, and `y`, the baseline, counts down from the top of the page. */
export interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** The number of characters in each font. */
  fonts: Map<string, number>;
  /** It has the wide gaps of a table's row. */
  hasCells?: boolean;
}

export interface Page {
  height: number;
  lines: Line[];
}

/** A piece of text as pdf.js gives it. */
interface Item {
  str: string;
  transform: number[];
  width: number;
  fontName: string;
}

type Piece = Omit<Line, "fonts"> & { font: string };

/** Joins a page's pieces of text into lines. `view` is the matrix from the page's own space to the page as shown. */
export function linesOf(items: readonly Item[], view: readonly number[]): Line[] {
  const pieces = withAccentsPlaced(items.flatMap((item) => pieceOf(item, view)));
  const edges = new Map<number, number>();
  for (const { left } of pieces) edges.set(Math.round(left), (edges.get(Math.round(left)) ?? 0) + 1);

  const rows: Piece[][] = [];
  for (const piece of pieces) {
    const row = rows.at(-1);
    const last = row?.at(-1);
    if (row && last && row.length === 1 && isDropCapital(last, piece)) {
      row[0] = { ...piece, text: last.text + piece.text, left: last.left };
    } else if (row && last && continues(last, piece, (edges.get(Math.round(piece.left)) ?? 0) > 3)) row.push(piece);
    else rows.push([piece]);
  }
  return rows.map(lineOf).filter(({ text }) => text !== "");
}

/** Text that is not level is a watermark, a stamp along the edge or an axis's label. */
function pieceOf({ str, transform: [a, b, c, d, e, f], width, fontName }: Item, view: readonly number[]): Piece[] {
  const turn = (x: number, y: number): number[] => [view[0] * x + view[2] * y, view[1] * x + view[3] * y];
  const [across, down] = turn(a, b);
  const [x, y] = turn(e, f);
  const size = Math.abs(turn(c, d)[1]);
  if (str.trim() === "" || !(Math.abs(down) < 0.1 * across) || !(size > 0)) return [];
  // A soft hyphen that was printed is a hyphen.
  const text = str.replace(/[\u00AD\u2010]/g, "-");
  return [{ text, left: x + view[4], right: x + view[4] + width, y: y + view[5], size, font: fontName }];
}

function isDropCapital(letter: Piece, next: Piece): boolean {
  const beside = Math.abs(next.left - letter.right) < next.size && Math.abs(next.y - letter.y) < letter.size;
  return /^\p{Lu}$/u.test(letter.text) && letter.size > 1.8 * next.size && beside;
}

/** Justified text has wide spaces, so a narrow gap parts columns only at an edge where other lines start. */
function continues(last: Piece, next: Piece, atEdge: boolean): boolean {
  const size = Math.max(last.size, next.size);
  const gap = (next.left - last.right) / size;
  return Math.abs(next.y - last.y) < 0.7 * size && gap > -1 && gap < (atEdge ? 0.9 : 2.5);
}

function lineOf(pieces: Piece[]): Line {
  const main = pieces.reduce((longest, piece) => (weightOf(piece) > weightOf(longest) ? piece : longest));
  const shiftOf = ({ y, size }: Piece): number =>
    size < 0.85 * main.size && Math.abs(y - main.y) > 0.07 * main.size ? Math.sign(main.y - y) : 0;
  const fonts = new Map<string, number>();
  let text = "";
  let pending = "";
  for (const [i, piece] of pieces.entries()) {
    const next = pieces.at(i + 1);
    const space = next && next.left - piece.right > 0.12 * main.size ? " " : "";
    const shift = shiftOf(piece);
    fonts.set(piece.font, (fonts.get(piece.font) ?? 0) + piece.text.length);
    pending += piece.text;
    if (shift !== 0 && next && shiftOf(next) === shift) continue;
    text += (shift > 0 ? raised(pending) : shift < 0 ? subscript(pending) : pending) + space;
    pending = "";
  }
  const { right } = pieces[pieces.length - 1];
  return { text: withAccentsJoined(tidy(text)), left: pieces[0].left, right, y: main.y, size: main.size, fonts };
}

/** Favours the larger type, so that the line's size is not that of its footnote marks. */
function weightOf({ text, size }: Piece): number {
  return text.length * size ** 4;
}
