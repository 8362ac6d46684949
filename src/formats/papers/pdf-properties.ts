import { doiIn, type RawRecord } from "../records/record.ts";

/** A PDF's information dictionary and its XMP metadata, by key. */
export type Properties = Record<string, unknown>;

/**
 * What a PDF's properties say of the paper. They are often a template's or a typist's, such as "Microsoft Word -
 * draft3", so a title or an author counts only if the first page has it too.
 */
export function statedFields(properties: Properties, firstPage: string): RawRecord {
  const page = lettersOf(firstPage);
  const isPrinted = (text: string): boolean => lettersOf(text).length > 3 && page.includes(lettersOf(text));
  const values = (...keys: string[]): string[] =>
    keys.flatMap((key) => properties[key]).filter((value) => typeof value === "string");

  // Publishers put the citation here: "Journal of Tea 2010 4:1. doi:10.1000/1".
  const subject = values("dc:description", "Subject").at(0) ?? "";
  const journal = subject.split(/\d|\bdoi\b/i)[0].replace(/[\s,;(]{1,9}$/, "");
  const authors = values("dc:creator").flatMap((names) => names.split(";"));
  const isCitation = journal.length < 100 && (doiIn(subject) !== undefined || isPrinted(journal));
  return {
    title: values("dc:title", "Title").find((title) => title.includes(" ") && isPrinted(title)),
    // A single name is, as often as not, only the first author's.
    authors: authors.length > 1 && authors.every(isPrinted) ? authors : undefined,
    year: values("prism:coverdate", "prism:publicationdate").at(0) ?? (isCitation ? yearIn(subject) : undefined),
    journal: values("prism:publicationname").at(0) ?? (isCitation ? journal : undefined),
    doi: [...values("prism:doi", "pdfx:doi", "dc:identifier"), subject].map(doiIn).find(Boolean),
  };
}

function yearIn(citation: string): string | undefined {
  return /[ (]((?:19|20)\d\d)\b/.exec(citation)?.[1];
}

function lettersOf(text: string): string {
  return text.normalize("NFKD").toLowerCase().replace(/\P{L}/gu, "");
}
