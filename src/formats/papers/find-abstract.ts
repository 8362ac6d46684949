import { isLabel, leadingLabel } from "../../text/labels.ts";
import { endsInStop } from "../../text/lines.ts";
import { OPENING_WORDS } from "../../text/words.ts";
import { type Block, isProse, wordCount } from "./blocks.ts";
import { isImprint, keywordsAt } from "./front-matter.ts";
import { SECTION_NUMBER, sectionName } from "./section-names.ts";

/** A cover sheet or a box of key points may stand above an abstract, but no more prose than this. */
const MOST_WORDS_ABOVE = 500;
/** With no heading to end it, an abstract takes no further unlabelled paragraph past this length. */
const USUAL_WORDS = 350;
const MOST_WORDS = 1200;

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
  const summary = front.findIndex(
    ({ text }) => sectionName(text) === "summary" || /^Summary ?[:—] ?\p{Lu}/u.test(text),
  );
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

/** A paragraph that stands alone above the introduction, or is the first and is set in a type of its own. */
function unlabelled(front: readonly Block[], aboveIntroduction: boolean): FoundAbstract | undefined {
  const prose = front.filter(
    (block) => isProse(block) && wordCount(block.text) >= 30 && !isImprint(block.text) && keywordsAt(block.text) !== 0,
  );
  const found = aboveIntroduction
    ? prose.toSorted((a, b) => b.text.length - a.text.length).at(0)
    : prose.slice(0, 1).find(({ setApart }) => setApart);
  if (!found) return undefined;
  const start = front.indexOf(found);
  return { blocks: [withoutKeywords(found)], start, end: start + 1 };
}

/** Reads on from an abstract's label until the keywords, another type or a heading of the paper itself. */
function readFrom(all: readonly Block[], start: number): FoundAbstract | undefined {
  const { text: opening, level } = all[start];
  const isHeaded = /abstract|summary/.test(sectionName(opening) ?? "");
  const nextHeading = all.findIndex(({ kind }, i) => i > start && kind === "heading");
  const endsSoon = nextHeading >= 0 && wordsIn(all.slice(start, nextHeading)) < 2 * USUAL_WORDS;
  const blocks: Block[] = [];
  const labels = new Set<string>();
  let end = isHeaded ? start + 1 : start;
  for (; end < all.length && wordsIn(blocks) < MOST_WORDS; end++) {
    const runIn = end === start ? (runInLabel(opening, true) ?? /^Summary ?[:—] ?/.exec(opening)?.[0]) : undefined;
    const block = { ...all[end], text: all[end].text.slice(runIn?.length) };
    const first = blocks.find(({ kind }) => kind === "paragraph");
    const label = labelOf(block);
    if (block.kind === "heading") {
      const isBelow = level !== undefined && (block.level ?? 0) > level;
      const goesOn = blocks.length === 0 || (blocks[0].kind === "heading" && !isFinished(labels, label));
      if (!(goesOn && label) && !(isBelow && blocks[0]?.kind !== "paragraph" && !labels.has(label ?? ""))) break;
    } else if (keywordsAt(block.text) === 0 || isImprint(block.text)) {
      if (first && endsInStop(blocks[blocks.length - 1].text)) break;
      continue;
    } else if (first && Math.abs((block.size ?? 0) - (first.size ?? 0)) > 0.3) {
      if (block.kind === "aside") continue;
      break;
    } else if (
      first &&
      !label &&
      !endsSoon &&
      (block.setApart !== first.setApart || wordsIn([...blocks, block]) > USUAL_WORDS)
    ) {
      break;
    }
    if (label) labels.add(label);
    blocks.push(block.kind === "heading" ? block : withoutKeywords(block));
    if (block.kind !== "heading" && keywordsAt(block.text) > 0) return { blocks, start, end: end + 1 };
  }
  return blocks.some(({ kind }) => kind === "paragraph") ? { blocks, start, end } : undefined;
}

/** Whether a heading is the paper's own: it repeats a label, or goes back to the start. */
function isFinished(labels: ReadonlySet<string>, label = ""): boolean {
  return labels.has(label) || (label === "introduction" && labels.size > 1);
}

function wordsIn(blocks: readonly Block[]): number {
  return blocks.reduce((sum, { text }) => sum + wordCount(text), 0);
}

function withoutKeywords(block: Block): Block {
  const at = keywordsAt(block.text);
  return { ...block, kind: "paragraph", text: at > 0 ? block.text.slice(0, at).trimEnd() : block.text };
}
