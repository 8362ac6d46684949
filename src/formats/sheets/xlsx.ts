// A workbook in SpreadsheetML (ECMA-376, part 1, section 18). It is written here because write-excel-file has no
// filters or links, drops the characters that XML forbids, and needs each sheet in memory as one string.
import type { Notices } from "../notices.ts";
import { type Cell, type Column, fitted, LIMITS, type Sheet, textOf } from "./table.ts";
import { STYLES, styleOf } from "./xlsx-styles.ts";

const HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIPS}"`;

/** In points. */
const LINE_HEIGHT = 15;
const MAX_ROW_HEIGHT = 409;

/** In characters. More would not be legible across one page. */
const PRINTED_WIDTH = 285;

export async function* writeWorkbook(sheets: Sheet[], notices: Notices, limits = LIMITS): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const pages = sheets.flatMap((sheet) => paged(sheet, limits.rows - 1, notices));
  for (const [name, pieces] of partsOf(pages, notices, limits.links)) {
    const part = new ZipDeflate(name);
    zip.add(part);
    let batch = HEAD;
    for (const piece of pieces) {
      batch += piece;
      if (batch.length < 2 ** 18) continue;
      part.push(Buffer.from(batch));
      batch = "";
      yield* ready.splice(0);
    }
    part.push(Buffer.from(batch), true);
  }
  zip.end();
  yield* ready;
}

function paged(sheet: Sheet, size: number, notices: Notices): Sheet[] {
  if (sheet.rows.length <= size) return [sheet];
  notices.add(sheet.name, `more rows than a sheet holds, so they go on in "${sheet.name} 2".`);
  return Array.from({ length: Math.ceil(sheet.rows.length / size) }, (_, page) => ({
    ...sheet,
    name: page === 0 ? sheet.name : `${sheet.name} ${page + 1}`,
    rows: sheet.rows.slice(page * size, (page + 1) * size),
  }));
}

/** The files of the archive, each by its name. */
function* partsOf(sheets: Sheet[], notices: Notices, maxLinks: number): Generator<[string, Iterable<string>]> {
  const paths = sheets.map((_, index) => `worksheets/sheet${index + 1}.xml`);
  const inner = [...paths.map((path) => ["worksheet", path]), ["styles", "styles.xml"]];
  yield ["[Content_Types].xml", contentTypes([["sheet.main", "workbook.xml"], ...inner])];
  yield ["_rels/.rels", relationships([["officeDocument", "xl/workbook.xml"]])];
  yield ["xl/workbook.xml", workbook(sheets)];
  yield ["xl/_rels/workbook.xml.rels", relationships(inner)];
  yield ["xl/styles.xml", [`<styleSheet ${NAMESPACES}>${STYLES}</styleSheet>`]];
  for (const [index, sheet] of sheets.entries()) {
    const links = linksOf(sheet);
    if (links.size > maxLinks) notices.add(sheet.name, "more links than a sheet holds, so the later ones are text.");
    const kept = new Map([...links].slice(0, maxLinks));
    yield [`xl/${paths[index]}`, worksheet(sheet, kept, notices)];
    const targets = Array.from(kept.values(), (link) => ["hyperlink", link]);
    if (kept.size > 0) yield [`xl/worksheets/_rels/sheet${index + 1}.xml.rels`, relationships(targets)];
  }
}

function* contentTypes(parts: string[][]): Generator<string> {
  const prefix = "application/vnd.openxmlformats";
  yield `<Types xmlns="${SCHEMAS}/package/2006/content-types">`;
  yield `<Default Extension="rels" ContentType="${prefix}-package.relationships+xml"/>`;
  yield '<Default Extension="xml" ContentType="application/xml"/>';
  for (const [type, path] of parts) {
    yield `<Override PartName="/xl/${path}" ContentType="${prefix}-officedocument.spreadsheetml.${type}+xml"/>`;
  }
  yield "</Types>";
}

function* relationships(targets: string[][]): Generator<string> {
  yield `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`;
  for (const [index, [type, target]] of targets.entries()) {
    const mode = type === "hyperlink" ? ' TargetMode="External"' : "";
    yield `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${markup(target)}"${mode}/>`;
  }
  yield "</Relationships>";
}

function* workbook(sheets: Sheet[]): Generator<string> {
  yield `<workbook ${NAMESPACES}><bookViews><workbookView/></bookViews><sheets>`;
  for (const [index, { name }] of sheets.entries()) {
    yield `<sheet name="${markup(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`;
  }
  yield "</sheets><definedNames>";
  for (const [index, sheet] of sheets.entries()) {
    const named = (name: string, range: string): string =>
      `<definedName name="_xlnm.${name}" localSheetId="${index}">'${markup(sheet.name)}'!${range}</definedName>`;
    if (!sheet.prose) yield named("_FilterDatabase", fixed(rangeOf(sheet)));
    let width = 0;
    const columns = sheet.columns.filter((column) => {
      width += column.width;
      return width <= PRINTED_WIDTH;
    });
    yield named("Print_Area", fixed(rangeOf({ ...sheet, columns })));
    yield named("Print_Titles", "$1:$1");
  }
  yield "</definedNames></workbook>";
}

/** The order of the elements is fixed by the schema, and Excel holds to it. */
function* worksheet(sheet: Sheet, links: Map<string, string>, notices: Notices): Generator<string> {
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
  for (const [index, { cells, look }] of rows.entries()) {
    const written = cells.map((value, column) => {
      const address = letters[column] + (index + 2);
      const kind = links.has(address) ? "link" : (columns[column].look ?? "text");
      return cell(
        value,
        address,
        styleOf(look ?? "plain", kind === "text" && typeof value === "number" ? "count" : kind),
      );
    });
    yield `<row r="${index + 2}" ht="${heightOf(cells, columns)}">${written.join("")}</row>`;
  }
  yield "</sheetData>";
  if (!prose) yield `<autoFilter ref="${rangeOf(sheet)}"/>`;
  const anchors = Array.from(links.keys(), (address, index) => `<hyperlink ref="${address}" r:id="rId${index + 1}"/>`);
  if (anchors.length > 0) yield `<hyperlinks>${anchors.join("")}</hyperlinks>`;
  yield '<pageSetup orientation="landscape" fitToHeight="0"/>';
  // A PMID is text on purpose, and needs no warning in the corner of its cell.
  yield `<ignoredErrors><ignoredError sqref="${rangeOf(sheet)}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;
}

/** From a cell's address to where it leads. */
function linksOf({ rows }: Sheet): Map<string, string> {
  const links = new Map<string, string>();
  for (const [index, { cells }] of rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      if (typeof cell === "object") links.set(lettersOf(column) + (index + 2), cell.link);
    }
  }
  return links;
}

function rangeOf({ columns, rows }: Sheet): string {
  return `A1:${lettersOf(columns.length - 1)}${rows.length + 1}`;
}

/** `$A$1:$C$9` */
function fixed(range: string): string {
  return range.replace(/[A-Z]+|\d+/g, "$$$&");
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

function markup(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
