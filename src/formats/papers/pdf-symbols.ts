import type { getDocumentProxy } from "unpdf";
import { asShown, isSymbolFont } from "./symbol-fonts.ts";

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

/** The Latin characters that the Symbol font lacks. A PDF that has one in that font gives the key, and not the sign. */
const KEYS = /(?![¬®©°±µ·×÷])[A-Za-z¡-ÿ]/g;

/** The ids of a page's fonts that are Symbol. Their names cost a second pass, so only fonts with no words are looked up. */
export async function symbolFontsOf(
  page: PdfPage,
  items: readonly { str: string; fontName: string }[],
): Promise<Set<string>> {
  const suspects = new Set(items.filter(({ str }) => str.search(KEYS) >= 0).map(({ fontName }) => fontName));
  for (const { str, fontName } of items) if (/[a-z]{4}/i.test(str)) suspects.delete(fontName);
  if (suspects.size > 0) await loadFonts(page);
  for (const id of suspects) {
    const { name = "" } = page.commonObjs.has(id) ? page.commonObjs.get(id) : {};
    // LibreOffice prints Symbol's signs from OpenSymbol.
    if (!isSymbolFont(name.replace(/^(?:[A-Z]{6}\+)?(?:Open)?/, ""))) suspects.delete(id);
  }
  return suspects;
}

/** pdf.js hands its fonts over with a method that Node has from version 21. */
async function loadFonts(page: PdfPage): Promise<void> {
  if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
    Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
      configurable: true,
      writable: true,
      value(this: ArrayBuffer, length: number = this.byteLength): ArrayBuffer {
        const moved = new Uint8Array(length);
        moved.set(new Uint8Array(structuredClone(this, { transfer: [this] })).subarray(0, length));
        return moved.buffer;
      },
    });
  }
  await page.getOperatorList();
}

export function printedAs(text: string, inSymbolFont: boolean): string {
  return asShown(inSymbolFont ? text.replace(KEYS, (key) => asShown(key, "Symbol")) : text);
}
