import { createHash } from "node:crypto";
import { isEssay } from "../../document/document.ts";
import { searchableOf } from "../../present/search.ts";
import { summaryOf } from "../../present/summary.ts";
import { COMPARED_LENGTH, type Study, studyKeys } from "../../review/same-study.ts";
import type { Choice, Summary } from "../api.ts";
import { choiceOf, type Stored } from "./stored.ts";

/** What is kept in memory of a stored document. */
export interface Card {
  summary: Summary;
  added: number;
  searchable: string;
  /** Of its text. */
  digest: string;
  study: Study;
  /** Another copy of its study shares one of them. */
  keys: string[];
  choice?: Choice;
}

export function cardOf(stored: Stored): Card {
  const { document, revision, added } = stored;
  const { meta, text } = document;
  const digest = digestOf(text);
  // A slice of a string would keep the whole text in memory.
  const start = structuredClone(text.slice(0, COMPARED_LENGTH));
  const study: Study = { meta, genre: isEssay(document) ? "essay" : document.genre, text: start };
  // Two pupils who hand in the same essay are two rows.
  const isRecord = study.genre !== "essay" && meta.title !== undefined && text !== "";
  const keys = [...studyKeys(study), ...(isRecord ? [`text ${digest}`] : [])];
  const summary = { ...summaryOf(document), revision };
  return { summary, added, searchable: searchableOf(document), digest, study, keys, choice: choiceOf(stored) };
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text, "utf16le").digest("base64");
}
