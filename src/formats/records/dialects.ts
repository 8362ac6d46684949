import { doiIn, pmidIn, type RawRecord } from "./record.ts";

/** A record's values by tag, in upper case and with `_` for a space. A line that was indented has joined the one before it, with a space. */
export type Fields = Map<string, string[]>;

/** One of the formats in which each field is a line that starts with a tag. */
export interface Dialect {
  /** As a user knows it. */
  name: string;
  /** A line that opens the first record. */
  opening: RegExp;
  /** What starts a field: the tag, then the gap before the value. */
  tag: RegExp;
  /** The tag that opens a record, if it is not just the first tag of the file. */
  firstTag?: string;
  /** The tag that closes a record, if there is one. */
  lastTag?: string;
  /** Tags whose indented lines are values of their own. */
  lists?: string[];
  record(fields: Fields): RawRecord;
}

/** Every value of the first of these tags that has any. */
function all(fields: Fields, tags: string): string[] {
  const lists = tags.split(" ").map((tag) => (fields.get(tag) ?? []).filter((value) => value.trim() !== ""));
  return lists.find((values) => values.length > 0) ?? [];
}

function first(fields: Fields, tags: string): string {
  return all(fields, tags).at(0) ?? "";
}

/** The values of all these tags, a line each. */
function joined(fields: Fields, tags: string): string {
  return tags
    .split(" ")
    .flatMap((tag) => fields.get(tag) ?? [])
    .join("\n");
}

function doiOf(fields: Fields, tags: string, links: string): string | undefined {
  return (
    doiIn(joined(fields, tags)) ?? doiIn(/(?:doi\.org\/|^doi:\s*|^(?=10\.))\S+/im.exec(joined(fields, links))?.[0])
  );
}

/** RIS has no tag for the PMID, so each vendor has found its own place. A bare number counts only where it is known. */
function risPmid(fields: Fields): string | undefined {
  const vendor = joined(fields, "DB DP");
  const links = joined(fields, "UR L2");
  const labelled = joined(fields, "AN C2 C3 C5 U2 M1 M2 N1");
  const isMedline = /medline|pubmed|^(?:nlm|mdc|mnh|cmedm)$/im.test(vendor);
  const isEmbase = /embase/i.test(vendor + links);
  return [
    first(fields, "PM"),
    isEmbase ? first(fields, "C5") : "",
    /scopus/i.test(vendor + links) ? first(fields, "C2") : "",
    // ProQuest puts its own number first.
    isMedline && !isEmbase ? /(?:^|; ?)(\d{1,8})$/.exec(first(fields, "AN"))?.[1] : "",
    /^(?:pmid|pubmed|medline|nlm)[: ]{0,3}(\d+)/im.exec(labelled)?.[1],
    // EBSCO, also in the middle of a note.
    /\bPMID: NLM(\d+)/.exec(labelled)?.[1],
    /(?:pubmed\.ncbi\.nlm\.nih\.gov|nih\.gov\/pubmed)\/(\d+)/.exec(links)?.[1],
    /ovid\S{0,99}&D=(?:med|prem|mes|pmnm)\S{0,20}&AN=(\d+)/.exec(links)?.[1],
    /ovid medline/i.test(vendor) ? first(fields, "ID") : "",
  ].find(pmidIn);
}

export const RIS: Dialect = {
  name: "RIS",
  opening: /^[ \t]{0,8}TY[ \t]{1,4}-[ \t]{0,4}[a-z]/im,
  tag: /^([ \t]{0,8}[a-z][a-z\d])([ \t]{1,4})-/i,
  firstTag: "TY",
  lastTag: "ER",
  record: (fields) => ({
    title: all(fields, "TI T1 CT BT TT ST").join(" "),
    abstract: [...all(fields, "AB"), ...all(fields, "N2")],
    authors: all(fields, "AU A1").flatMap((value) => value.split(/[\n;]/)),
    year: joined(fields, "PY Y1 DA YR"),
    journal: first(fields, "JF T2 JO JA J2 J1"),
    doi: doiOf(fields, "DO DI", "L3 M3 L2 UR N1"),
    pmid: risPmid(fields),
  }),
};

