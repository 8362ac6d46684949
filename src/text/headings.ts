import { isNotice } from "./boilerplate.ts";
import { isHeaderLine } from "./hand-in.ts";
import { isLabel, leadingLabel } from "./labels.ts";
import { endsInStop, isListItem, MARKDOWN_HEADING, RULE } from "./lines.ts";
import { splitSentences } from "./sentences.ts";
import { AUXILIARY, REASONING } from "./words.ts";

const LONGEST_TITLE = 300;
const LONGEST_SUBHEADING = 80;
/** A title may have a name, a course and a date with it. */
const MOST_TITLE_LINES = 12;

/** Says of each paragraph whether all of it is a heading: a title, a Markdown heading or a subheading. */
export function findHeadingLines(paragraphs: string[]): boolean[] {
  // Only a line above punctuated prose stands out by having no stop.
  const lastProse = paragraphs.findLastIndex(isProse);
  let atTop = true;
  return paragraphs.map((text, i) => {
    const below = paragraphs.at(i + 1) ?? "";
    const marked =
      MARKDOWN_HEADING.test(text) || RULE.test(text) || (/^(?:={3,}|-{3,})$/.test(below) && mayBeHeading(text));
    const overProse = i < lastProse && !isListItem(below) && mayBeHeading(text);
    const inHeader = atTop && i < lastProse && isHeaderLine(text) && !isNotice(text);
    const isFirst = atTop && paragraphs.slice(0, i).every(isHeaderLine);
    const heading = marked || inHeader || (overProse && ((atTop && isTitle(text, isFirst)) || isSubheading(text)));
    atTop &&= i + 1 < MOST_TITLE_LINES && (heading || isLabel(text));
    return heading;
  });
}

function isProse(text: string): boolean {
  if (!endsInStop(text) && !/\p{Ll}\. \p{Lu}/u.test(text)) return false;
  const { end } = splitSentences(text.slice(0, LONGEST_TITLE))[0];
  return !isNotice(text.slice(0, end)) && (leadingLabel(text)?.kind ?? "section") === "section";
}

function mayBeHeading(text: string): boolean {
  if (text.length > LONGEST_TITLE) return false;
  if (/^title ?:/i.test(text)) return true;
  if (REASONING.test(text) || /[,;]$/.test(text) || isNotice(text)) return false;
  if (endsInStop(text) && !/\?\W*$/.test(text)) return false;
  // "Tea or coffee? A trial" is one title, but a full stop inside a line makes it prose.
  return splitSentences(text).every(({ start, end }) => !/[.!]\W*$/.test(text.slice(start, end).slice(-4)));
}

/** `isFirst`: nothing stands above it but a name, a date or the like. */
function isTitle(text: string, isFirst: boolean): boolean {
  if (leadingLabel(text)?.form === "marked" || isListItem(text) || text.endsWith(":")) return false;
  // Under the first line, a statement is more likely a sentence that lost its stop.
  return isFirst || /^title ?:/i.test(text) || (text.split(" ").length <= 12 && !AUXILIARY.test(text));
}

/** A short line that is in bold, numbered like "2.1", or has its main words capitalised. */
function isSubheading(text: string): boolean {
  if (text.length > LONGEST_SUBHEADING || endsInStop(text) || leadingLabel(text)?.form === "marked") return false;
  if (/^(?:\*\*[^*]+\*\*:?$|\d+(?:\.\d+)+\.? \p{Lu})/u.test(text)) return true;
  const capitalised = /^\p{Lu}[\p{L}\d '’&/-]+:?$/u.test(text) && !/ \p{Ll}{5}| \p{Ll}+:?$/u.test(text);
  return capitalised && !AUXILIARY.test(text.toLowerCase());
}
