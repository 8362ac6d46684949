// XML that is read, changed and written again. Unlike the readers' elements, these keep the prefixes of their names.
import { SaxesParser } from "saxes";
import { markup } from "../../sheets/xlsx-sheet.ts";
import type { Element } from "../../xml/elements.ts";

/** The elements at the top of a part or of a piece of one. */
export function parsed(xml: string): Element[] {
  if (xml === "") return [];
  const open: Element[] = [{ name: "", attributes: {}, children: [] }];
  const parser = new SaxesParser();
  const add = (child: Element | string): void => void open[open.length - 1].children.push(child);
  parser.on("text", add);
  parser.on("cdata", add);
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name, attributes, children: [] };
    add(element);
    open.push(element);
  });
  parser.on("closetag", () => open.pop());
  parser.write(`<top>${xml.replace(/^\s*<\?xml [^>]*>/, "")}</top>`).close();
  return (open[0].children[0] as Element).children.filter((child) => typeof child !== "string");
}

export function serialised(node: Element | string): string {
  if (typeof node === "string") return markup(node).replaceAll("\r", "&#13;");
  const attributes = Object.entries(node.attributes).map(
    ([name, value = ""]) => ` ${name}="${markup(value).replace(/[\t\n\r]/g, (space) => `&#${space.charCodeAt(0)};`)}"`,
  );
  const start = `<${node.name}${attributes.join("")}`;
  return node.children.length === 0
    ? `${start}/>`
    : `${start}>${node.children.map(serialised).join("")}</${node.name}>`;
}

/** Puts what `replacement` gives in the place of each element below this one, from the leaves up. */
export function rewrite(parent: Element, replacement: (element: Element) => Element[]): void {
  parent.children = parent.children.flatMap((child): Element["children"] => {
    if (typeof child === "string") return [child];
    rewrite(child, replacement);
    return replacement(child);
  });
}
