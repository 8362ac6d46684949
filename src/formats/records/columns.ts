import { splitAuthors } from "./authors.ts";
import { doiIn, linkedDoi, pmidIn, type RawRecord } from "./record.ts";

/** The usual headers of each field, best first, in lower case and without spaces or punctuation. */
const HEADERS = {
  abstract: `abstract abstracts abstractnote abstracttext articleabstract paperabstract ab n2 notesabstract
    originalabstract briefsummary summary text fulltext essay essaytext body content description detaileddescription
    resumen resumo résumé zusammenfassung samenvatting`,
  title: `title articletitle documenttitle itemtitle papertitle studytitle primarytitle titleprimary ti t1 brieftitle
    publictitle officialtitle scientifictitle displayname originaltitle titel titre título titulo`,
  authors: `authors author authornames authorsprimary primaryauthors authorfullnames authorlist authorstring af au a1
    contributors creators authorshipsauthordisplayname autoren autor autores auteurs`,
  year: `year publicationyear publishedyear pubyear yearpublished yearofpublication py yr publicationdate pubdate
    dateofpublication datepublished publishtime published issued coverdate date firstposted y1 jahr année año ano`,
  journal: `journal journaltitle journalname sourcetitle sourcetitleanthologytitle publicationtitle journalbook periodicalfull pubtitle
    containertitle secondarytitle publication venue so jf t2 jo jn primarylocationsourcedisplayname source`,
  doi: "doi di do digitalobjectidentifier digitalobjectidentifierdoi itemdoi articledoi doilink doiurl",
  pmid: "pmid pubmedid medlinepmid pubmed pm idspmid pubmedidentifier",
};

/** Columns that are looked at and stay the user's. The first of the types that a table has is taken. */
const TYPE_HEADERS =
  `documenttype documenttypes dt publicationtype publicationtypes pubtype pubtypes pubtypelist articletype
  typeofwork pt itemtype type`.split(/\s+/);
const NOTE_HEADER =
  /^(?:notes?|extra|comments?|status|genre|(?:manual|automatic)?tags|(?:index)?keywords|emtreemedicalindexterms)$/;
const RETRACTED_HEADER = /^(?:is)?retracted$|^retractionstatus$/;
const LINK_HEADER = /^(?:urls?|links?|fulltextlink|articleurl)$/;

type Field = keyof typeof HEADERS;

const FIELDS = Object.keys(HEADERS) as Field[];
const RANKS = new Map(
  FIELDS.flatMap((field) => HEADERS[field].split(/\s+/).map((key, rank) => [key, { field, rank }] as const)),
);

/** Which column holds each field. */
export type Layout = Partial<Record<Field, number>>;

export function keyOf(header: string): string {
  return header.length > 200
    ? ""
    : header
        .normalize()
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, "");
}

/** `textColumn` names the column of the text, in place of the usual names. */
export function layoutOf(headers: string[], textColumn?: string): Layout {
  const layout: Layout = {};
  const ranks: Layout = {};
  const wanted = textColumn === undefined ? -1 : indexOfHeader(headers, textColumn);
  for (const [index, header] of headers.entries()) {
    // "Abstract (English)" is an abstract, if there is no plainer one.
    const exact = RANKS.get(keyOf(header));
    const known = exact ?? RANKS.get(keyOf(header.slice(0, 200).replace(/[([].*/s, "")));
    if (!known || index === wanted || (known.field === "abstract" && textColumn !== undefined)) continue;
    const rank = known.rank + (exact ? 0 : 0.5);
    if (rank >= (ranks[known.field] ?? Infinity)) continue;
    layout[known.field] = index;
    ranks[known.field] = rank;
  }
  return wanted < 0 ? layout : { ...layout, abstract: wanted };
}

function indexOfHeader(headers: string[], name: string): number {
  const exact = headers.indexOf(name);
  return exact >= 0 || keyOf(name) === "" ? exact : headers.findIndex((header) => keyOf(header) === keyOf(name));
}

/** A row as a record. Every cell that no field takes is kept under its header. `headers` are distinct. */
export function rowRecord(headers: string[], layout: Layout, cells: string[]): RawRecord {
  const cell = (field: Field): string => cells[layout[field] ?? -1] ?? "";
  const taken = new Set(Object.values(layout));
  // A date says more than its year, and a cell that is not the identifier its header promises is still the user's.
  if (!/^(?:\d{4}(?:\.0)?)?$/.test(cell("year"))) taken.delete(layout.year ?? -1);
  if (cell("doi") !== "" && !doiIn(cell("doi"))) taken.delete(layout.doi ?? -1);
  if (cell("pmid") !== "" && !pmidIn(cell("pmid"))) taken.delete(layout.pmid ?? -1);
  const others = cells.flatMap((value, index) =>
    taken.has(index) || (value === "" && !headers[index]) ? [] : [[headers[index] || `Column ${index + 1}`, value]],
  );
  const keys = keysOf(headers);
  const under = (header: RegExp): string[] => cells.filter((_, index) => header.test(keys[index] ?? ""));
  const isResearch =
    (layout.doi ?? layout.pmid) !== undefined ||
    under(RETRACTED_HEADER).length > 0 ||
    /abstract|^ab$|^n2$/.test(keys[layout.abstract ?? -1] ?? "");
  // Among a class's essays, "Type" is something else.
  const types = isResearch ? TYPE_HEADERS.map((key) => cells[keys.indexOf(key)]).filter(Boolean) : [];
  return {
    title: cell("title"),
    abstract: cell("abstract"),
    authors: splitAuthors(cell("authors")),
    year: cell("year"),
    journal: cell("journal"),
    doi: doiIn(cell("doi")) ?? linkedDoi(under(LINK_HEADER).join("\n")),
    pmid: cell("pmid"),
    publicationTypes: types.slice(0, 1),
    retraction: {
      isRetracted: under(RETRACTED_HEADER).some((value) => /^(?:true|yes|y|1|retracted)$/i.test(value)),
      notes: [...under(NOTE_HEADER), ...types],
    },
    columns: Object.fromEntries(others),
    isResearch,
  };
}

/** The rows of a table share their headers. */
const knownKeys = new WeakMap<string[], string[]>();

function keysOf(headers: string[]): string[] {
  const keys = knownKeys.get(headers) ?? headers.map(keyOf);
  knownKeys.set(headers, keys);
  return keys;
}

/** A row's cells, trimmed. */
export type Row = string[];