/** PubMed's format, which PubMed Central, ERIC and Ovid also write. */
export const MEDLINE: Dialect = {
  name: "PubMed format",
  opening: /^(?:PMID ?- ?\d|PMC - PMC\d|OWN - [A-Z]|VN {2}- Ovid|<\d{1,6}\.? ?>\s{1,4}(?:UI|DB|AN) {2}- \S)/m,
  tag: /^([A-Z][A-Z\d]{1,3})( {0,2})-(?= |$|(?<=PMID-)\d)/,
  record: (fields) => ({
    title: first(fields, "TI BTI TT"),
    abstract: all(fields, "AB OAB"),
    authors: all(fields, "FAU AU CN"),
    year: joined(fields, "DP YR SO"),
    journal: first(fields, "JT TA JN BTI") || first(fields, "SO").split(". ")[0],
    doi: doiIn(first(fields, "DO")) ?? doiIn(/^\S+(?= \[doi\])/m.exec(joined(fields, "LID AID"))?.[0]),
    pmid: first(fields, /medline/i.test(first(fields, "DB")) ? "PMID UI" : "PMID PM"),
  }),
};

export const WEB_OF_SCIENCE: Dialect = {
  name: "Web of Science plain text",
  opening: /^(?:FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *[\r\n]+[A-Z][A-Z\d] )/m,
  tag: /^([A-Z][A-Z\d])( |$)/,
  firstTag: "PT",
  lastTag: "ER",
  lists: ["AU", "AF", "CA"],
  record: (fields) => ({
    title: first(fields, "TI"),
    abstract: all(fields, "AB"),
    authors: all(fields, "AF AU CA"),
    year: joined(fields, "PY EA PD"),
    journal: first(fields, "SO"),
    doi: first(fields, "DI"),
    pmid: first(fields, "PM") || /^MEDLINE:\d+/.exec(first(fields, "UT"))?.[0],
  }),
};

export const COCHRANE: Dialect = {
  name: "Cochrane Library plain text",
  opening: /^ID: +(?:CN-\d{8}|[CM][DR]\d{6})/m,
  tag: /^(ID|AU|TI|SO|YR|VL|NO|PG|PM|XR|PT|KY|CC|AB|US|PB|SN|EN|DOI):( +|$)/,
  record: (fields) => ({
    title: first(fields, "TI"),
    abstract: all(fields, "AB"),
    authors: all(fields, "AU"),
    year: first(fields, "YR"),
    journal: first(fields, "SO"),
    doi: first(fields, "DOI"),
    pmid: first(fields, "PM"),
  }),
};

export const ENDNOTE_TAGGED: Dialect = {
  name: "EndNote's tagged format",
  opening: /^%0 [A-Z]/m,
  tag: /^(%\S)( |$)/,
  firstTag: "%0",
  record: (fields) => ({
    title: first(fields, "%T"),
    abstract: all(fields, "%X"),
    authors: all(fields, "%A"),
    year: joined(fields, "%D %8"),
    journal: first(fields, "%J %B"),
    doi: doiOf(fields, "%R", "%U"),
    pmid: /medline|pubmed|nlm/i.test(joined(fields, "%W %~")) ? first(fields, "%M") : "",
  }),
};

/** Ovid's "Complete Reference" as text: a number, then each label on a line of its own, over its indented value. */
export const OVID_LABELLED: Dialect = {
  name: "Ovid's text format",
  opening: /^<\d{1,6}\.? ?>\s{1,4}[A-Z][A-Za-z ]{2,30}[\r\n]{1,4} {1,4}\S/m,
  tag: /^(<(?=\d+\.? ?> *$)|[A-Z][A-Za-z/&() -]{1,37}$)()/,
  firstTag: "<",
  record: (fields) => ({
    title: first(fields, "TITLE"),
    abstract: all(fields, "ABSTRACT"),
    authors: first(fields, "AUTHORS_FULL_NAME AUTHORS AUTHOR").split(";"),
    year: joined(fields, "YEAR_OF_PUBLICATION PUBLICATION_YEAR SOURCE"),
    journal: first(fields, "SOURCE").split(". ")[0],
    doi: first(fields, "DIGITAL_OBJECT_IDENTIFIER DOI"),
    pmid: first(fields, "PMID UNIQUE_IDENTIFIER"),
  }),
};

export const REFWORKS: Dialect = {
  name: "RefWorks tagged format",
  opening: /^RT [A-Z][A-Za-z,/ ]{2,40}[\r\n]+[A-Z][A-Z\d] /m,
  tag: /^([A-Z][A-Z\d])( |$)/,
  firstTag: "RT",
  record: (fields) => ({
    title: first(fields, "T1"),
    abstract: all(fields, "AB"),
    authors: all(fields, "A1").flatMap((value) => value.split(";")),
    year: joined(fields, "YR FD"),
    journal: first(fields, "JF JO T2"),
    doi: doiOf(fields, "DO", "LK UL"),
  }),
};
