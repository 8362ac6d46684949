import { sentenceColumns } from "../sentences/sentence-columns.ts";
import { keyOf } from "./columns.ts";
import { hasFieldRows } from "./field-rows.ts";
import { findHeader, HEADER_ROWS, type Header, isFilled } from "./table.ts";

export interface Shape {
  separator: string;
  header: Header;
}

/** The separator under which the start of a text has the best header. */
export function shapeOf(text: string, textColumn?: string): Shape {
  const lines = text.split(/[\r\n]+/, 2 * HEADER_ROWS);
  const declared = /^"?sep=(.)/i.exec(lines[0])?.[1];
  const shapes = (declared ? [declared] : [..."\t,;|"]).map((separator) => {
    const rows = lines.map((line) => line.split(separator).map((cell) => cell.trim())).filter(isFilled);
    return { separator, header: findHeader(rows, textColumn) };
  });
  // Without a known name to go by, the header is the earliest line that can be split.
  return shapes.toSorted(
    ({ header: a }, { header: b }) => b.score - a.score || a.index - b.index || b.cells.length - a.cells.length,
  )[0];
}

/** Whether a text starts as a table of records does. No line of an essay passes for its header. */
export function isTable(text: string, textColumn?: string): boolean {
  if (hasFieldRows(text)) return true;
  const { cells, layout, index } = shapeOf(text, textColumn).header;
  const known = Object.keys(layout).length + (cells.some((cell) => keyOf(cell) === "id") ? 1 : 0);
  const isWordy = cells.some((cell) => cell.split(" ").length > 3 || /[a-z]{4}[.?!]$/.test(cell));
  if (known < 4 && (isWordy || index > 3)) return false;
  if (sentenceColumns(cells)?.label !== undefined) return true;
  if (layout.abstract === undefined) return known >= 3 && (layout.doi ?? layout.pmid) !== undefined;
  return known >= 2 || (textColumn !== undefined && cells.length >= 2);
}
