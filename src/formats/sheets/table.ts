import type { Notices } from "../../io/notices.ts";
import type { Series } from "../../io/spool.ts";

/** Text is only ever text, never a formula. */
export type Cell = string | number | { text: string; link: string } | undefined;

export interface Column {
  header: string;
  /** In characters. */
  width: number;
  /** `line`: kept on one line, so that long text does not make its row tall. `decimal`: two places. */
  look?: "line" | "decimal";
  /** Each number is drawn as a bar too, and this one fills its cell. */
  fullBar?: number;
}

export interface Row {
  cells: Cell[];
  /** A `marked` row is tinted, and must also say why in a cell. */
  look?: "marked" | "heading";
}

export interface Sheet {
  name: string;
  columns: Column[];
  rows: Row[] | Series<Row>;
  /** A page to read: it has no filters. */
  prose?: boolean;
}

/** What Excel holds: in a cell, and then in a sheet. `bytes` is what a zip file can count, with room to spare. */
export const LIMITS = { characters: 32_767, rows: 1_048_576, columns: 16_384, links: 65_530, bytes: 4e9 };

export function textOf(cell: Cell): string {
  return typeof cell === "object" ? cell.text : String(cell ?? "");
}

const CUT = " … [cut here: too long for a cell]";

/** A cell's text, cut where Excel would otherwise refuse the file or spill into the next row. */
export function fitted(text: string, place: string, notices: Notices): string {
  if (text.length <= LIMITS.characters) return text;
  notices.add(place, "a cell is cut, as Excel holds 32,767 characters in one. --format json keeps all the text.");
  return text.slice(0, LIMITS.characters - CUT.length).replace(/[\uD800-\uDBFF]$/, "") + CUT;
}
