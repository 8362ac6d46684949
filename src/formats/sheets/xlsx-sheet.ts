// One sheet of a workbook, as XML.
import type { Notices } from "../../io/notices.ts";
import type { Spool } from "../../io/spool.ts";
import { type Cell, type Column, fitted, type Sheet, textOf } from "./table.ts";
import { styleOf } from "./xlsx-styles.ts";

export const SCHEMAS = "http://schemas.openxmlformats.org";
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const NAMESPACES = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIPS}"`;

/** In points. */
const LINE_HEIGHT = 15;
const MAX_ROW_HEIGHT = 409;

export interface Link {
  address: string;
  target: string;
}

/** It adds the sheet's links to `links`. The order of the elements is fixed by the schema, and Excel holds to it. */
export function* worksheet(sheet: Sheet, links: Spool<Link>, maxLinks: number, notices: Notices): Generator<string> {
  const { columns, rows, prose } = sheet;
  const letters = columns.map((_, index) => lettersOf(index));
  const cell = (value: Cell, address: string, style: number): string => {
    const start = `<c r="${address}" s="${style}"`;
    if (typeof value === "number") return `${start}><v>${value}</v></c>`;
    if (!value) return `${start}/>`;
    const text = fitted(textOf(value), `${sheet.name}!${address}`, notices);
    return `${start} t="inlineStr"><is><t xml:space="preserve">${markup(encoded(text))}</t></is></c>`;
  };
  yield `<worksheet ${NAMESPACES}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="${rangeOf(sheet)}"/>`;
  yield '<sheetViews><sheetView workbookViewId="0">';
  yield '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>';
  yield `</sheetView></sheetViews><sheetFormatPr defaultRowHeight="${LINE_HEIGHT}"/><cols>`;
  yield* columns.map(
    ({ width }, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  yield `</cols><sheetData><row r="1" ht="${2 * LINE_HEIGHT}">`;
  yield* columns.map(({ header }, index) => cell(header, `${letters[index]}1`, styleOf("header", "text")));
  yield "</row>";
  let [number, wantedLinks] = [1, 0];
  for (const { cells, look } of rows) {
    number++;
    const written = cells.map((value, column) => {
      const address = letters[column] + number;
      const isLink = typeof value === "object" && ++wantedLinks <= maxLinks;
      if (isLink) links.push({ address, target: value.link });
      const kind = isLink ? "link" : (columns[column].look ?? "text");
      return cell(
        value,
        address,
        styleOf(look ?? "plain", kind === "text" && typeof value === "number" ? "count" : kind),
      );
    });
    yield `<row r="${number}" ht="${heightOf(cells, columns)}">${written.join("")}</row>`;
  }
  yield "</sheetData>";
  if (!prose) yield `<autoFilter ref="${rangeOf(sheet)}"/>`;
  for (const [index, { fullBar }] of columns.entries())
    if (fullBar) yield dataBars(`${letters[index]}2:${letters[index]}${number}`, fullBar, index + 1);
  if (wantedLinks > maxLinks) notices.add(sheet.name, "more links than a sheet holds, so the later ones are text.");
  if (links.length > 0) {
    let id = 0;
    yield "<hyperlinks>";
    for (const { address } of links) yield `<hyperlink ref="${address}" r:id="rId${++id}"/>`;
    yield "</hyperlinks>";
  }
  yield '<pageSetup orientation="landscape" fitToHeight="0"/>';
  // A PMID is text on purpose, and needs no warning in the corner of its cell.
  yield `<ignoredErrors><ignoredError sqref="${rangeOf(sheet)}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;
}

/** Section 18.3.1.28. Without the two lengths, a 0 would get a tenth of the cell. */
function dataBars(range: string, full: number, priority: number): string {
  const scale = `<cfvo type="num" val="0"/><cfvo type="num" val="${full}"/>`;
  const bar = `<dataBar minLength="0" maxLength="100">${scale}<color rgb="FF5B9BD5"/></dataBar>`;
  const rule = `<cfRule type="dataBar" priority="${priority}">${bar}</cfRule>`;
  return `<conditionalFormatting sqref="${range}">${rule}</conditionalFormatting>`;
}

export function rangeOf({ columns, rows }: Sheet): string {
  return `A1:${lettersOf(columns.length - 1)}${rows.length + 1}`;
}

/** Room for a row's wrapped text, as not every program fits rows on opening. One that does is free to change it. */
function heightOf(cells: Cell[], columns: Column[]): number {
  const lines = cells.map((cell, index) => {
    const { look, width } = columns[index];
    if (look) return 1;
    return textOf(cell)
      .split("\n")
      .reduce((sum, line) => sum + (Math.ceil(line.length / (width - 2)) || 1), 0);
  });
  return Math.min(lines.reduce((most, count) => Math.max(most, count), 1) * LINE_HEIGHT + 3, MAX_ROW_HEIGHT);
}

/** A, B ... Z, AA, AB ... */
function lettersOf(column: number): string {
  return (column < 26 ? "" : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** What XML cannot hold is written `_x000B_`, and so is the underscore of text that looks like that (22.9.2.19). */
function encoded(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?/g, "\n")
    .replace(/[^\t\n -\uFFFD]|_(?=x[\da-f]{4})/gi, (unit) => {
      return `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
    });
}

export function markup(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
