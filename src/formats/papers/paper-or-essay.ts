// A DOCX, ODT, RTF, PDF or Markdown file does not say whether it is a paper, which gives its abstract, or an essay.

import type { RawRecord } from "../records/record.ts";
import { type Block, isProse } from "./blocks.ts";
import { isImprint, printedFields } from "./front-matter.ts";
import { type SectionName, sectionName } from "./section-names.ts";

/** A course or its teacher, as a student's title page names them: "ENG 101: Writing", "Instructor: Dr. Oak". */
const COURSE =
  /^(?:(?!ISSN|ISBN|PMID|ISO|LNCS|VOL|COVID)[A-Z]{3,4} ?(?!(?:19|20)\d\d)\d{3,4}[A-Z]?\b(?![.,/]\d)|(?:English|Writing|Composition|History|Psychology) (?:\d{1,3}|I{1,3})\b|Period \d|(?:Instructor|Teacher|Tutor|Course|Class|Module|Assignment|Due date|Student (?:ID|name|number)) ?:)/;

export function namesCourse(front: readonly Block[]): boolean {
  return front.some((block) => !isProse(block) && COURSE.test(block.text));
}

/** A DOI, a PMID or a journal of its own. */
export function isPublished(fields: RawRecord, front: readonly Block[], margins: readonly string[]): boolean {
  return Boolean(fields.doi || fields.pmid || fields.journal || printedFields(front, margins).doi);
}

/** The date on which it was received, or an address for correspondence. */
export function isSubmitted(front: readonly Block[], margins: readonly string[]): boolean {
  const lines = [...margins, ...front.map(({ text }) => text)];
  return lines.some((text) => /^\W{0,3}(?:Received|Correspond)/.test(text) && isImprint(text));
}

/** Essays have introductions, discussions and conclusions too. Research has methods and results, or one of the two. */
export function researchSections(blocks: readonly Block[]): "both" | "one" | undefined {
  const names = new Set(blocks.map(({ text }) => sectionName(text)));
  if (names.has("methods") && names.has("results")) return "both";
  const usual: SectionName[] = ["introduction", "discussion", "conclusion", "references"];
  const count = usual.filter((name) => names.has(name)).length;
  return (names.has("methods") && count > 1) || (names.has("results") && count > 2) ? "one" : undefined;
}
