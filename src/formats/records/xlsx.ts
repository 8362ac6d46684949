import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { ArgmineError, badInput, reason } from "../../errors.ts";
import { emptyFile, type Limit, tooLarge } from "../../io/files.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { sentenceColumns } from "../sentences/sentence-columns.ts";
import type { Row } from "./columns.ts";
import { findHeader, isFilled, tableDocuments } from "./table.ts";

const UNPACKED_LIMIT: Limit = { bytes: 500e6, name: "500 MB unpacked from a workbook" };

/** The library fills in every empty cell up to the last row and column, so these count too. */
const MAX_CELLS = 50_000_000;

const SAVE_AGAIN = "Open it, and save it as .xlsx or as CSV UTF-8.";

interface Sheet {
  name: string;
  rows: Row[];
}

/** The records of a workbook's best sheet: of those with a text column, if any, the one whose header is best known. */
export async function* readXlsx(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const sheets = (await sheetsOf(path, Buffer.from(await file.bytes()))).map((sheet) => ({
    ...sheet,
    header: findHeader(sheet.rows, options.textColumn),
  }));
  const withText = sheets.filter(
    ({ header, rows }) => (header.layout.abstract ?? sentenceColumns(header.cells)) !== undefined && rows.length > 1,
  );
  const [best] = (withText.length > 0 ? withText : sheets).toSorted((a, b) => b.header.score - a.header.score);
  if (!best) throw emptyFile(path);
  for (const { name } of withText.filter((sheet) => sheet !== best)) {
    const message = `only the sheet "${best.name}" was read. To read another, save it as a file of its own.`;
    options.notices.add(`${path}, sheet "${name}"`, message);
  }
  yield* tableDocuments(path, [best.rows], options);
}

async function sheetsOf(path: string, bytes: Buffer<ArrayBuffer>): Promise<Sheet[]> {
  // Excel's old format and an encrypted workbook are the same kind of container.
  if (bytes.toString("hex", 0, 4) === "d0cf11e0") {
    if (!bytes.includes("EncryptedPackage", 0, "utf16le")) throw badInput(path, "Excel's old .xls format", SAVE_AGAIN);
    throw badInput(path, "the workbook is protected by a password", "Open it, and save a copy without one.");
  }
  if (bytes.toString("latin1", 0, 2) !== "PK" || bytes.subarray(0, 200).includes("vnd.oasis.opendocument")) {
    throw badInput(path, "not an Excel workbook in .xlsx format", SAVE_AGAIN);
  }
  try {
    checkSize(path, bytes);
    const sheets = await readWorkbook(new Blob([bytes]));
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((row) => row.map(textOf)).filter(isFilled),
    }));
  } catch (error) {
    if (error instanceof ArgmineError) throw error;
    const problem = `the workbook is cut short or damaged (${reason(error).slice(0, 100)})`;
    throw badInput(path, problem, "Export or download it again.");
  }
}

function checkSize(path: string, bytes: Uint8Array): void {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      if (size > UNPACKED_LIMIT.bytes) throw tooLarge(path, UNPACKED_LIMIT);
      return false;
    },
  });
  const parts = Object.values(unzipSync(bytes, { filter: ({ name }) => name.endsWith(".xml") }));
  if (parts.reduce((sum, part) => sum + cellsIn(part), 0) > MAX_CELLS) {
    const problem = `${path}: over the limit of ${MAX_CELLS.toLocaleString("en")} cells, empty ones included`;
    throw new ArgmineError("too-large", { problem, fix: "Save the sheet of records as CSV UTF-8.", value: path });
  }
}

/** Rows times columns, by the addresses in a sheet's XML. A cell that has only a style closes itself, and adds no column. */
function cellsIn(xml: Uint8Array): number {
  let rows = 0;
  let columns = 1;
  const text = Buffer.from(xml.buffer, xml.byteOffset, xml.length).toString("latin1");
  for (const [, letters, row, rest] of text.matchAll(
    /<(?:\w+:)?(?:c|row)\b[^<>]*?\sr=["']([^\d"'<>]*)([^"'<>]*)([^<>]*)/g,
  )) {
    rows = Math.max(rows, Number(row) || 0);
    const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
    if (!rest.endsWith("/")) columns = Math.max(columns, column);
  }
  return rows * columns;
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  return cell === null ? "" : String(cell);
}
