// The text of a DOCX file as the reader sees it, with the place in the XML of each piece.
import type { Span } from "../../../document/document.ts";
import { OFF } from "../../papers/docx-parts.ts";
import { isSetAside } from "../../papers/styled-text.ts";
import { inherited, type Style } from "../../papers/styles.ts";
import { asShown } from "../../papers/symbol-fonts.ts";
import { childrenOf, type Element, find } from "../../xml/elements.ts";

export interface ShownText {
  text: string;
  /** Where in the text each child of a run stands, in order. An equation or a text box cannot be marked, and has none. */
  places: Map<Element, Span>;
}

export interface Scope {
  /** As for a worksheet, which keeps the essay itself in a table. */
  withTables: boolean;
  withPreformatted: boolean;
}

/** Text that was deleted or moved away, a pronunciation guide, and the first of two forms of one drawing. */
const UNREAD = new Set(["w:del", "w:moveFrom", "w:rt", "mc:Choice"]);

const SIGNS: Record<string, string | undefined> = {
  "w:tab": " ",
  "w:ptab": " ",
  "w:br": "\n",
  "w:cr": "\n",
  "w:noBreakHyphen": "-",
  "w:softHyphen": "\u00AD",
};

/** Stands for the style of a paragraph such as a caption. Its own text is not read, but its text boxes are. */
const ASIDE: Style = {};

export function shownText(
  body: Element,
  styles: ReadonlyMap<string, Style>,
  { withTables, withPreformatted }: Scope,
): ShownText {
  let text = "";
  const places = new Map<Element, Span>();
  const styleAt = (element: Element, path: string): Style => inherited(styles, valueAt(element, path));

  /** `boxes` takes the text boxes of a paragraph, which are read after it. */
  function visit(element: Element, style: Style, boxes: Element[], isFixed: boolean): void {
    const { name } = element;
    if (UNREAD.has(name) || (name === "w:tbl" && !withTables)) return;
    if (name === "w:txbxContent") boxes.push(element);
    else if (name === "w:p") readParagraph(element, isFixed);
    else if (name === "w:r" || name === "m:r") readRun(element, style, boxes, isFixed || name === "m:r");
    else for (const child of childrenOf(element)) visit(child, style, boxes, isFixed || name === "w:ruby");
  }

  function readParagraph(paragraph: Element, isFixed: boolean): void {
    const style = styleAt(paragraph, "w:pPr/w:pStyle");
    const boxes: Element[] = [];
    const start = text.length;
    const isAside = isSetAside(style.name ?? valueAt(paragraph, "w:pPr/w:pStyle") ?? "", withPreformatted);
    for (const child of childrenOf(paragraph)) visit(child, isAside ? ASIDE : style, boxes, isFixed);
    if (text.length > start) text += "\n";
    for (const child of boxes.flatMap(childrenOf)) visit(child, {}, [], true);
  }

  function readRun(run: Element, paragraph: Style, boxes: Element[], isFixed: boolean): void {
    const own = styleAt(run, "w:rPr/w:rStyle");
    const vanish = find(run, "w:rPr/w:vanish");
    const isHidden = vanish ? !OFF.test(vanish.attributes["w:val"] ?? "") : !own.isHidden !== !paragraph.isHidden;
    const font = find(run, "w:rPr/w:rFonts")?.attributes["w:ascii"] ?? own.font ?? paragraph.font;
    for (const child of childrenOf(run)) {
      const piece = pieceOf(child, font);
      if (piece === undefined && child.name !== "w:rPr") visit(child, paragraph, boxes, isFixed);
      if (!piece || isHidden || paragraph === ASIDE) continue;
      if (!isFixed) places.set(child, { start: text.length, end: text.length + piece.length });
      text += piece;
    }
  }

  visit(body, {}, [], false);
  return { text, places };
}

export function contentOf({ children }: Element): string {
  return children.filter((child) => typeof child === "string").join("");
}

/** A text keeps its length, so that it can be cut where its piece is. */
function pieceOf(element: Element, font?: string): string | undefined {
  const { name, attributes } = element;
  if (name === "w:sym")
    return signAsShown(String.fromCharCode(Number.parseInt(attributes["w:char"] ?? "20", 16)), attributes["w:font"]);
  if (name !== "w:t" && name !== "m:t") return SIGNS[name];
  const content = contentOf(element);
  return asShown(content, font) === content ? content : content.replace(/./g, (sign) => signAsShown(sign, font));
}

function signAsShown(sign: string, font?: string): string {
  const shown = asShown(sign, font);
  return shown.length === 1 ? shown : "•";
}

function valueAt(element: Element, path: string): string | undefined {
  return find(element, path)?.attributes["w:val"];
}
