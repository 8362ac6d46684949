import { wordSet } from "../../text/words.ts";

/** First halves that keep their hyphen, and second halves that show a compound. */
const PREFIXES = wordSet("self well ill half cross long short high low double single all");
const SUFFIXES = wordSet("based related induced specific free like term up dependent controlled old wide");
/** Words of their own that also start or end many others: "with-out", "treat-able". */
const JOINING = wordSet(`
  with there where how more further over under out not some any every never per pro con for can the her man and
  able less ness ship age ate ant`);

/**
 * Makes a function that joins lines into a paragraph. Whether a hyphen at a line's end belongs to the word is told
 * from how the rest of the text spells it.
 */
export function lineJoiner(allLines: readonly string[]): (lines: readonly string[]) => string {
  const words = new Set<string>();
  for (const [i, line] of allLines.entries()) {
    const whole = line.toLowerCase().match(/\p{L}+(?:-\p{L}+)*-?/gu) ?? [];
    for (const word of whole.slice(allLines[i - 1]?.endsWith("-") ? 1 : 0)) words.add(word);
  }

  // A typesetter breaks a word on one line in ten or so. A word processor breaks only at a word's own hyphen.
  const broken = allLines.filter((line) => /\p{L}-$/u.test(line.slice(-2))).length;
  const isUnhyphenated = broken < allLines.length / 60;

  const keepsHyphen = (head: string, tail: string): boolean => {
    if (words.has(`${head}-${tail}`)) return true;
    if (words.has(head + tail)) return false;
    if (/-/.test(head + tail) && words.has(head.slice(head.lastIndexOf("-") + 1))) return true;
    if (head.length < 2 || PREFIXES.has(head) || SUFFIXES.has(tail)) return true;
    if (JOINING.has(head) || JOINING.has(tail)) return false;
    const known = [head, tail].filter((half) => half.length > 2 && words.has(half)).length;
    return known >= (isUnhyphenated ? 1 : 2);
  };
  const ended = (line: string, next: string): string => {
    if (/\S[–—/]$/.test(line.slice(-2))) return line;
    // In "pre- and post-test" the space stays.
    if (!/\S-$/.test(line.slice(-2)) || /^(?:and|or) /.test(next)) return `${line} `;
    const head = /(\p{L}[\p{L}-]*)-$/u.exec(line.slice(-60))?.[1];
    const tail = /^\p{L}[\p{L}-]*/u.exec(next)?.[0];
    if (!head || !tail) return line;
    const sameCase = /\p{Ll}$/u.test(head) === /^\p{Ll}/u.test(tail);
    return sameCase && !keepsHyphen(head.toLowerCase(), tail.toLowerCase()) ? line.slice(0, -1) : line;
  };
  return (lines) => lines.map((line, i) => (i + 1 < lines.length ? ended(line, lines[i + 1]) : line)).join("");
}
