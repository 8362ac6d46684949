// A writer may revise the file that argmine gave them, and hand that in.
import { childrenOf, type Element, find, findAll } from "../../xml/elements.ts";
import { LOOKS } from "../highlights.ts";
import { AUTHOR, LEGEND_STYLE_ID } from "../markup.ts";
import type { Parts } from "./parts.ts";
import { rewrite } from "./xml-tree.ts";

const TINTS = new Set(LOOKS.map(({ tint }) => tint));
const COLOURS = new Set(LOOKS.map(({ colour }) => colour));
const COMMENT_MARKS = new Set(["w:commentRangeStart", "w:commentRangeEnd", "w:commentReference"]);

/** Takes out the legend, highlights and questions of an earlier draft. A question stays if somebody replied to it. */
export function removeEarlierMarks(parts: Parts): void {
  const stale = removeComments(parts);
  function isOurs(element: Element): boolean {
    const { name, attributes } = element;
    if (name === "w:p") return isLegendStyle(find(element, "w:pPr/w:pStyle")?.attributes["w:val"]);
    if (name === "w:shd") return TINTS.has(attributes["w:fill"]?.toUpperCase() ?? "");
    if (name === "w:u") return COLOURS.has(attributes["w:color"]?.toUpperCase() ?? "");
    return COMMENT_MARKS.has(name) && stale.has(attributes["w:id"]);
  }
  rewrite(parts.document, (element) => (isOurs(element) ? [] : [element]));
}

/** Word makes a style's id anew from its name, in letters of any case. */
export function isLegendStyle(id: string | undefined): boolean {
  return id?.toLowerCase() === LEGEND_STYLE_ID.toLowerCase();
}

/** Gives their ids. */
function removeComments(parts: Parts): Set<string | undefined> {
  const comments = parts.find("comments");
  const ours = childrenOf(comments).filter(({ attributes }) => attributes["w:author"] === AUTHOR);
  if (!comments || ours.length === 0) return new Set();
  // A reply names the last paragraph of its comment.
  const answered = new Set(
    childrenOf(parts.find("commentsExtended")).flatMap(({ attributes }) => attributes["w15:paraIdParent"] ?? []),
  );
  const stale = new Set<Element | string>(
    ours.filter(
      (comment) => !findAll(comment, "w:p").some(({ attributes }) => answered.has(attributes["w14:paraId"] ?? "")),
    ),
  );
  comments.children = comments.children.filter((comment) => !stale.has(comment));
  return new Set(ours.filter((comment) => stale.has(comment)).map(({ attributes }) => attributes["w:id"]));
}
