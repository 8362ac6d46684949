/** Users' text as one line that cannot drive a terminal: no control characters and no overrides of direction. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069\uFEFF]+/gu, " ");
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/u;
const INVISIBLE = /[\p{Mn}\p{Me}\p{Cf}]/u;

function columnsOf(text: string): number {
  let columns = 0;
  for (const character of text) columns += INVISIBLE.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return columns;
}

/** Printable lines of at most `width` columns. Nothing is cut off: a word wider than a line runs on to the next. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  let used = 0;
  const append = (gap: string, piece: string): void => {
    const columns = columnsOf(piece);
    if (line !== "" && used + gap.length + columns > width) {
      lines.push(line);
      line = "";
    }
    used = line === "" ? columns : used + gap.length + columns;
    line += line === "" ? piece : gap + piece;
  };
  for (const [word] of printable(text).matchAll(/[^ ]+/g)) {
    const pieces = columnsOf(word) > width ? [...word] : [word];
    for (const [index, piece] of pieces.entries()) append(index === 0 ? " " : "", piece);
  }
  return line === "" ? lines : [...lines, line];
}
