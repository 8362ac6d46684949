// TeX and others print an accent as a glyph of its own, and move back to print its letter under it.

/** A piece of a line. Lengths are in points. */
interface Placed {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

const ACCENTS = "`ˋ´ˊ^ˆ~˜¯ˉ˘˙¨˚°˝ˇ¸˛";
const MARKS =
  "\u0300\u0300\u0301\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030A\u030A\u030B\u030C\u0327\u0328";
/** How many pieces before or after an accent its letter may be. Some programs print a line's accents last. */
const REACH = 30;

/** The pieces, with each accent that is printed over or under a letter made part of that letter. */
export function withAccentsPlaced<Piece extends Placed>(printed: readonly Piece[]): Piece[] {
  const pieces = printed.map((piece) => ({ ...piece }));
  for (const [i, piece] of pieces.entries()) {
    // pdf.js ends a piece wherever the pen moves back, so such an accent is the last or the first of its piece.
    for (const isLast of [true, false]) {
      const accent = piece.text.at(isLast ? -1 : 0);
      if (!accent || !ACCENTS.includes(accent)) continue;
      const average = (piece.right - piece.left) / piece.text.length;
      const width = piece.text.length === 1 ? average : Math.min(0.9 * average, 0.55 * piece.size);
      const x = isLast ? piece.right - width / 2 : piece.left + width / 2;
      const base = pieces
        .slice(Math.max(0, i - REACH), i + REACH)
        .find((other) => other !== piece && other.left < x && x < other.right && isLevel(other, piece));
      if (!base || !place(accent, x, base)) continue;
      piece.text = isLast ? piece.text.slice(0, -1) : piece.text.slice(1);
      // What is left of the piece touches the letter, unless a space parts them.
      if (isLast) piece.right = Math.min(piece.right, Math.max(piece.right - width, base.left));
      else piece.left = Math.max(piece.left, Math.min(piece.left + width, base.right));
    }
  }
  return pieces.filter(({ text }) => text.trim() !== "");
}

/** The accent of a capital is raised. */
function isLevel(letter: Placed, accent: Placed): boolean {
  return Math.abs(letter.y - accent.y) < 0.6 * letter.size && accent.size > 0.85 * letter.size;
}

/** Adds an accent to the letter at `x`. Only a piece's ends are known, so the places of its letters are estimated. */
function place(accent: string, x: number, base: Placed): boolean {
  const letters: string[] = base.text.match(/\P{M}\p{M}*/gu) ?? [];
  const widths = letters.map((letter) =>
    /[ iıjlI.,]/.test(letter) ? 0.55 : /[tfr]/.test(letter) ? 0.7 : /[mw\p{Lu}]/u.test(letter) ? 1.5 : 1,
  );
  const scale = (base.right - base.left) / widths.reduce((sum, width) => sum + width, 0);
  let best = { at: -1, distance: base.size };
  let left = base.left;
  for (const [at, letter] of letters.entries()) {
    const middle = left + (widths[at] * scale) / 2;
    left += widths[at] * scale;
    // A letter that is known with this accent is the likelier one.
    const distance = Math.abs(middle - x) + (accented(letter, accent).length === 1 ? 0 : 0.4 * base.size);
    if (/^\p{L}/u.test(letter) && distance < best.distance) best = { at, distance };
  }
  if (best.at >= 0) base.text = letters.with(best.at, accented(letters[best.at], accent)).join("");
  return best.at >= 0;
}

function accented(letter: string, accent: string): string {
  return (letter.replace("ı", "i").replace("ȷ", "j") + MARKS[ACCENTS.indexOf(accent)]).normalize();
}

/** Where the places of the glyphs did not tell, an accent that has no other use belongs to the letter after it. */
export function withAccentsJoined(text: string): string {
  return text
    .replace(/([ˋ´ˊˆ˜¯ˉ˘˙¨˚˝ˇ¸˛]|(?<=\p{L})`(?=[aeiıou])) ?(\p{L})/gu, (whole, accent: string, letter: string) => {
      const joined = accented(letter, accent);
      // "don´t" and "it´s" have an accent for an apostrophe.
      return joined.length === 1 && !/´ ?[slrm]/.test(whole) ? joined : whole;
    })
    .replace(/ı(?=\p{M})/gu, "i")
    .normalize();
}
