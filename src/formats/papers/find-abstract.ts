import { isLabel, leadingLabel } from "../../text/labels.ts";
import { OPENING_WORDS } from "../../text/words.ts";
import { type Block, isProse, wordCount } from "./blocks.ts";
import { isImprint, keywordsAt } from "./front-matter.ts";
import { SECTION_NUMBER, sectionName } from "./section-names.ts";

/** A cover sheet or a box of key points may stand above an abstract, but no more prose than this. */
const MOST_WORDS_ABOVE = 500;
/** With no heading to end it, an abstract takes no further unlabelled paragraph past this length. */
const USUAL_WORDS = 350;
const MOST_WORDS = 1200;
const SUMMARY_LABEL = /^(?:Summary|SUMMARY) ?[:.—] ?(?=\p{Lu})/u;

/** An abstract, which takes up the blocks from `start` to just before `end`. */
export interface FoundAbstract {
  blocks: Block[];
  start: number;
  end: number;
}

/**
 * The abstract near the top of a text. Unless the text is known to be a paper, only the plain label "Abstract" counts:
 * essays have summaries too, and opening paragraphs.
 */
export function findAbstract(blocks: readonly Block[], isPaper: boolean): FoundAbstract | undefined {
  let words = 0;
  const reach = blocks.findIndex((block) => {
    if (block.kind === "paragraph" && isProse(block) && !isImprint(block.text)) words += wordCount(block.text);
    return words > (isPaper ? MOST_WORDS_ABOVE : 60);
  });
  const top = reach < 0 ? blocks : blocks.slice(0, reach + 1);
  const marked = top.findIndex(({ text }) => sectionName(text) === "abstract" || runInLabel(text, isPaper));
  if (marked >= 0) return readFrom(blocks, marked);
  if (!isPaper) return undefined;

  const bodyStart = top.findIndex(opensBody);
  const front = bodyStart < 0 ? top : top.slice(0, bodyStart);
  const summary = front.findIndex(({ text }) => sectionName(text) === "summary" || SUMMARY_LABEL.test(text));
  if (summary >= 0) return readFrom(blocks, summary);
  const structured = front.findIndex((block) => isProse(block) && labelOf(block) !== undefined);
  if (structured >= 0) return readFrom(blocks, structured);
  return unlabelled(front, bodyStart >= 0 && sectionName(top[bodyStart].text) === "introduction");
}

/** The "Abstract—" that starts a paragraph. "Abstract art" and "Abstract Expressionism" start sentences. */
function runInLabel(text: string, isPaper: boolean): string | undefined {
  const marked = /^(?:Abstract|ABSTRACT)(?: ?[:.—|]| [-–] |[-–](?=\p{Lu})) ?(?=\S)/u.exec(text)?.[0];
  const next = /^(?:Abstract|ABSTRACT) (\p{Lu}\p{L}*)/u.exec(text)?.[1];
  if (marked || !next) return marked;
  const opens = OPENING_WORDS.has(next.toLowerCase()) || leadingLabel(text.slice(9)) !== undefined;
  return text.includes(". ") && (isPaper || opens) ? text.slice(0, 9) : undefined;
}

function opensBody({ kind, text }: Block): boolean {
  return kind === "heading" && /introduction|methods|results|discussion/.test(sectionName(text) ?? "");
}

/** The label of a structured abstract that a block is or starts with, by the name of its part: "introduction". */
function labelOf({ kind, text }: Block): string | undefined {
  const label = SECTION_NUMBER.test(text) ? undefined : leadingLabel(text);
  if (
    !label ||
    (kind === "heading" && !isLabel(text)) ||
    (label.kind !== "section" && !/regist/i.test(text.slice(0, 30)))
  )
    return undefined;
  const words = text.slice(0, label.end);
  return sectionName(words) ?? words.toLowerCase();
}

