// OpenDocument text: https://docs.oasis-open.org/office/OpenDocument/v1.3/
import { basename } from "node:path/posix";
import { ArgmineError, badInput } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { childrenOf, type Element, find } from "../xml/elements.ts";
import { lineOf } from "../xml/inline.ts";
import { elementsIn, xmlParts } from "./archive.ts";
import { manuscriptDocument } from "./manuscript.ts";
import { type Look, manuscriptOf, type StyledParagraph } from "./styled-text.ts";
import { inherited, onlySet, type Style } from "./styles.ts";

/** Deleted text, comments, footnotes, a table of contents, and what describes a picture or a list's number. */
const ASIDE =
  /^(?:tracked-changes|annotation|note|ruby-text|table-of-content|\w+-index|[\w-]+-source|title|desc|number|script)$/;
const SPACES = new Map(Object.entries({ s: " ", tab: " ", "line-break": "\n" }));
const MANIFEST = "META-INF/manifest.xml";

interface Odt {
  body: Element;
  /** By family and name, such as `paragraph Title`. */
  styles: Map<string, Style>;
  /** The text of each formula, by its folder. */
  formulas: Map<string, string>;
}

export async function* readOdt(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const odt = await open(path, await file.bytes()).catch((error) => {
    if (error instanceof ArgmineError) throw error;
    throw badInput(path, "not an ODT file, or one that is cut short or damaged", "Save or download it again.");
  });
  yield manuscriptDocument(manuscriptOf(paragraphsOf(odt)), path, options);
}

async function open(path: string, bytes: Uint8Array): Promise<Odt> {
  const parts = xmlParts(path, bytes, (name) => name === MANIFEST || /(?:^styles|(?:^|\/)content)\.xml$/.test(name));
  if (parts.get(MANIFEST)?.includes("encryption-data"))
    throw badInput(path, "the file is password-protected", "Open it with its password and save a copy without one.");
  const read = (part: string, ...names: string[]): Promise<Element[]> =>
    elementsIn(`${path}, ${part}`, parts.get(part), ...names);
  const elements = [
    ...(await read("styles.xml", "styles")),
    ...(await read("content.xml", "font-face-decls", "automatic-styles", "body")),
  ];
  const body = find(elements.at(-1), "text");
  if (!body) throw new Error("no text");
  const formulas = new Map<string, string>();
  for (const part of parts.keys()) {
    if (!part.endsWith("/content.xml")) continue;
    for (const math of await read(part, "math")) formulas.set(part.split("/")[0], lineOf(math));
  }
  return { body, styles: stylesOf(elements), formulas };
}

function stylesOf(lists: readonly Element[]): Map<string, Style> {
  const fonts = lists.flatMap(childrenOf).filter(({ name }) => name === "font-face");
  const families = new Map(fonts.map(({ attributes }) => [attributes["style:name"], attributes["svg:font-family"]]));
  const styles = new Map<string, Style>();
  for (const list of lists) {
    for (const style of childrenOf(list).filter(({ name }) => name === "style")) {
      const { "style:family": family, "style:name": id, "style:parent-style-name": parent } = style.attributes;
      const text = find(style, "text-properties")?.attributes ?? {};
      const { "fo:font-weight": weight, "text:display": display, "style:text-position": position } = text;
      const values = {
        // An automatic style is direct formatting, and goes by the name of the style that it is based on.
        name: list.name === "styles" ? (style.attributes["style:display-name"] ?? id) : undefined,
        parent: parent && `${family} ${parent}`,
        font: (families.get(text["style:font-name"]) ?? text["fo:font-family"])?.replaceAll("'", ""),
        isBold: weight === undefined ? undefined : /^(?:bold|[6-9]00)$/.test(weight),
        isHidden: display === undefined ? undefined : display === "none",
        alignment: position === undefined ? undefined : alignmentOf(position),
      };
      styles.set(`${family} ${id}`, onlySet(values));
    }
  }
  return styles;
}

/** `super 58%`, or the rise as a percentage: `-33% 58%`. */
function alignmentOf(position: string): Look["alignment"] {
  const rise = position.startsWith("super") ? 1 : position.startsWith("sub") ? -1 : Number.parseFloat(position);
  return rise > 0 ? "superscript" : rise < 0 ? "subscript" : "baseline";
}

function paragraphsOf({ body, styles, formulas }: Odt): StyledParagraph[] {
  const paragraphs: StyledParagraph[] = [];
  const visit = (node: Element | string, look: Look, inTable: boolean, open?: StyledParagraph): void => {
    const add = (text: string): void => void open?.runs.push({ ...look, text });
    // A line end in the XML is a space.
    if (typeof node === "string") {
      add(node.replaceAll("\n", " "));
      return;
    }
    const { name, attributes, children } = node;
    if (ASIDE.test(name) || attributes["text:display"] === "none" || attributes["text:is-hidden"] === "true") return;
    const formula = name === "object" ? formulas.get(basename(attributes["xlink:href"] ?? "")) : undefined;
    const sign = SPACES.get(name) ?? formula;
    if (sign) add(sign);
    const isParagraph = name === "p" || name === "h";
    const style = inherited(styles, `${isParagraph ? "paragraph" : "text"} ${attributes["text:style-name"]}`);
    const level = name === "h" ? Number(attributes["text:outline-level"] ?? 1) : undefined;
    const paragraph = isParagraph ? { style: style.name ?? "", level, inTable, runs: [] } : undefined;
    if (paragraph) paragraphs.push(paragraph);
    const inner = isParagraph ? style : { ...look, ...style };
    for (const child of children) visit(child, inner, inTable || name === "table", paragraph ?? open);
  };
  visit(body, {}, false);
  return paragraphs;
}
