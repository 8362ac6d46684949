import type { Span } from "../document/document.ts";
import { isWordCount, namesSources, namesTask } from "./hand-in.ts";
import { kindOfWord } from "./label-words.ts";
import { hasInlineLabel, isLabel, leadingLabel } from "./labels.ts";
import { BULLET, endsInStop, isListItem, type Line, MARKDOWN_HEADING, RULE, readLines } from "./lines.ts";
import { findLineBreaks, isMidSentence, type LineBreak, singleSpaced, startsAfresh } from "./wrap-width.ts";

/** Phrases that open a paragraph far more often than they go on with one. */
const TURN =
  /^(?:In conclusion|To conclude|To sum up|In summary|In a nutshell|All in all|To begin with|First of all|First and foremost|On the (?:one|other) hand|Last but not least|Secondly|Admittedly)\b/;

/** How the writer starts paragraphs. It settles a break after a full line, which could be a wrap or not. */
interface Habits {
  /** Each labelled section starts a line. */
  labelsOpenLines: boolean;
  /** Some paragraph follows another with no blank line or indent between. */
  closeParagraphs: boolean;
}

interface Paragraph extends Span {
  first: Line;
  /** It has had no full stop yet, so it may be a title. */
  stopless: boolean;
}

/** Finds the paragraphs, trimmed. Every line is one, unless its break is a hard wrap. */
export function findParagraphs(text: string): Span[] {
  const lines = singleSpaced(readLines(text));
  const breaks = findLineBreaks(lines);
  const habits = findHabits(text, breaks);

  const paragraphs: Paragraph[] = [];
  let nextBreak = 0;
  for (const line of lines) {
    const open = paragraphs.at(-1);
    const stopless = !/\.(?: |$)/.test(line.text);
    if (open && line.gap === 0 && isWrap(breaks[nextBreak++], open, habits)) {
      open.end = line.end;
      open.stopless &&= stopless;
    } else {
      paragraphs.push({ start: line.start, end: line.end, first: line, stopless });
    }
  }
  return paragraphs;
}

function findHabits(text: string, breaks: LineBreak[]): Habits {
  const afterStops = breaks.filter(({ above }) => endsInStop(above.text));
  const labelled = afterStops.filter(({ below }) => leadingLabel(below.text)?.kind === "section");
  return {
    labelsOpenLines: (labelled.length > 2 || labelled.some(({ full }) => !full)) && !hasInlineLabel(text),
    closeParagraphs: afterStops.some(({ full, above, below }) => !full && below.indent <= above.indent),
  };
}

function isWrap(lineBreak: LineBreak, paragraph: Paragraph, habits: Habits): boolean {
  const { above, below, full } = lineBreak;
  const { first } = paragraph;
  if (MARKDOWN_HEADING.test(below.text) || RULE.test(above.text) || RULE.test(below.text)) return false;
  if (MARKDOWN_HEADING.test(first.text)) return full && isMidSentence(lineBreak);
  if (isListItem(below.text)) {
    return full && !isListItem(first.text) && !(BULLET.test(below.text) && /[:.]$/.test(above.text));
  }
  if (endsInStop(above.text)) return full && !opensParagraph(lineBreak, first, habits);
  if (above === first && !full && isLabel(above.text)) return false;
  if (isMidSentence(lineBreak)) return true;
  return full && !endsWithoutStop(lineBreak, paragraph, habits);
}

/** After a full line that ends a sentence. */
function opensParagraph({ above, below }: LineBreak, first: Line, habits: Habits): boolean {
  if (habits.labelsOpenLines && leadingLabel(below.text)) return true;
  if (namesTask(first.text) || isWordCount(below.text) || namesSources(below.text)) return true;
  const indented = above !== first && below.indent > above.indent && below.indent === first.indent;
  return indented || (habits.closeParagraphs && TURN.test(below.text));
}

/** "Results:" or a line that says "Background", but not the "Study" that a wrap left of a title. */
function startsSection({ text }: Line): boolean {
  const label = leadingLabel(text);
  if (!label || !/^\p{Lu}/u.test(text)) return false;
  return (
    text[label.end - 1] === ":" ||
    (label.end === text.length && text.split(" ").some((word) => kindOfWord(word) === "section"))
  );
}

/** After a full line with no stop, which may be the last of a title or of a section. */
function endsWithoutStop({ above, below }: LineBreak, { first, stopless }: Paragraph, habits: Habits): boolean {
  const last = above.text.slice(above.text.lastIndexOf(" ") + 1);
  if (/[,;:]$/.test(last)) return false;
  if (startsSection(below)) {
    const splitLabel = kindOfWord(last) !== undefined && /^\p{Lu}/u.test(last);
    return !splitLabel && (stopless || habits.labelsOpenLines);
  }
  return stopless && startsAfresh(below) && !leadingLabel(first.text);
}
