import { getDocumentProxy } from "unpdf";
import { createDocument, MAX_TEXT_LENGTH } from "../../document/document.ts";
import { ArgmineError, badInput } from "../../errors.ts";
import { tooLarge } from "../../io/files.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";
import { manuscriptDocument } from "./manuscript.ts";
import { blocksOf } from "./pdf-blocks.ts";
import { inReadingOrder } from "./pdf-columns.ts";
import { linesOf, type Page } from "./pdf-lines.ts";
import { withoutMargins } from "./pdf-margins.ts";
import { type Properties, statedFields } from "./pdf-properties.ts";
import { printedAs, symbolFontsOf } from "./pdf-symbols.ts";

const MAX_PAGES = 2000;
/** A scan may bear a library's stamp, but has fewer letters a page than this. */
const STAMP_LETTERS = 80;
const OCR = "Run OCR on it, for example with ocrmypdf, and read the result.";

export async function* readPdf(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const bytes = Buffer.from(await file.bytes());
  const { pages, properties } = await open(path, bytes);
  const { text, margins } = withoutMargins(pages);
  const letters = text.map((lines) => lines.reduce((sum, line) => sum + line.text.replace(/\P{L}/gu, "").length, 0));
  const bare = letters.filter((count) => count < (bytes.includes("/Image") ? STAMP_LETTERS : 1)).length;
  if (bare === pages.length) {
    options.notices.add(path, `a scanned PDF, with pictures of pages and no text. ${OCR}`);
    yield { ...createDocument(stemOf(path), "", { source: path }), flags: ["scanned"] };
    return;
  }
  if (bare > pages.length / 2)
    options.notices.add(path, `most pages of the PDF have no text, and may be scans. ${OCR}`);

  const { blocks, smallPrint, lostTable } = blocksOf(text.map((lines) => inReadingOrder(lines)));
  const firstPage = pages[0].lines.map((line) => line.text).join(" ");
  const fields = statedFields(properties, firstPage);
  yield manuscriptDocument({ blocks, fields, lostTable, margins: [...margins, ...smallPrint] }, path, options);
}

async function open(path: string, bytes: Buffer): Promise<{ pages: Page[]; properties: Properties }> {
  const again = "Download or save it again.";
  if (!bytes.subarray(0, 1024).includes("%PDF-")) throw badInput(path, "not a PDF file", again);
  // pdf.js would give the pages that are left without a word.
  if (bytes.lastIndexOf("%%EOF") <= bytes.lastIndexOf("endobj")) throw badInput(path, "the PDF is cut short", again);
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize: 1 });
    try {
      if (pdf.numPages > MAX_PAGES) throw tooLarge(path, { name: `${MAX_PAGES} pages a PDF` });
      const pages: Page[] = [];
      const hasSymbolFont = /\/BaseFont ?\/[\w+]{0,20}Symbol/.test(bytes.toString("latin1"));
      let length = 0;
      for (let number = 1; number <= pdf.numPages; number++) {
        const page = await pdf.getPage(number);
        const items = (await page.getTextContent()).items.filter((item) => "str" in item);
        length += items.reduce((sum, { str }) => sum + str.length, 0);
        if (length > MAX_TEXT_LENGTH) throw tooLarge(path, TEXT_LIMIT);
        const { height, transform } = page.getViewport({ scale: 1 });
        const symbolic = await symbolFontsOf(page, hasSymbolFont ? items : []);
        const shown = items.map((item) => ({ ...item, str: printedAs(item.str, symbolic.has(item.fontName)) }));
        pages.push({ height, lines: linesOf(shown, transform) });
      }
      const { info, metadata } = await pdf.getMetadata();
      return { pages, properties: { ...info, ...Object.fromEntries(metadata ?? []) } };
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    if (error instanceof ArgmineError) throw error;
    if (error instanceof Error && error.name === "PasswordException") {
      throw badInput(path, "the PDF is password-protected", "Open it with its password and save a copy without one.");
    }
    throw badInput(path, "the PDF is damaged", again);
  }
}
