import { doiIn, isPlaceholder, linkedDoi, pmidIn, type RawRecord } from "./record.ts";

export interface Field {
  /** In upper case, and with `_` for a space. */
  tag: string;
  /** A line that was indented has joined the one before it, with a space. */
  value: string;
}

type Fields = readonly Field[];

/** One of the formats in which each field is a line that starts with a tag. */
export interface Dialect {
  /** As a user knows it. */
  name: string;
  /** A line that opens the first record. */
  opening: RegExp;
  /** What starts a field: the tag, then the gap before the value. */
  tag: RegExp;
  /** The tags that should open a record, and that it has only once. */
  firstTags: string[];
  titleTags: string[];
  /** The tag that closes a record, if there is one. */
  lastTag?: string;
  /** Tags whose indented lines are values of their own. */
  lists?: string[];
  record(fields: Fields): RawRecord;
}

/** The values of all these tags, in the record's order. */
function inOrder(fields: Fields, tags: string): string[] {
  const wanted = tags.split(" ");
  return fields.filter(({ tag, value }) => wanted.includes(tag) && value.trim() !== "").map(({ value }) => value);
}

/** Every value of the first of these tags that has any. */
function all(fields: Fields, tags: string): string[] {
  for (const tag of tags.split(" ")) {
    const values = inOrder(fields, tag);
    if (values.length > 0) return values;
  }
  return [];
}

function first(fields: Fields, tags: string): string {
  return all(fields, tags).at(0) ?? "";
}

/** The values of all these tags, a line each. */
function joined(fields: Fields, tags: string): string {
  return tags
    .split(" ")
    .flatMap((tag) => inOrder(fields, tag))
    .join("\n");
}

function doiOf(fields: Fields, tags: string, links: string): string | undefined {
  return doiIn(joined(fields, tags)) ?? linkedDoi(joined(fields, links));
}

/** People by their full names if there are any, else by their short ones, with the groups in their places among them. */
function authorsOf(fields: Fields, full: string, short: string, groups: string): string[] {
  return inOrder(fields, `${first(fields, full) ? full : short} ${groups}`);
}

/** An "other abstract" serves where the article has none, unless it is in another language or only says that there is one. */
function medlineAbstract(fields: Fields): string[] {
  const own = all(fields, "AB");
  if (own.some((text) => !isPlaceholder(text))) return own;
  const others = fields.filter(({ tag }) => tag === "OAB" || tag === "OABL");
  const isEnglish = (next?: Field): boolean => next?.tag !== "OABL" || /^eng?\b/i.test(next.value);
  return others
    .filter(({ tag }, index) => tag === "OAB" && isEnglish(others[index + 1]))
    .map(({ value }) => value.replace(/^Publisher: /, ""))
    .filter((text) => !isPlaceholder(text))
    .slice(0, 1);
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
  firstTags: ["TY"],
  titleTags: ["TI", "T1"],
  lastTag: "ER",
  record: (fields) => ({
    title: all(fields, "TI T1 CT BT TT ST").join(" "),
    abstract: [...all(fields, "AB"), ...all(fields, "N2")],
    authors: all(fields, "AU A1").flatMap((value) => value.split(/[\n;]/)),
    year: joined(fields, "PY Y1 DA YR"),
    journal: first(fields, "JF T2 JO JA J2 J1"),
    doi: doiOf(fields, "DO DI", "L3 M3 L2 UR LK N1"),
    pmid: risPmid(fields),
    // Some vendors put a DOI or PsycINFO's subject classes where the type of work belongs.
    publicationTypes: inOrder(fields, "PT M3").filter((type) => !/\d{4}/.test(type)),
    retraction: { notes: inOrder(fields, "N1 KW RN CM") },
  }),
};

/** PubMed's format, which PubMed Central, ERIC and Ovid also write. */
export const MEDLINE: Dialect = {
  name: "PubMed format",
  opening: /^(?:PMID ?- ?\d|PMC - PMC\d|OWN - [A-Z]|VN {2}- Ovid|<\d{1,6}\.? ?>\s{1,4}(?:UI|DB|AN) {2}- \S)/m,
  tag: /^([A-Z][A-Z\d]{1,3})( {0,2})-(?= |$|(?<=PMID-)\d)/,
  firstTags: ["PMID", "PMC", "OWN", "VN", "UI"],
  titleTags: ["TI"],
  record: (fields) => ({
    title: first(fields, "TI BTI TT"),
    abstract: medlineAbstract(fields),
    authors: authorsOf(fields, "FAU", "AU", "CN"),
    year: joined(fields, "DP YR SO"),
    journal: first(fields, "JT TA JN BTI") || first(fields, "SO").split(". ")[0],
    doi:
      doiIn(first(fields, "DO")) ??
      doiIn(/^\S+(?= \[doi\])/m.exec(joined(fields, "LID AID"))?.[0]) ??
      linkedDoi(joined(fields, "AID LID UR")) ??
      doiIn(/\bdoi: \S+/.exec(first(fields, "SO"))?.[0]),
    pmid: first(fields, /medline/i.test(first(fields, "DB")) ? "PMID UI" : "PMID PM"),
    publicationTypes: all(fields, "PT"),
    retraction: {
      isRetracted: first(fields, "RIN") !== "",
      isNotice: first(fields, "ROF") !== "",
      notes: all(fields, "CM"),
    },
  }),
};

