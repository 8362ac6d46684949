// Cuts a file's runs where a highlight or a comment starts or ends.
import type { Span } from "../../../document/document.ts";
import type { ElementLook } from "../../../present/elements.ts";
import { childrenOf, type Element, find } from "../../xml/elements.ts";
import type { Marks, Stretch } from "../marks.ts";
import { commentEnds, commentStarts, propertiesOf } from "../markup.ts";
import { contentOf } from "./shown-text.ts";
import { parsed, rewrite } from "./xml-tree.ts";

/** The end of the order that the schema gives a run's properties. Word takes a file with another for damaged. */
const LAST_PROPERTIES = "u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath"
  .split(" ")
  .map((name) => `w:${name}`);

/** A child of a run, or a part of its text, with how it is marked. */
interface Piece extends Omit<Stretch, keyof Span> {
  content: Element;
}

export function markRuns(body: Element, places: ReadonlyMap<Element, Span>, marks: Marks): void {
  function piecesOf(content: Element): Piece[] {
    const place = places.get(content);
    if (!place) return [{ content, opens: [], closes: [] }];
    return marks.stretchesOf(place).map(({ start, end, ...marking }) => {
      if (content.name !== "w:t") return { ...marking, content };
      const children = [contentOf(content).slice(start - place.start, end - place.start)];
      return { ...marking, content: { name: "w:t", attributes: { "xml:space": "preserve" }, children } };
    });
  }

  rewrite(body, (run) => {
    if (run.name !== "w:r") return [run];
    const pieces = childrenOf(run).flatMap((child) => (child.name === "w:rPr" ? [] : piecesOf(child)));
    if (!pieces.some(({ look, opens, closes }) => look || opens.length + closes.length > 0)) return [run];
    const own = find(run, "w:rPr");
    return pieces.flatMap(({ content, look, opens, closes }) => {
      const properties = look ? withLook(childrenOf(own), look) : childrenOf(own);
      const children = properties.length > 0 ? [{ name: "w:rPr", attributes: {}, children: properties }] : [];
      return [
        ...parsed(commentStarts(opens)),
        { ...run, children: [...children, content] },
        ...parsed(commentEnds(closes)),
      ];
    });
  });
}

/** The writer's own underline, shading and highlighter stay. */
function withLook(own: Element[], look: ElementLook): Element[] {
  const kept = own.filter((property) => !isBlank(property));
  const added = parsed(propertiesOf(look)).filter(({ name }) => !kept.some((property) => property.name === name));
  return [...kept, ...added].sort((a, b) => rankOf(a) - rankOf(b));
}

/** Text that was pasted from the web has a white or pale grey background, which would cover the tint. */
function isBlank({ name, attributes: { "w:val": value, "w:fill": fill = "auto" } }: Element): boolean {
  if (name === "w:shd") return value === "nil" || (value === "clear" && /^(?:auto|(?:F\w){3})$/i.test(fill));
  return (name === "w:u" || name === "w:highlight") && (value === "none" || value === "white");
}

/** Word's later additions follow the standard's properties, and the record of a tracked change comes last. */
function rankOf({ name }: Element): number {
  if (name === "w:rPrChange") return LAST_PROPERTIES.length + 1;
  return name.startsWith("w:") ? LAST_PROPERTIES.indexOf(name) : LAST_PROPERTIES.length;
}
