// What argmine adds to a Word file, in WordprocessingML (ECMA-376, part 1, section 17).
import type { Feedback } from "../../document/document.ts";
import type { ElementLook } from "../../present/elements.ts";
import { topicOf } from "../../present/essay-wording.ts";
import { markup, SCHEMAS } from "../sheets/xlsx-sheet.ts";

export const WORD_NAMESPACE = `${SCHEMAS}/wordprocessingml/2006/main`;
export const AUTHOR = "argmine";

/** The readers skip paragraphs of this style, so a writer may revise the file and hand it in again. */
export const LEGEND_STYLE_ID = "ArgmineLegend";
export const LEGEND_STYLE =
  `<w:style w:type="paragraph" w:customStyle="1" w:styleId="${LEGEND_STYLE_ID}"><w:name w:val="Argmine Legend"/>` +
  '<w:next w:val="Normal"/><w:pPr><w:pBdr><w:bottom w:val="single" w:sz="4" w:space="6" w:color="999999"/></w:pBdr>' +
  '<w:spacing w:before="0" w:after="240" w:line="300" w:lineRule="auto"/><w:ind w:left="0" w:firstLine="0"/>' +
  '<w:contextualSpacing/><w:jc w:val="left"/></w:pPr>' +
  '<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:color w:val="333333"/><w:sz w:val="17"/></w:rPr></w:style>';

const UNDERLINES = { solid: "single", double: "double", dotted: "dotted", dashed: "dash", wavy: "wavyHeavy" };

/** What XML cannot hold becomes a space. */
export function escaped(text: string): string {
  return markup(text.toWellFormed().replace(/[^\t\n -\uFFFD]/g, " "));
}

export function run(text: string, properties = ""): string {
  const content = escaped(text).replaceAll("\t", '</w:t><w:tab/><w:t xml:space="preserve">');
  return `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${content}</w:t></w:r>`;
}

export function paragraph(runs: string, style?: string): string {
  return `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ""}${runs}</w:p>`;
}

/** A run's properties. Word's own highlighter has only a few harsh colours, so the tint is shading. */
export function propertiesOf({ colour, tint, underline }: ElementLook): string {
  const line = underline === "none" ? "" : `<w:u w:val="${UNDERLINES[underline]}" w:color="${colour}"/>`;
  return `${line}<w:shd w:val="clear" w:color="auto" w:fill="${tint}"/>`;
}

/** A line with a sample of each look, and a line of notes. */
export function legend(looks: readonly ElementLook[], notes: readonly string[]): string {
  const unbroken = (text: string): string => text.replaceAll(" ", "\u00A0");
  const key = looks.map(
    (look) => run(unbroken(look.name), `<w:b/>${propertiesOf(look)}`) + run(unbroken(`: ${look.meaning}`)),
  );
  const lines = [key.join(run("    ")), run(notes.join(" "))];
  return lines.flatMap((line) => (line ? paragraph(line, LEGEND_STYLE_ID) : [])).join("");
}

/** It has no date, so that the same results give the same file. */
export function comment(id: number, feedback: Feedback, isQuoted = false): string {
  const heading = paragraph(`<w:r><w:annotationRef/></w:r>${run(topicOf(feedback), "<w:b/>")}`);
  const lines = [...(isQuoted ? [`“${feedback.quote}”`] : []), feedback.question].map((line) => paragraph(run(line)));
  return `<w:comment w:id="${id}" w:author="${AUTHOR}" w:initials="${AUTHOR}">${heading}${lines.join("")}</w:comment>`;
}

export function commentStarts(ids: readonly number[]): string {
  return ids.map((id) => `<w:commentRangeStart w:id="${id}"/>`).join("");
}

export function commentEnds(ids: readonly number[]): string {
  return ids.map((id) => `<w:commentRangeEnd w:id="${id}"/><w:r><w:commentReference w:id="${id}"/></w:r>`).join("");
}
