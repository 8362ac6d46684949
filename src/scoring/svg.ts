/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
export const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/** A plot's file: white, with its title on top. */
export function svg(title: string, width: number, height: number, elements: readonly string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="13">`,
    `<title>${escaped(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    text(width / 2, 28, title, 'text-anchor="middle" font-size="16" font-weight="bold"'),
    ...elements,
    "</svg>\n",
  ].join("\n");
}

export function at(x: number, y: number): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

export function text(x: number, y: number, content: string, attributes = ""): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}"${attributes && ` ${attributes}`}>${escaped(content)}</text>`;
}

/** XML has no way to write most control characters. */
function escaped(content: string): string {
  return content.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
