import { isLabel, startsWithLabel } from "./labels.ts";
import { endsInStop, isListItem } from "./paragraphs.ts";
import { splitSentences } from "./sentences.ts";

const LONGEST_TITLE = 250;
const LONGEST_SUBHEADING = 80;
/** A title may have a name, a course and a date with it. */
const MOST_TITLE_LINES = 6;

const MARKED = /^(?:#{1,6} |[-=_*]{3,}$)/;
const REASONING = /\b(?:because|therefore|thus|hence|consequently|I (?:think|believe))\b|, (?:so|since) /i;

/** Says of each paragraph whether all of it is a heading: a title, a Markdown heading or a subheading. */
export function findHeadingLines(paragraphs: string[]): boolean[] {
  const lastProse = paragraphs.findLastIndex((text) => endsInStop(text) || /\p{Ll}\. \p{Lu}/u.test(text));
  let atTop = true;
  return paragraphs.map((text, i) => {
    const below = paragraphs.at(i + 1) ?? "";
    const underlined = /^(?:={3,}|-{3,})$/.test(below) && !endsInStop(text);
    const overProse = i < lastProse && !isListItem(below);
    const heading =
      MARKED.test(text) ||
      (text.length <= LONGEST_TITLE &&
        (underlined || (overProse && (atTop && isTitle(text, i) ? true : isSubheading(text)))));
    atTop &&= i < MOST_TITLE_LINES && (heading || isLabel(text));
    return heading;
  });
}

function isTitle(text: string, index: number): boolean {
  if (/^title ?:/i.test(text)) return true;
  if (startsWithLabel(text) || isListItem(text) || REASONING.test(text) || /[,;:]$/.test(text)) return false;
  // Under the first line, a line of some length is more likely a sentence that lost its stop.
  if (index > 0 && text.split(" ").length > 10) return false;
  const sentences = splitSentences(text).map(({ start, end }) => text.slice(start, end));
  return sentences.length <= 2 && sentences.every((part) => !endsInStop(part) || /\?["'”’)*_]*$/.test(part));
}

/** A short line with no stop that is in bold, numbered like "2.1", or has its main words capitalised. */
function isSubheading(text: string): boolean {
  if (text.length > LONGEST_SUBHEADING || endsInStop(text) || startsWithLabel(text) || REASONING.test(text))
    return false;
  if (/^(?:\*\*[^*]+\*\*:?$|\d+(?:\.\d+)+\.? \p{Lu})/u.test(text)) return true;
  return (
    /^\p{Lu}[\p{L}\d '’&/-]+:?$/u.test(text) &&
    !/ \p{Ll}{5}| (?:is|are|was|were|has|have|can|must|will)\b/u.test(text) &&
    / \p{Lu}[^ ]*$|^[^ ]+$/u.test(text)
  );
}
