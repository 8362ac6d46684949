// Writers indent paragraphs and put their name on a line of its own. Markdown takes the one for code, and joins the other to the next line.
import type Token from "markdown-it/lib/token.mjs";
import { countBelow } from "../../document/offsets.ts";
import { isHeaderLine } from "../../text/hand-in.ts";
import { endsInStop, MARKDOWN_HEADING } from "../../text/lines.ts";
import { findParagraphs } from "../../text/paragraphs.ts";
import { isProse, tidy } from "./blocks.ts";

/** The source with such paragraphs, found as in plain text, marked in Markdown's way. `tokens` are its own. */
export function withParagraphsMarked(source: string, tokens: readonly Token[]): string {
  const lines = source.split("\n");
  const breaks = Array.from(source.matchAll(/\n/g), ({ index }) => index);
  const isLoose = lines.map(() => false);
  for (const { type, level, map } of tokens) {
    if (map && level === 0 && (type === "paragraph_open" || type === "code_block")) isLoose.fill(true, ...map);
  }
  let inHeader = true;
  for (const { start, end } of findParagraphs(source)) {
    const [first, last] = [countBelow(breaks, start), countBelow(breaks, end)];
    const text = tidy(source.slice(start, end));
    inHeader &&= MARKDOWN_HEADING.test(text) || isHeaderLine(text);
    // Without its indent, a line of code that starts with a sign would turn into a heading or a list.
    if (!isLoose[first] || !/^["'“‘(*_]{0,3}[\p{L}\d]/u.test(text)) continue;
    if (!inHeader && !(/^(?:\t| {2})/.test(lines[first]) && isIndentedProse(text))) continue;
    lines[first] = `\n${lines[first].trimStart()}`;
    for (let i = first + 1; i <= last; i++) if (isLoose[i]) lines[i] = lines[i].trimStart();
    if (inHeader) lines[last] += "\n";
  }
  return lines.join("\n");
}

/** Whether indented text is a writer's sentences, and not code. */
export function isIndentedProse(text: string): boolean {
  if (isProse({ kind: "paragraph", text }) && !/[{}=_#]|\/\/|\(\)/.test(text)) return true;
  const words = text.split(" ");
  const plain = words.filter((word) => /^["“(*_]{0,3}[\p{L}\d'’-]+[.,;:!?"”)%*_]{0,4}$/u.test(word)).length;
  return plain >= 0.85 * words.length && endsInStop(text) && !/^[#/]/.test(text);
}
