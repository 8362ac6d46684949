import { strFromU8, unzipSync } from "fflate";
import { parsed } from "../src/formats/word/original/xml-tree.ts";
import { ELEMENTS } from "../src/present/elements.ts";

export const partsOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));

function* below(element) {
  for (const child of element.children ?? []) {
    if (typeof child === "string") continue;
    yield child;
    yield* below(child);
  }
}

const all = (element, name) => [...below(element)].filter((one) => one.name === name);
const textIn = (element) =>
  all(element, "w:t")
    .flatMap(({ children }) => children)
    .join("");
const SIGNS = { "w:tab": "\t", "w:br": "\n", "w:sym": "§" };

/** What a person sees in a Word file: its legend, its paragraphs, each highlight's type and words, and its comments. */
export function opened(bytes) {
  const parts = partsOf(bytes);
  const roots = Object.entries(parts).flatMap(([name, xml]) => (/\.(xml|rels)$/.test(name) ? parsed(xml) : []));
  const [document, comments] = ["w:document", "w:comments"].map((name) => roots.find((root) => root.name === name));
  const isLegend = (paragraph) => all(paragraph, "w:pStyle")[0]?.attributes["w:val"] === "ArgmineLegend";
  const paragraphs = all(document, "w:p");
  const [highlights, quotes, open] = [[], {}, new Set()];
  for (const paragraph of paragraphs.filter((one) => !isLegend(one))) {
    let last: string | undefined;
    for (const element of below(paragraph)) {
      const id = element.attributes["w:id"];
      if (element.name === "w:commentRangeStart") open.add(id);
      if (element.name === "w:commentRangeEnd") open.delete(id);
      if (element.name !== "w:r") continue;
      const text = element.children
        .map((child) => (child.name === "w:t" ? child.children[0] : SIGNS[child.name]))
        .join("");
      if (text === "") continue;
      for (const one of open) quotes[one] = (quotes[one] ?? "") + text;
      const fill = all(element, "w:shd")[0]?.attributes["w:fill"];
      const type = Object.keys(ELEMENTS).find((name) => ELEMENTS[name].tint === fill);
      if (type && type === last) highlights.at(-1)[1] += text;
      else if (type) highlights.push([type, text]);
      last = type;
    }
  }
  const referred = all(document, "w:commentReference").map(({ attributes }) => attributes["w:id"]);
  return {
    legend: paragraphs.filter(isLegend).map(textIn).join("\n").replaceAll("\u00A0", " "),
    paragraphs: paragraphs.filter((one) => !isLegend(one)).map(textIn),
    highlights,
    comments: all(comments ?? {}, "w:comment")
      .filter(({ attributes }) => referred.includes(attributes["w:id"]))
      .map((comment) => ({
        author: comment.attributes["w:author"],
        quote: quotes[comment.attributes["w:id"]],
        text: all(comment, "w:p").map(textIn).join("\n"),
      })),
  };
}

/** The essay with `[type, words]` as its elements, and a question about each of the `asked` words. */
export function marked(document, elements, ...asked) {
  const spanOf = (words) => {
    const start = document.text.lastIndexOf(words);
    if (start < 0) throw new Error(`"${words}" is not in "${document.text}"`);
    return { start, end: start + words.length };
  };
  return {
    ...document,
    genre: "essay",
    model: { name: "school", version: "1" },
    discourse: elements.map(([type, words]) => ({ type, ...spanOf(words) })),
    feedback: asked.map((quote) => ({ kind: "unsupported-claim", question: "Why <so>?", quote, ...spanOf(quote) })),
  };
}
