import { labelled } from "../papers/abstract-text.ts";
import { isPlaceholder, type RawRecord } from "../records/record.ts";
import { type Element, find, findAll } from "./elements.ts";
import { lineOf } from "./inline.ts";

/** The fields of a `PubmedArticle` or a `PubmedBookArticle`. */
export function pubmedRecord(record: Element): RawRecord {
  const citation = find(record, "MedlineCitation", "BookDocument") ?? record;
  const article = find(citation, "Article") ?? citation;
  const date = find(article, "Journal/JournalIssue/PubDate", "ContributionDate", "Book/PubDate", "ArticleDate");
  const ids = [
    ...findAll(record, "PubmedData/ArticleIdList/ArticleId"),
    ...findAll(record, "PubmedBookData/ArticleIdList/ArticleId"),
    ...findAll(citation, "ArticleIdList/ArticleId"),
    ...findAll(article, "ELocationID"),
  ];
  const links = findAll(citation, "CommentsCorrectionsList/CommentsCorrections").map(
    ({ attributes }) => attributes.RefType,
  );
  return {
    title: lineOf(find(article, "ArticleTitle", "Book/BookTitle")) || lineOf(find(article, "VernacularTitle")),
    abstract: abstractOf(citation, article),
    authors: authorsOf(article),
    year: lineOf(find(date, "Year", "MedlineDate")),
    journal: lineOf(find(article, "Journal/Title", "Journal/ISOAbbreviation", "Book/BookTitle")),
    doi: lineOf(ids.find(({ attributes: a }) => (a.IdType ?? a.EIdType) === "doi" && a.ValidYN !== "N")),
    pmid: lineOf(find(citation, "PMID")),
    publicationTypes: [
      ...findAll(article, "PublicationTypeList/PublicationType"),
      ...findAll(citation, "PublicationType"),
    ].map(lineOf),
    retraction: { isRetracted: links.includes("RetractionIn"), isNotice: links.includes("RetractionOf") },
    isResearch: true,
  };
}

/** Another abstract, such as a lay summary, serves only where the article has none of its own, and only in English. */
function abstractOf(citation: Element, article: Element): string | undefined {
  const english = findAll(citation, "OtherAbstract").filter(
    ({ attributes }) => (attributes.Language ?? "eng") === "eng",
  );
  return [...findAll(article, "Abstract"), ...english]
    .map((abstract) => findAll(abstract, "AbstractText").map(sectionOf).filter(Boolean).join("\n"))
    .find((text) => !isPlaceholder(text));
}

function sectionOf(section: Element): string {
  const label = section.attributes.Label ?? "";
  return labelled(/^unlabell?ed$/i.test(label) ? "" : label, lineOf(section));
}

/** A chapter's own authors, else the book's. */
function authorsOf(article: Element): string[] {
  const list = [...findAll(article, "AuthorList"), ...findAll(article, "Book/AuthorList")].find(
    ({ attributes }) => attributes.Type !== "editors",
  );
  return findAll(list, "Author")
    .filter(({ attributes }) => attributes.ValidYN !== "N")
    .map((author) =>
      [find(author, "LastName", "CollectiveName"), find(author, "ForeName", "Initials")]
        .map(lineOf)
        .filter(Boolean)
        .join(", "),
    );
}
