import type { Line, Page } from "./pdf-lines.ts";
import { commonest } from "./pdf-paragraphs.ts";

/** The share of a page's height, at its top and at its bottom, where running heads are looked for. */
const MARGIN = 0.14;
const PAGE_NUMBER = /^[-–—[( ]*(?:page |p\. ?)?\d{1,5}(?: ?(?:of|\/) ?\d{1,5})?[-–—\]) ]*$/i;

/** Each page's lines without running heads, page numbers and line numbers; and the heads of the first two pages. */
export function withoutMargins(pages: readonly Page[]): { text: Line[][]; margins: string[] } {
  const unnumbered = pages.map(({ height, lines }) => ({ height, lines: withoutLineNumbers(lines) }));
  const outer = unnumbered.map(outerLines);
  const counts = new Map<string, number>();
  for (const key of outer.flatMap((lines) => [...new Set(lines.map(keyOf))]))
    counts.set(key, (counts.get(key) ?? 0) + 1);

  const heads = outer.map((lines, i) => {
    const size = commonest(pages[i].lines.map((line) => [line.size, line.text.length])) ?? 0;
    const numbers = lines.filter(({ text }) => PAGE_NUMBER.test(text));
    return new Set(
      lines.filter(
        (line) =>
          (counts.get(keyOf(line)) ?? 0) > 1 ||
          numbers.some(({ y }) => Math.abs(y - line.y) < 2) ||
          // A short paper prints a head only once. On the first page, such a line may be the title.
          (i > 0 && isAtEdge(line, pages[i].height) && (line.size < 0.95 * size || /^\d+ | \d+$/.test(line.text))) ||
          // A student's "Okafor 2".
          /^\p{Lu}\p{L}+ \d{1,2}$/u.test(line.text),
      ),
    );
  });
  return {
    text: unnumbered.map(({ lines }, i) => lines.filter((line) => !heads[i].has(line))),
    margins: heads.slice(0, 2).flatMap((lines) => [...lines].map(({ text }) => text)),
  };
}

/** The same from page to page for a running head, whose numbers change. */
function keyOf({ text, size }: Line): string {
  return `${Math.round(size)} ${text.replace(/\d+/g, "")}`;
}

function isAtEdge({ y }: Line, height: number): boolean {
  return Math.min(y, height - y) < 0.07 * height;
}

/** Up to three rows at the top and at the bottom of a page, which white space parts from the rest. */
function outerLines({ height, lines }: Page): Line[] {
  const down = lines.toSorted((a, b) => a.y - b.y);
  const fromEdge = (sorted: Line[], edge: number): Line[] => {
    let parted = 0;
    for (let i = 0, rows = 0; i < sorted.length && rows < 3 && Math.abs(sorted[i].y - edge) < MARGIN * height; i++) {
      const step = Math.abs((sorted.at(i + 1)?.y ?? Infinity) - sorted[i].y);
      if (step > 2) rows++;
      if (step > 1.6 * sorted[i].size || PAGE_NUMBER.test(sorted[i].text)) parted = i + 1;
    }
    return sorted.slice(0, parted);
  };
  return [...fromEdge(down, 0), ...fromEdge(down.toReversed(), height)];
}

/** A manuscript for review numbers its lines, to the left or right of all its text. */
function withoutLineNumbers(lines: Line[]): Line[] {
  const long = lines.filter(({ text }) => text.length > 30);
  const left = long.reduce((least, line) => Math.min(least, line.left), Infinity);
  const right = long.reduce((most, line) => Math.max(most, line.right), 0);
  const rest = lines.filter((line) => !(/^\d{1,4}$/.test(line.text) && (line.right < left || line.left > right)));
  return lines.length - rest.length >= 5 ? rest : lines;
}
