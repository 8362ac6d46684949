// What mammoth lacks: limits of size and depth, what styles say of their text, and some of Word's elements.
import { zipSync } from "fflate";
import { type Element, find } from "../xml/elements.ts";
import { elementsIn, xmlParts } from "./archive.ts";
import type { Look } from "./styled-text.ts";
import { onlySet, type Style } from "./styles.ts";
import { asShown, isSymbolFont, PRIVATE_AREA } from "./symbol-fonts.ts";

/** The values that turn a property off. */
export const OFF = /^(?:0|false|off)$/;

/** A DOCX file with only its XML, checked and rewritten for mammoth, and its styles by their ids. */
export async function preparedDocx(
  path: string,
  bytes: Uint8Array,
): Promise<{ buffer: Buffer; styles: Map<string, Style> }> {
  const isWanted = (name: string): boolean =>
    /\.(?:xml|rels)$/i.test(name) && !/^word\/(?:charts|diagrams)\//.test(name);
  const parts: Record<string, Uint8Array> = {};
  const styles = new Map<string, Style>();
  for (const [name, xml] of xmlParts(path, bytes, isWanted)) {
    const isWords = name.startsWith("word/");
    const elements = isWords ? await elementsIn(`${path}, ${name}`, xml, "style") : [];
    if (/^word\/styles\d*\.xml$/.test(name))
      for (const element of elements) styles.set(element.attributes["w:styleId"] ?? "", styleOf(element));
    parts[name] = Buffer.from(isWords ? withHiddenMarked(withPlainRuns(xml)) : xml);
  }
  return { buffer: Buffer.from(zipSync(parts, { level: 0 })), styles };
}

function styleOf(style: Element): Style {
  const value = (path: string): string | undefined => find(style, path)?.attributes["w:val"];
  const isOn = (path: string): boolean | undefined => find(style, path) && !OFF.test(value(path) ?? "");
  const outline = value("pPr/outlineLvl");
  return onlySet({
    name: value("name"),
    parent: value("basedOn"),
    // Word counts from 0, and 9 is running text.
    level: outline === undefined ? undefined : (Number(outline) + 1) % 10,
    font: find(style, "rPr/rFonts")?.attributes["w:ascii"],
    isBold: isOn("rPr/b"),
    isHidden: isOn("rPr/vanish"),
    alignment: value("rPr/vertAlign") as Look["alignment"],
  });
}

/** mammoth skips these elements with their text, which would take "p < 0.05" out of a sentence or join two words. */
function withPlainRuns(xml: string): string {
  return xml
    .replace(/<m:(den|sup)>/g, (_, name) => `<w:r><w:t>${name === "den" ? "/" : "^"}</w:t></w:r>`)
    .replace(/<(\/?)m:([rt])(?=[ >/])/g, "<$1w:$2")
    .replace(/<\/?(?:m:\w+|w:(?:fldSimple|dir|bdo|ruby|rubyBase))(?:\s[^<>]*)?\/?>/g, "")
    .replace(/<(\/?)w:cr(?=[\s>/])/g, "<$1w:br")
    .replace(/<(\/?)w:ptab(?=[\s>/])/g, "<$1w:tab")
    .replace(/<w:sym(\s[^<>]*)(?:\/>|><\/w:sym>)/g, (_, attributes) => `<w:t>${symbolOf(attributes)}</w:t>`);
}

/** An inserted symbol has a font of its own. One of Symbol's stays private, or a run in Symbol would redraw it twice. */
function symbolOf(attributes: string): string {
  const font = /w:font=["']([^"']*)/.exec(attributes)?.[1] ?? "";
  const code = Number.parseInt(/w:char=["']([\da-f]{1,4})/i.exec(attributes)?.[1] ?? "20", 16);
  if (isSymbolFont(font) && code <= 0xff) return String.fromCharCode(PRIVATE_AREA + code);
  const sign = isSymbolFont(font) ? String.fromCharCode(code) : asShown(String.fromCharCode(code), font);
  return `&#${sign.codePointAt(0)};`;
}

/** mammoth does not tell of hidden runs but does of highlights, which are of no use here. So one stands for the other. */
function withHiddenMarked(xml: string): string {
  return xml.replace(/<\/?w:highlight\b[^<>]*>|<\/w:vanish>/g, "").replace(/<w:vanish\b([^<>]*)>/g, (_, attributes) => {
    const value = /w:val=["'](\w*)/.exec(attributes)?.[1] ?? "";
    return `<w:highlight w:val="${OFF.test(value) ? "shown" : "hidden"}"/>`;
  });
}
