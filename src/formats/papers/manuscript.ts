import type { Flag, Span } from "../../document/document.ts";
import { ArgmineError, badInput } from "../../errors.ts";
import { genreOfText } from "../../genre/classifier.ts";
import { stemOf } from "../../io/ids.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { findSourceList } from "../../text/hand-in.ts";
import { endsInStop } from "../../text/lines.ts";
import { type RawRecord, recordDocument } from "../records/record.ts";
import { textDocument } from "../text/plain-text.ts";
import { type Block, isCaption, isFootnote, isProse } from "./blocks.ts";
import { findAbstract } from "./find-abstract.ts";
import { isImprint, keywordsAt, printedFields, titleOf } from "./front-matter.ts";
import { paperDocument } from "./paper.ts";
import { isPublished, isSubmitted, namesCourse, researchSections } from "./paper-or-essay.ts";
import { sectionName } from "./section-names.ts";

/** A DOCX, ODT, RTF, PDF or Markdown file, which does not say whether it is a paper or an essay. */
export interface Manuscript {
  blocks: Block[];
  /** From the file's properties. They are trusted over what is read off the page. */
  fields?: RawRecord;
  /** An abstract that the file marks as such, outside its blocks. */
  abstract?: Block[];
  /** The running heads and small print of the first page. */
  margins?: string[];
  /** The reader left a table out of the blocks. */
  lostTable?: boolean;
  /** It left out a list of sources. */
  lostSources?: boolean;
}

/** In characters: two or three sentences. */
const LEAST_BODY = 300;

export function manuscriptDocument(manuscript: Manuscript, path: string, options: ReaderOptions): Outcome {
  const blocks = manuscript.blocks.filter(({ text }) => text !== "" && !isCaption(text)).map(withNamedHeading);
  const asEssay = (): Outcome => essayDocument({ ...manuscript, blocks }, path);
  if (options.genre === "essay") return asEssay();

  const textStart = blocks.findIndex((block) => isNamed(block) || isRunningText(block));
  const front = textStart < 0 ? blocks : blocks.slice(0, textStart);
  const margins = manuscript.margins ?? [];
  const sections = researchSections(blocks);
  const isCertain = sections === "both" || isPublished(manuscript.fields ?? {}, front, margins);
  if (!isCertain && options.genre !== "research" && namesCourse(front)) return asCoursework(asEssay());
  const isPaper = isCertain || isSubmitted(front, margins);

  const found = findAbstract(blocks, isPaper || sections === "one");
  const abstract = manuscript.abstract ?? found?.blocks;
  if (!isPaper && !abstract && !sections) return asEssay();
  // Essays too may have an abstract, as APA style asks, or a heading such as "Findings". Then the wording decides.
  if (!isPaper && options.genre !== "research" && !readsAsResearch(blocks.slice(found?.end))) return asEssay();

  const bodyStart = found?.end ?? front.length;
  // What identifies a paper may also follow its abstract.
  const imprint = blocks.slice(bodyStart, bodyStart + 4).filter(({ text }) => isImprint(text));
  const printed = printedFields([...blocks.slice(0, found?.start ?? front.length), ...imprint], margins);
  const stated = Object.entries(manuscript.fields ?? {}).filter(([, value]) => value?.length);
  const fields = { ...printed, ...Object.fromEntries(stated) };
  const body = blocks.slice(bodyStart).filter(({ text }) => keywordsAt(text) !== 0 && !isImprint(text));
  const outcome = paperDocument({ fields, abstract: abstract ?? [], body }, path, 1, options);
  return outcome instanceof ArgmineError ? outcome : { ...outcome, id: stemOf(path), genre: "research" };
}

/** A line that says only "Methods" is a heading, however it is styled. */
function withNamedHeading(block: Block): Block {
  return block.kind !== "heading" && sectionName(block.text) ? { ...block, kind: "heading" } : block;
}

function isNamed({ text }: Block): boolean {
  return !/^(?:|statement|keywords)$/.test(sectionName(text) ?? "");
}

function isRunningText(block: Block): boolean {
  return block.kind === "paragraph" && isProse(block) && !isImprint(block.text);
}

/** What is handed in for a course is no research, however scholarly its wording. */
function asCoursework(outcome: Outcome): Outcome {
  if (outcome instanceof ArgmineError) return outcome;
  return { ...outcome, genre: genreOfText(outcome.text) === "other" ? "other" : "essay" };
}

/** An abstract with next to nothing after it, as a conference asks for, is research too. */
function readsAsResearch(body: readonly Block[]): boolean {
  const prose = body.slice(0, sourcesAt(body)).filter(isRunningText);
  const text = prose.map(({ text }) => text).join("\n\n");
  return text.length < LEAST_BODY || genreOfText(text) === "research";
}

/** Where the list of sources starts, or the end. An earlier line with the same words is in a table of contents. */
function sourcesAt(blocks: readonly Block[]): number {
  const named = blocks.findLastIndex(({ text }, i) => i > 0 && sectionName(text) === "references");
  const start = named < 0 ? findSourceList(blocks.map(({ text }) => text)) : named;
  return start < 0 ? blocks.length : start;
}

/** All of an essay, but for its footnotes, its tables and its list of sources. */
function essayDocument(
  { blocks: all, fields = {}, abstract, lostTable, lostSources }: Manuscript,
  path: string,
): Outcome {
  const end = sourcesAt(all);
  const blocks = [...(abstract ?? []), ...all.slice(0, end)].filter(
    (block) => block.kind !== "aside" || (endsInStop(block.text) && !isFootnote(block.text)),
  );
  if (blocks.length === 0) throw badInput(path, "the file holds no text", "Check that it was saved with its text.");

  const headings: Span[] = [];
  let start = 0;
  for (const { kind, text } of blocks) {
    if (kind === "title" || kind === "heading") headings.push({ start, end: start + text.length });
    start += text.length + 2;
  }
  const record = recordDocument({ ...fields, title: fields.title || titleOf(blocks)?.text }, path, 1);
  if (record instanceof ArgmineError) return record;
  const document = textDocument(path, blocks.map(({ text }) => text).join("\n\n"));
  const flags: Flag[] = [];
  if (lostTable) flags.push("table-left-out");
  if (lostSources || end < all.length) flags.push("sources-left-out");
  return {
    ...document,
    meta: record.meta,
    ...(flags.length > 0 && { flags }),
    ...(headings.length > 0 && { headings }),
  };
}