export const WEB_OF_SCIENCE: Dialect = {
  name: "Web of Science plain text",
  opening: /^(?:FN (?:Clarivate|Thomson|ISI)|PT [A-Z] *[\r\n]+[A-Z][A-Z\d] )/m,
  tag: /^([A-Z][A-Z\d])( |$)/,
  firstTags: ["PT"],
  titleTags: ["TI"],
  lastTag: "ER",
  lists: ["AU", "AF", "CA", "GP"],
  record: (fields) => ({
    title: first(fields, "TI"),
    abstract: all(fields, "AB"),
    authors: authorsOf(fields, "AF", "AU", "CA GP"),
    year: joined(fields, "PY EA PD"),
    journal: first(fields, "SO"),
    doi: first(fields, "DI"),
    pmid: first(fields, "PM") || /^MEDLINE:\d+/.exec(first(fields, "UT"))?.[0],
    publicationTypes: all(fields, "DT"),
  }),
};

export const COCHRANE: Dialect = {
  name: "Cochrane Library plain text",
  opening: /^ID: +(?:CN-\d{8}|[CM][DR]\d{6})/m,
  tag: /^(ID|AU|TI|SO|YR|VL|NO|PG|PM|XR|PT|KY|CC|AB|US|PB|SN|EN|DOI):( +|$)/,
  firstTags: ["ID"],
  titleTags: ["TI"],
  record: (fields) => ({
    title: first(fields, "TI"),
    abstract: all(fields, "AB"),
    authors: all(fields, "AU"),
    year: first(fields, "YR"),
    journal: first(fields, "SO"),
    doi: doiOf(fields, "DOI", "US"),
    pmid: first(fields, "PM"),
    publicationTypes: all(fields, "PT"),
    retraction: { notes: all(fields, "KY") },
  }),
};

export const ENDNOTE_TAGGED: Dialect = {
  name: "EndNote's tagged format",
  opening: /^%0 [A-Z]|^%[AT] \S.*[\r\n]+%[A-Z] \S/m,
  tag: /^(%\S)( |$)/,
  firstTags: ["%0"],
  titleTags: ["%T"],
  record: (fields) => ({
    title: first(fields, "%T"),
    abstract: all(fields, "%X"),
    authors: all(fields, "%A"),
    year: joined(fields, "%D %8"),
    journal: first(fields, "%J %B"),
    doi: doiOf(fields, "%R", "%U"),
    pmid: /medline|pubmed|nlm/i.test(joined(fields, "%W %~")) ? first(fields, "%M") : "",
    publicationTypes: all(fields, "%9"),
    retraction: { notes: inOrder(fields, "%Z %K %< %1") },
  }),
};

/** Ovid's "Complete Reference" as text: a number, then each label on a line of its own, over its indented value. */
export const OVID_LABELLED: Dialect = {
  name: "Ovid's text format",
  opening: /^<\d{1,6}\.? ?>\s{1,4}[A-Z][A-Za-z ]{2,30}[\r\n]{1,4} {1,4}\S/m,
  tag: /^(<(?=\d+\.? ?> *$)|[A-Z][A-Za-z/&() -]{1,37}$)()/,
  firstTags: ["<"],
  titleTags: ["TITLE"],
  record: (fields) => ({
    title: first(fields, "TITLE"),
    abstract: all(fields, "ABSTRACT"),
    authors: first(fields, "AUTHORS_FULL_NAME AUTHORS AUTHOR").split(";"),
    year: joined(fields, "YEAR_OF_PUBLICATION PUBLICATION_YEAR SOURCE"),
    journal: first(fields, "SOURCE").split(". ")[0],
    doi: doiOf(fields, "DIGITAL_OBJECT_IDENTIFIER DOI", "URL"),
    pmid: first(fields, "PMID UNIQUE_IDENTIFIER"),
    publicationTypes: first(fields, "PUBLICATION_TYPE DOCUMENT_TYPE").split(/\.(?: |$)(?<!\b[A-Z]\. ?)/),
    retraction: { notes: all(fields, "COMMENTS") },
  }),
};

export const REFWORKS: Dialect = {
  name: "RefWorks tagged format",
  opening: /^RT [A-Z][A-Za-z,/ ]{2,40}[\r\n]+[A-Z][A-Z\d] /m,
  tag: /^([A-Z][A-Z\d])( |$)/,
  firstTags: ["RT"],
  titleTags: ["T1"],
  record: (fields) => ({
    title: first(fields, "T1"),
    abstract: all(fields, "AB"),
    authors: all(fields, "A1").flatMap((value) => value.split(";")),
    year: joined(fields, "YR FD"),
    journal: first(fields, "JF JO T2"),
    doi: doiOf(fields, "DO", "LK UL"),
    retraction: { notes: inOrder(fields, "NO K1") },
  }),
};
