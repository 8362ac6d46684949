// A workbook in SpreadsheetML (ECMA-376, part 1, section 18). It is written here because write-excel-file has no
// filters or links, drops the characters that XML forbids, and needs each sheet in memory as one string.
import { ArgmineError } from "../../errors.ts";
import type { Notices } from "../../io/notices.ts";
import { Spool } from "../../io/spool.ts";
import { LIMITS, type Sheet } from "./table.ts";
import { type Link, markup, NAMESPACES, RELATIONSHIPS, rangeOf, SCHEMAS, worksheet } from "./xlsx-sheet.ts";
import { STYLES } from "./xlsx-styles.ts";

const HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** In characters. More would not be legible across one page. */
const PRINTED_WIDTH = 305;

export async function* writeWorkbook(sheets: Sheet[], notices: Notices, limits = LIMITS): AsyncGenerator<Uint8Array> {
  const { strToU8, Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  let packed = 0;
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed += bytes.length;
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
      part.push(strToU8(batch));
      if (Math.max(packed, part.size) > limits.bytes) throw tooLarge();
      batch = "";
      yield* ready.splice(0);
    }
    part.push(strToU8(batch), true);
  }
  zip.end();
  yield* ready;
}

function tooLarge(): ArgmineError {
  const problem = "the workbook, or a sheet of it, would be over the limit of 4 GB";
  return new ArgmineError("too-large", { problem, fix: "Write csv or jsonl, or split the input." });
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
    const links = new Spool<Link>();
    yield [`xl/${paths[index]}`, worksheet(sheet, links, maxLinks, notices)];
    const targets = links.map(({ target }) => ["hyperlink", target]);
    if (links.length > 0) yield [`xl/worksheets/_rels/sheet${index + 1}.xml.rels`, relationships(targets)];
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

function* relationships(targets: Iterable<string[]>): Generator<string> {
  yield `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`;
  let id = 0;
  for (const [type, target] of targets) {
    const mode = type === "hyperlink" ? ' TargetMode="External"' : "";
    yield `<Relationship Id="rId${++id}" Type="${RELATIONSHIPS}/${type}" Target="${markup(target)}"${mode}/>`;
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

/** `$A$1:$C$9` */
function fixed(range: string): string {
  return range.replace(/[A-Z]+|\d+/g, "$$$&");
}
