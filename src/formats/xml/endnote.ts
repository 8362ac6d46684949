import type { RawRecord } from "../records/record.ts";
import { type Element, find, findAll } from "./elements.ts";
import { lineOf, textOf } from "./inline.ts";

/** The fields of a `record` in EndNote's XML, which Zotero and Mendeley write too. */
export function endnoteRecord(record: Element): RawRecord {
  const field = (...paths: string[]): string => paths.map((path) => lineOf(find(record, path))).find(Boolean) ?? "";
  const links = findAll(record, "urls/related-urls/url").map(lineOf);
  // Every database has accession numbers, and only PubMed's are PMIDs.
  const isFromPubmed = /\b(?:nlm|pubmed|medline)\b/i.test(
    `${field("remote-database-provider")} ${field("remote-database-name")}`,
  );
  const accession = field("accession-num");
  const pubmedLink = links.find((link) => /pubmed\.ncbi\.nlm\.nih\.gov\/\d|nih\.gov\/pubmed\/\d/.test(link));
  return {
    title: field("titles/title"),
    abstract: findAll(record, "abstract").map(textOf),
    authors: findAll(record, "contributors/authors/author").map(lineOf),
    year: field("dates/year", "dates/pub-dates/date"),
    journal: field("titles/secondary-title", "periodical/full-title", "titles/alt-title"),
    doi: [field("electronic-resource-num"), ...links.filter((link) => link.includes("doi.org/"))].join(" "),
    pmid: pubmedLink ?? (isFromPubmed || /^(?:pmid|medline)/i.test(accession) ? accession : undefined),
    publicationTypes: findAll(record, "work-type").map(textOf),
    retraction: {
      notes: ["notes", "research-notes", "keywords/keyword"].flatMap((path) => findAll(record, path)).map(textOf),
    },
    isResearch: true,
  };
}
