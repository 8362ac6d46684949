import type { Document } from "../../document/document.ts";
import type { Random } from "../../random.ts";

// A corpus has one layout, and writers have many. These changes put spaces in the place of other characters, so every
// annotation keeps its offsets.

const LINE_BREAKS = /[\r\n]+/g;

/**
 * The text as another writer might have laid it out: half the time without its title and, at the given `rate`, with
 * paragraphs run together: all of them, or each at random.
 */
export function varyLayout({ text, components }: Document, rate: number, random: Random): string {
  const spaces = ({ length }: string): string => " ".repeat(length);
  // A title is a first line without a component, which is set off more than the paragraphs are.
  const line = /^\s*.+[\r\n]\s*[\r\n]/.exec(text)?.[0] ?? "";
  const isTitle =
    components.every(({ start }) => start >= line.length) && !/\n\s*\n\s*\S/.test(text.slice(line.length));
  const [title, body] = isTitle ? [line, text.slice(line.length)] : ["", text];

  const joinedShare = random.next() < rate ? [1, 1 / 3][random.below(2)] : 0;
  const joined = body.replace(LINE_BREAKS, (breaks) => (random.next() < joinedShare ? spaces(breaks) : breaks));
  return (random.below(2) ? title : spaces(title)) + joined;
}
