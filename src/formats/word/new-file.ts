import type { Document, Span } from "../../document/document.ts";
import { countBelow } from "../../document/offsets.ts";
import { titleOf } from "../../present/wording.ts";
import { RELATIONSHIPS } from "../sheets/xlsx-sheet.ts";
import { CONTENT_TYPES, contentTypeOf, packed, RELATIONSHIPS_NAMESPACE, TYPES_NAMESPACE } from "./archive.ts";
import { highlightsOf } from "./highlights.ts";
import { legendOf } from "./legend.ts";
import { Marks, type Stretch, within } from "./marks.ts";
import {
  comment,
  commentEnds,
  commentStarts,
  LEGEND_STYLE,
  LEGEND_STYLE_ID,
  paragraph,
  propertiesOf,
  run,
  WORD_NAMESPACE,
} from "./markup.ts";

const STYLES =
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="24"/></w:rPr>' +
  '</w:rPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>' +
  '<w:qFormat/><w:pPr><w:spacing w:after="180" w:line="320" w:lineRule="auto"/></w:pPr></w:style>' +
  '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/>' +
  '<w:next w:val="Normal"/><w:qFormat/><w:pPr><w:keepNext/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/></w:rPr></w:style>';

/** Without it, Word opens the file in its compatibility mode. */
const SETTINGS =
  '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>';

/** The document's text with its highlights and comments, as a DOCX file that is made from nothing. */
export function newFile(document: Document): Uint8Array {
  const { text, headings = [] } = document;
  const paragraphs = paragraphsOf(document);
  const highlights = highlightsOf(document);
  const feedback = paragraphs.length > 0 ? (document.feedback ?? []) : [];
  const anchors = feedback.map((span, id) => ({ ...within(paragraphs, span), id }));
  const marks = new Marks(highlights, anchors);
  const headingEnds = new Map(headings.map(({ start, end }) => [start, end]));

  const markupOf = ({ start, end, look, opens, closes }: Stretch): string => {
    const words = text.slice(start, end).replace(/[\r\n]\s*/g, " ");
    return commentStarts(opens) + run(words, look && propertiesOf(look)) + commentEnds(closes);
  };
  const body = paragraphs.map((span) =>
    paragraph(
      marks.stretchesOf(span).map(markupOf).join(""),
      headingEnds.get(span.start) === span.end ? "Heading1" : undefined,
    ),
  );
  // A text file has its writer's name only in its own, which a printed page would lose.
  const name = paragraph(run(titleOf(document), "<w:b/>"), LEGEND_STYLE_ID);
  return packageOf({
    document: `<w:body>${name}${legendOf(document, highlights, false)}${body.join("")}</w:body>`,
    styles: STYLES + LEGEND_STYLE,
    settings: SETTINGS,
    comments: feedback.map((one, id) => comment(id, one)).join(""),
  });
}

/** The lines that are not blank. Those of a hard-wrapped paragraph are one. */
function paragraphsOf({ text, paragraphs, sentences }: Document): Span[] {
  const unbroken = paragraphs ?? sentences;
  const starts = unbroken.map(({ start }) => start);
  const spans: Span[] = [];
  for (const { 0: line, index: start } of text.matchAll(/\S(?:.*\S)?/g)) {
    const [last, end] = [spans.at(-1), start + line.length];
    if (last && unbroken[countBelow(starts, last.end) - 1]?.end > start) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}

/** Each part is named after its root element. */
function packageOf(parts: Record<"document" | "styles" | "settings" | "comments", string>): Uint8Array {
  const names = Object.keys(parts);
  const relationships = (targets: string[][]): string => {
    const all = targets.map(
      ([type, to], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONSHIPS}/${type}" Target="${to}"/>`,
    );
    return `<Relationships xmlns="${RELATIONSHIPS_NAMESPACE}">${all.join("")}</Relationships>`;
  };
  const types = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    ...names.map((name) => {
      const type = contentTypeOf(name === "document" ? "document.main" : name);
      return `<Override PartName="/word/${name}.xml" ContentType="${type}"/>`;
    }),
  ];
  const inner = names.filter((name) => name !== "document").map((name) => [name, `${name}.xml`]);
  return packed([
    [CONTENT_TYPES, `<Types xmlns="${TYPES_NAMESPACE}">${types.join("")}</Types>`],
    ["_rels/.rels", relationships([["officeDocument", "word/document.xml"]])],
    ["word/_rels/document.xml.rels", relationships(inner)],
    ...Object.entries(parts).map(([name, content]): [string, string] => [
      `word/${name}.xml`,
      `<w:${name} xmlns:w="${WORD_NAMESPACE}">${content}</w:${name}>`,
    ]),
  ]);
}
