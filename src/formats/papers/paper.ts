import { type Document, MAX_TEXT_LENGTH } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { tooLarge } from "../../io/files.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { type RawRecord, recordDocument } from "../records/record.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";
import { abstractText } from "./abstract-text.ts";
import type { Block } from "./blocks.ts";
import { sectionName } from "./section-names.ts";

export interface Paper {
  fields: RawRecord;
  /** Empty where none was found. */
  abstract: Block[];
  body: Block[];
}

/** The `number`th paper of a file: its abstract or, on request or for want of one, all of its text in sections. */
export function paperDocument(paper: Paper, path: string, number: number, { wholeText }: ReaderOptions): Outcome {
  const record = recordDocument({ ...paper.fields, abstract: abstractText(paper.abstract) }, path, number);
  if (record instanceof ArgmineError) return record;
  const { flags, ...document } = record;
  const hasAbstract = document.text !== "";
  if (hasAbstract && !wholeText) return record;

  const abstract = hasAbstract ? [{ title: "Abstract", paragraphs: [document.text] }] : [];
  const whole = joinParts([...abstract, ...partsOf(withoutBackMatter(paper.body))]);
  if (whole.text === "") return record;
  if (whole.text.length > MAX_TEXT_LENGTH) return tooLarge(path, TEXT_LIMIT);
  return {
    ...document,
    ...(flags && { flags: flags.map((flag) => (flag === "no-abstract" ? "whole-text" : flag)) }),
    ...whole,
  };
}

/** Leaves out the references, and statements such as the acknowledgements, with their subsections. */
function withoutBackMatter(blocks: readonly Block[]): Block[] {
  let skipped: Block | undefined;
  return blocks.filter((block, i) => {
    // A statement in a sidebar or a footnote, and a list of keywords, end where the running text goes on.
    if (skipped && block.kind === "paragraph" && blocks[i - 1] !== skipped) {
      const name = sectionName(skipped.text);
      if (name === "keywords" || (name === "statement" && blocks[i - 1].setApart && !block.setApart))
        skipped = undefined;
    }
    if (block.kind === "heading" && (!skipped || ends(skipped, block))) {
      skipped = /references|statement|keywords/.test(sectionName(block.text) ?? "") ? block : undefined;
    }
    return !skipped;
  });
}

/** Where headings have no levels they are guesses, and a line of a reference list may pass for one. */
function ends(section: Block, heading: Block): boolean {
  if (section.level && heading.level) return heading.level <= section.level;
  return sectionName(section.text) !== "references" || /methods|appendix/.test(sectionName(heading.text) ?? "");
}

interface Part {
  title?: string;
  paragraphs: string[];
}

function partsOf(blocks: readonly Block[]): Part[] {
  const parts: Part[] = [{ paragraphs: [] }];
  for (const { kind, text } of blocks) {
    if (kind === "heading" && text !== "") parts.push({ title: text, paragraphs: [] });
    else if (kind === "paragraph") parts[parts.length - 1].paragraphs.push(text);
  }
  // A heading with only subheadings under it stays, but not one at the end.
  return parts.slice(0, parts.findLastIndex(({ paragraphs }) => paragraphs.length > 0) + 1);
}

/** Headings stand between the sections, so none is mined. */
function joinParts(parts: readonly Part[]): Pick<Document, "text" | "sections" | "headings"> {
  let text = "";
  const append = (piece: string): { start: number; end: number } => {
    text += text === "" ? piece : `\n\n${piece}`;
    return { start: text.length - piece.length, end: text.length };
  };
  const sections: Document["sections"] = [];
  const headings: Document["headings"] = [];
  for (const { title, paragraphs } of parts) {
    if (title) headings.push(append(title));
    if (paragraphs.length > 0) sections.push({ ...append(paragraphs.join("\n\n")), ...(title && { title }) });
  }
  return { text, sections, ...(headings.length > 0 && { headings }) };
}
