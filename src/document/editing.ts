// What edits of a graph and edits of an essay's elements share.
import { ArgmineError } from "../errors.ts";
import type { Component, Span } from "./document.ts";

export function byPerson<Item extends object>(item: Item & { confidence?: number }): Item & { corrected: true } {
  const marked = { ...item, corrected: true as const };
  delete marked.confidence;
  return marked;
}

/** One past the highest number, with the letter of the others: `C` if they were mined, `T` if they came from brat. */
export function freshId(components: readonly Component[]): string {
  const letter = components.at(0)?.id.startsWith("T") ? "T" : "C";
  const highest = components.reduce((most, { id }) => Math.max(most, Number(/^[CT](\d+)$/.exec(id)?.[1] ?? 0)), 0);
  return `${letter}${highest + 1}`;
}

/** The span without the white space at its ends. It must hold some words, and only whole characters. */
export function wordsAt(text: string, wanted: Span): Span {
  if (wanted.end > text.length) throw refusal("end", `the text ends at ${text.length}`, "Count in UTF-16 units.");
  const selected = text.slice(wanted.start, wanted.end);
  const quote = selected.trim();
  if (quote === "") throw refusal("end", `there are no words at ${wanted.start}-${wanted.end}`, "Select some text.");
  const start = wanted.end - selected.trimStart().length;
  const end = start + quote.length;
  for (const [field, offset] of Object.entries({ start, end })) {
    if ((text.codePointAt(offset - 1) ?? 0) > 0xffff)
      throw refusal(field, `${offset} is in the middle of a character`, "Count in UTF-16 units.");
  }
  return { start, end };
}

export function refusal(field: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("bad-input", { problem, fix, value: field });
}
