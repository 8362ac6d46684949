// A copy of the DOCX file that a document was read from, with its highlights and comments. This folder needs Node.
import { Readable } from "node:stream";
import type { Document, Span } from "../../../document/document.ts";
import { ArgmineError, type Fault } from "../../../errors.ts";
import { readBytes } from "../../../io/files.ts";
import { look } from "../../../io/find-files.ts";
import { openInputFile } from "../../../io/input-file.ts";
import { Notices } from "../../../io/notices.ts";
import type { WriterOptions } from "../../../io/writer.ts";
import { readDocx } from "../../papers/docx.ts";
import { preparedDocx } from "../../papers/docx-parts.ts";
import type { Style } from "../../papers/styles.ts";
import { childrenOf, type Element, find } from "../../xml/elements.ts";
import { highlightsOf } from "../highlights.ts";
import { legendOf } from "../legend.ts";
import { Marks, within } from "../marks.ts";
import { comment, LEGEND_STYLE } from "../markup.ts";
import { alignment } from "./alignment.ts";
import { isLegendStyle, removeEarlierMarks } from "./earlier-marks.ts";
import { Parts } from "./parts.ts";
import { markRuns } from "./runs.ts";
import { type Scope, type ShownText, shownText } from "./shown-text.ts";
import { parsed } from "./xml-tree.ts";

const SAVE_AGAIN = "To keep its own, save it again as .docx and mine that.";
const OBSTACLES = {
  gone: { problem: "the original is not there", fix: "To keep its own, convert in the folder where it was mined." },
  notKept: { problem: "the workspace does not hold the original", fix: "To keep its own, add the file again." },
  changed: { problem: "its text has changed since it was read", fix: "To keep its own, mine it again." },
  damaged: { problem: "the original cannot be read as a DOCX file", fix: SAVE_AGAIN },
  macros: { problem: "the original may hold macros", fix: SAVE_AGAIN },
  unplaced: {
    problem: "its text stands where no comment can be made, such as in text boxes",
    fix: "To keep its own, move the text onto the page and mine it again.",
  },
};

/** The narrowest comes first, since a table that was left out may repeat the essay's words, as a plan does. */
const SCOPES: Scope[] = [false, true].flatMap((withTables) =>
  [false, true].map((withPreformatted) => ({ withTables, withPreformatted })),
);

/** The marked copy, or why there can be none. */
export async function markedOriginal(
  document: Document,
  source: string,
  { originalOf }: WriterOptions,
): Promise<Uint8Array | Fault> {
  const path = originalOf?.(document) ?? source;
  if (!(await look(path))?.isFile()) return originalOf ? OBSTACLES.notKept : OBSTACLES.gone;
  try {
    const bytes = await readBytes(path);
    if (!(await hasText(bytes, path, document))) return OBSTACLES.changed;
    const { styles } = await preparedDocx(path, bytes);
    const parts = new Parts(path, bytes);
    if (parts.hasMacros) return OBSTACLES.macros;
    return mark(parts, styles, document) ? parts.packed() : OBSTACLES.unplaced;
  } catch {
    // The reader forgives some damage, and never unpacks a picture.
    return OBSTACLES.damaged;
  }
}

/** A document's genre may have been changed since it was read, so both ways of reading are tried. */
async function hasText(bytes: Uint8Array, path: string, { text, sections }: Document): Promise<boolean> {
  for (const genre of ["essay", "research"] as const) {
    const file = await openInputFile(path, Readable.from([bytes]));
    const wholeText = sections !== undefined;
    for await (const read of readDocx(file, { annotations: "none", genre, wholeText, notices: new Notices() }))
      if (!(read instanceof ArgmineError) && read.text === text) return true;
  }
  return false;
}

/** False if most of the text cannot be marked. */
function mark(parts: Parts, styles: Map<string, Style>, document: Document): boolean {
  removeEarlierMarks(parts);
  const body = find(parts.document, "w:body");
  const located = body && locate(document.text, body, styles);
  if (!body || !located) return false;
  const { text, places, moved } = located;
  const markable = [...places.values()];
  if (2 * lengthOf(markable) < Math.min(text.length, document.text.length)) return false;

  const { feedback = [] } = document;
  const comments = feedback.length > 0 ? parts.findOrAdd("comments") : undefined;
  const firstId = 1 + Math.max(highestId(parts.document), comments ? highestId(comments) : 0);
  const anchors = feedback.map((question, index) => {
    const quote = moved(question);
    const anchor = { ...within(markable, quote), id: firstId + index };
    const isBeside = anchor.end <= quote.start || anchor.start >= quote.end;
    comments?.children.push(...parsed(comment(anchor.id, question, isBeside)));
    return anchor;
  });
  const highlights = highlightsOf(document).map((highlight) => ({ ...highlight, ...moved(highlight) }));
  markRuns(body, places, new Marks(highlights, anchors));
  body.children.unshift(...parsed(legendOf(document, highlights, true)));

  const styleSheet = parts.findOrAdd("styles");
  const others = childrenOf(styleSheet).filter(({ attributes }) => !isLegendStyle(attributes["w:styleId"]));
  styleSheet.children = [...others, ...parsed(LEGEND_STYLE)];
  return true;
}

function locate(
  text: string,
  body: Element,
  styles: Map<string, Style>,
): (ShownText & { moved: (span: Span) => Span }) | undefined {
  for (const scope of SCOPES) {
    const shown = shownText(body, styles, scope);
    const moved = alignment(text, shown.text);
    if (moved) return { ...shown, moved };
  }
  return undefined;
}

function lengthOf(spans: readonly Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0);
}

/** Comments, bookmarks and tracked changes are numbered together. */
function highestId(element: Element): number {
  return childrenOf(element).reduce(
    (most, child) => Math.max(most, highestId(child)),
    Number(element.attributes["w:id"]) || 0,
  );
}