/** The prose above the introduction or, without that heading, a first paragraph that is set in a type of its own. */
function unlabelled(front: readonly Block[], aboveIntroduction: boolean): FoundAbstract | undefined {
  const prose = front.filter(
    (block) => isProse(block) && wordCount(block.text) >= 30 && !isImprint(block.text) && keywordsAt(block.text) !== 0,
  );
  const found = aboveIntroduction
    ? prose.toSorted((a, b) => b.text.length - a.text.length).at(0)
    : prose.slice(0, 1).find(({ setApart }) => setApart);
  if (!found) return undefined;
  const isPart = (block?: Block): boolean =>
    aboveIntroduction && block !== undefined && prose.includes(block) && block.size === found.size;
  let start = front.indexOf(found);
  let end = start + 1;
  while (isPart(front[start - 1])) start--;
  while (isPart(front[end])) end++;
  return { blocks: front.slice(start, end).map(withoutKeywords), start, end };
}

/** Reads on from an abstract's label until the keywords, another type or a heading of the paper itself. */
function readFrom(all: readonly Block[], start: number): FoundAbstract | undefined {
  const opening = all[start];
  const runIn = runInLabel(opening.text, true) ?? SUMMARY_LABEL.exec(opening.text)?.[0] ?? "";
  const isHeaded = /abstract|summary/.test(sectionName(opening.text) ?? "");
  const blocks = isHeaded ? [] : [withoutKeywords({ ...opening, text: opening.text.slice(runIn.length) })];
  const nextHeading = all.findIndex(({ kind }, i) => i > start && kind === "heading");
  const endsSoon = nextHeading >= 0 && wordsIn(all.slice(start, nextHeading)) < 2 * USUAL_WORDS;

  let end = start + 1;
  for (; end < all.length && wordsIn(blocks) < MOST_WORDS; end++) {
    const block = all[end];
    const first = blocks.find(({ kind }) => kind === "paragraph");
    if (first && (keywordsAt(all[end - 1].text) >= 0 || keywordsAt(block.text) === 0)) break;
    if (isImprint(block.text) || keywordsAt(block.text) === 0) continue;
    if (block.kind === "heading") {
      if (!isSubheading(block, opening, blocks)) break;
      blocks.push(block);
      continue;
    }
    const inOtherSize = first && Math.abs((block.size ?? 0) - (first.size ?? 0)) > 0.3;
    if (block.kind === "aside" && (inOtherSize || !isProse(block))) continue;
    const mayBeBody = first && (block.setApart !== first.setApart || wordsIn([...blocks, block]) > USUAL_WORDS);
    if (inOtherSize || (mayBeBody && !endsSoon && !labelOf(block) && all[end - 1].kind !== "heading")) break;
    blocks.push(withoutKeywords(block));
  }
  return blocks.some(({ kind }) => kind === "paragraph") ? { blocks, start, end } : undefined;
}

/** Whether a heading is the abstract's. The paper's own repeat a label, or go back to the introduction. */
function isSubheading(heading: Block, opening: Block, soFar: readonly Block[]): boolean {
  if (soFar.length > 0 && soFar[0].kind !== "heading") return false;
  const labels = soFar.filter(({ kind }) => kind === "heading").map(labelOf);
  const label = labelOf(heading);
  if (label && (labels.includes(label) || (label === "introduction" && labels.length > 1))) return false;
  if (opening.level && heading.level && heading.level > opening.level) return true;
  // Journals coin labels that no list has, such as "What is known". They are set as the first label is.
  const isAlike = heading.size !== undefined && heading.size === soFar.at(0)?.size && heading.size !== opening.size;
  return label !== undefined || (isAlike && !SECTION_NUMBER.test(heading.text) && !labels.includes("conclusion"));
}

function wordsIn(blocks: readonly Block[]): number {
  return blocks.reduce((sum, { text }) => sum + wordCount(text), 0);
}

function withoutKeywords(block: Block): Block {
  const at = keywordsAt(block.text);
  return { ...block, kind: "paragraph", text: at > 0 ? block.text.slice(0, at).trimEnd() : block.text };
}
