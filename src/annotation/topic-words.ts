import type { Document } from "../document/document.ts";
import { kindOfWord } from "../text/label-words.ts";
import { LINKING_WORDS, OPENING_WORDS, wordSet } from "../text/words.ts";

/** A longer text has said what it is about by then. */
const MOST_CHARACTERS = 5000;
const MOST_WORDS = 20_000;

/** With the linking and opening words: those that any subject uses. */
const EMPTY_WORDS = wordSet(`
  about above across again against along among another any around based been being below can could did does doing done down
  due either even every few found further had has have having her him his into just less like made make may might more much
  must neither new non now off often once other our out over own rather respectively same shall she should show showed shown
  shows significant significantly still them then through toward towards under until upon use used uses very well where whereas
  whether who whom will would your copyright elsevier ltd rights reserved`);

/** The words of a document's title and text that can tell its subject. */
export function contentWords({ meta, text }: Document): string[] {
  const words = `${meta.title ?? ""} ${text}`
    .slice(0, MOST_CHARACTERS)
    .toLowerCase()
    .match(/\p{L}[\p{L}\p{M}\d]{2,}/gu);
  return (words ?? []).filter(
    (word) =>
      !EMPTY_WORDS.has(word) && !LINKING_WORDS.has(word) && !OPENING_WORDS.has(word) && kindOfWord(word) !== "section",
  );
}

/** The words that can group documents: those in two or more and, unless there are no others, not in nearly all. */
export function vocabularyOf(documents: readonly (readonly string[])[], topics: number): string[] {
  const counts = new Map<string, number>();
  for (const words of documents) for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const shared = [...counts].filter(([, count]) => count > 1).sort(([, a], [, b]) => b - a);
  // One of few topics may well be most of the collection.
  const telling = shared.filter(([, count]) => count <= Math.max(0.3, 1 - topics / 40) * documents.length);
  return (telling.length > 0 ? telling : shared).slice(0, MOST_WORDS).map(([word]) => word);
}
