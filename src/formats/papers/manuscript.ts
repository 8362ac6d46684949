import type { Span } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { stemOf } from "../../io/ids.ts";
import { endsInStop } from "../../text/lines.ts";
import { badInput, type Outcome, type Reading } from "../reader.ts";
import { type RawRecord, recordDocument } from "../records/record.ts";
import { textDocument } from "../text/plain-text.ts";
import { type Block, isCaption, isFootnote, isProse } from "./blocks.ts";
import { findAbstract } from "./find-abstract.ts";
import { isImprint, keywordsAt, printedFields, titleOf } from "./front-matter.ts";
import { paperDocument } from "./paper.ts";
import { sectionName } from "./section-names.ts";

/** A DOCX, PDF or Markdown file, which does not say whether it is a paper or an essay. */
export interface Manuscript {
  blocks: Block[];
  /** From the file's properties. They are trusted over what is read off the page. */
  fields?: RawRecord;
  /** An abstract that the file marks as such, outside its blocks. */
  abstract?: Block[];
  /** The running heads and small print of the first page. */
  margins?: string[];
}

export function manuscriptDocument(manuscript: Manuscript, path: string, reading: Reading): Outcome {
  const blocks = manuscript.blocks.filter(({ text }) => text !== "" && !isCaption(text)).map(withNamedHeading);
  if (reading.genre === "essay") return essayDocument(blocks, manuscript.fields ?? {}, path);

  const textStart = blocks.findIndex((block) => isNamed(block) || isRunningText(block));
  const front = textStart < 0 ? blocks : blocks.slice(0, textStart);
  const margins = manuscript.margins ?? [];
  const isPaper = hasPaperSections(blocks) || hasJournalMarks(manuscript, front);

  const found = findAbstract(blocks, isPaper);
  const abstract = manuscript.abstract ?? found?.blocks;
  if (!abstract && !isPaper) return essayDocument(blocks, manuscript.fields ?? {}, path);

  const bodyStart = found?.end ?? front.length;
  // What identifies a paper may also follow its abstract.
  const imprint = blocks.slice(bodyStart, bodyStart + 4).filter(({ text }) => isImprint(text));
  const printed = printedFields([...blocks.slice(0, found?.start ?? front.length), ...imprint], margins);
  const stated = Object.entries(manuscript.fields ?? {}).filter(([, value]) => value?.length);
  const fields = { ...printed, ...Object.fromEntries(stated) };
  const body = blocks.slice(bodyStart).filter(({ text }) => keywordsAt(text) !== 0 && !isImprint(text));
  const outcome = paperDocument({ fields, abstract: abstract ?? [], body }, path, 1, reading);
  return outcome instanceof ArgmineError ? outcome : { ...outcome, id: stemOf(path) };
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

/** Essays have introductions, discussions and conclusions too. Only research has methods or results besides. */
function hasPaperSections(blocks: readonly Block[]): boolean {
  const names = new Set(blocks.map(({ text }) => sectionName(text)));
  const rest = (["introduction", "discussion", "conclusion", "references"] as const).filter((name) => names.has(name));
  if (names.has("methods")) return names.has("results") || rest.length > 1;
  return names.has("results") && rest.length > 2;
}

/** A DOI or a journal of its own, the date on which it was received, or an address for correspondence. */
function hasJournalMarks({ fields = {}, margins = [] }: Manuscript, front: readonly Block[]): boolean {
  if (fields.doi || fields.pmid || fields.journal || printedFields(front, margins).doi) return true;
  const lines = [...margins, ...front.map(({ text }) => text)];
  return lines.some((text) => /^\W{0,3}(?:Received|Correspond)/.test(text) && isImprint(text));
}

/** All of an essay, but for its footnotes and its list of references. */
function essayDocument(all: readonly Block[], fields: RawRecord, path: string): Outcome {
  const references = all.findIndex(({ text }, i) => i > 0 && sectionName(text) === "references");
  const blocks = all
    .slice(0, references < 0 ? undefined : references)
    .filter((block) => block.kind !== "aside" || (endsInStop(block.text) && !isFootnote(block.text)));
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
  return { ...document, id: stemOf(path), meta: record.meta, ...(headings.length > 0 && { headings }) };
}
