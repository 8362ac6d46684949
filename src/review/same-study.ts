import type { Document, Meta } from "../document/document.ts";
import { genreOf } from "../genre/genre.ts";

/** What tells one study from another. Without its text, more copies are missed and fewer namesakes told apart. */
export type Study = Pick<Document, "meta" | "genre"> & { text?: string };

/** Only this much of the start of a text is compared. */
export const COMPARED_LENGTH = 600;

/** Under this many letters a title, such as "Editorial" or "Authors' reply", may be that of many papers in a year. */
const DISTINCT_TITLE = 25;

/** Two copies of a study share at least one key. Two records that share one may yet differ: ask `isSameStudy`. */
export function studyKeys(study: Study): string[] {
  const { doi, pmid } = study.meta;
  // Only a text that has such a key is worth classifying.
  const byTitle = titleKey(study) && titleKey({ ...study, genre: genreOf({ ...study, text: study.text ?? "" }) });
  return [doi && `doi ${doi.toLowerCase()}`, pmid && `pmid ${pmid}`, byTitle].flatMap((key) => key || []);
}

/**
 * Whether two records are of one publication. In doubt they are not, since a duplicate that is missed costs a reviewer a
 * minute, and a false one costs a study.
 */
export function isSameStudy(a: Study, b: Study): boolean {
  const pmids = agreement(a.meta.pmid, b.meta.pmid);
  const dois = agreement(a.meta.doi?.toLowerCase(), b.meta.doi?.toLowerCase());
  const titles = titleAgreement(a.meta, b.meta);
  if (pmids === "same") return dois !== "other" || titles !== "other";
  if (pmids === "other" || dois === "other") return false;

  const texts = textAgreement(a.text, b.text);
  const authors = authorAgreement(a.meta, b.meta);
  if (dois === "same") {
    // All the abstracts of a meeting may have the DOI of their supplement.
    if (titles === "same") return true;
    // A title may be translated, or spell out a Greek letter.
    if (titles === "other") return texts === "same" && authors !== "other" && !isSibling(a, b);
    return texts === "same" || (texts !== "other" && authors !== "other");
  }

  if (agreement(titleKey(a), titleKey(b)) !== "same" || texts === "other") return false;
  const yearsApart = Math.abs(Number(a.meta.year) - Number(b.meta.year));
  // One database has the year in which a paper went online, and another that of its issue.
  if (yearsApart === 1) return texts === "same" && authors === "same";
  return yearsApart === 0 && (texts === "same" || authors !== "other");
}

/** `open`: one record does not say, or the two are neither clearly the same nor clearly different. */
type Agreement = "same" | "other" | "open";

function agreement(a: string | undefined, b: string | undefined): Agreement {
  if (!a || !b) return "open";
  return a === b ? "same" : "other";
}

/** The essays of a class may well share a title and a year. */
function titleKey({ meta, genre = "research" }: Study): string | undefined {
  const letters = titleWords(meta).join("");
  if (genre !== "research" || letters === "" || !meta.year) return undefined;
  return `title ${letters} ${letters.length < DISTINCT_TITLE ? (wordsOf(meta.authors?.at(0)).at(0) ?? "") : ""}`;
}

function titleWords({ title = "" }: Meta): string[] {
  return wordsOf(title.replace(/^\W*(?:retracted|withdrawn)(?: article)?\s*:|\(retracted article\b.*/gi, ""));
}

/** It is open where one title only adds to the other: a subtitle, a poster's number, the title in another language. */
function titleAgreement(a: Meta, b: Meta): Agreement {
  const [first, second] = [titleWords(a), titleWords(b)];
  const exact = agreement(first.join(""), second.join(""));
  return exact === "other" && sharedPart(first, second) === 1 ? "open" : exact;
}

/** Two abstracts of one team may open in almost the same words, but not with the same numbers. */
function isSibling(a: Study, b: Study): boolean {
  const [first, second] = [a, b].map(({ meta, text = "" }) =>
    wordsOf(`${meta.title} ${text.slice(0, COMPARED_LENGTH)}`).filter((word) => /\d/.test(word)),
  );
  return sharedPart(first, second) < 1;
}

function textAgreement(a = "", b = ""): Agreement {
  const [first, second] = [a, b].map((text) => wordsOf(text.slice(0, COMPARED_LENGTH)).filter(isTelling));
  if (first.length === 0 || second.length === 0) return "open";
  const shared = sharedPart(first, second);
  if (shared >= 0.85) return "same";
  return shared < 0.6 ? "other" : "open";
}

function isTelling(word: string): boolean {
  return word.length > 3 || /\d/.test(word);
}

/** Databases write "Roe, Ann", "Roe A." or "Ann Roe", so any name of the first author will do, but no initials. */
function authorAgreement(a: Meta, b: Meta): Agreement {
  const [first, second] = [a, b].map(({ authors }) =>
    wordsOf(authors?.at(0)?.replace(/(?<=\s)\p{Lu}{1,3}\.?$/u, "")).filter((word) => word.length > 1),
  );
  if (first.length === 0 || second.length === 0) return "open";
  return sharedPart(first, second) > 0 ? "same" : "other";
}

/** How much of the smaller set of words is in the other, from 0 to 1. */
function sharedPart(a: string[], b: string[]): number {
  const [smaller, larger] = [new Set(a), new Set(b)].sort((one, other) => one.size - other.size);
  return [...smaller].filter((word) => larger.has(word)).length / smaller.size;
}

/** Databases differ in case, accents, punctuation and spacing. */
function wordsOf(text = ""): string[] {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}
