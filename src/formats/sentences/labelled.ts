import { createDocument, type Document, MAX_TEXT_LENGTH, type Meta, type Sentence } from "../../document/document.ts";
import { labelKey } from "../../document/label-key.ts";
import { tooLarge } from "../../io/files.ts";
import type { Outcome } from "../../io/reader.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";

export interface LabelledSentence {
  text: string;
  /** As the file spells it. An empty one is none. */
  label?: string;
}

/** A document of a sentence corpus, before its sentences are joined. */
export interface LabelledText {
  id: string;
  meta: Meta;
  sentences: LabelledSentence[];
}

/** For a corpus that writes 1 for a claim and 0 for any other sentence. */
export const CLAIM_LABELS = ["non-claim", "claim"];

/** The sentences, joined by spaces. No line break is kept, since one could give away where a role ends. */
export function sentenceDocument({ id, meta, sentences: parts }: LabelledText): Document {
  const sentences: Sentence[] = [];
  let text = "";
  for (const { text: raw, label } of parts) {
    const sentence = raw.trim().replace(/\s+/g, " ");
    if (sentence === "") continue;
    if (text !== "") text += " ";
    sentences.push({ start: text.length, end: text.length + sentence.length, ...(label && { role: label }) });
    text += sentence;
  }
  return { ...createDocument(id, text, meta), sentences };
}

/** The documents of one file, in which each label has one spelling. */
export function* labelledDocuments(path: string, texts: readonly LabelledText[]): Generator<Outcome> {
  const roles = rolesOf(texts.flatMap(({ sentences }) => sentences.flatMap(({ label }) => label ?? [])));
  for (const { id, meta, sentences } of texts) {
    const document = sentenceDocument({
      id,
      meta: { ...meta, source: path },
      sentences: sentences.map(({ text, label = "" }) => ({ text, label: roles.get(label) })),
    });
    yield document.text.length > MAX_TEXT_LENGTH ? tooLarge(`${path}, ${id}`, TEXT_LIMIT) : document;
  }
}

/** A label that spells a shipped role, as "RESULTS" does, is that role. Any other takes its commonest spelling. */
function rolesOf(labels: readonly string[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const spellings = new Map<string, string>();
  const roles = new Map<string, string>();
  for (const [label] of [...counts].sort(([, a], [, b]) => b - a)) {
    // A data frame writes 1 as 1.0 once a cell of the column is empty.
    const tidy = label
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .replace(/^(\d+)\.0+$/, "$1");
    const key = labelKey(tidy);
    const shipped = /^(background|method|result|conclusion|other|claim|non-claim)s?$/.exec(key)?.[1];
    if (!spellings.has(key)) spellings.set(key, shipped ?? tidy);
    roles.set(label, spellings.get(key) ?? tidy);
  }
  return roles;
}
