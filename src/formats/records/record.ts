import { createDocument, type Flag, MAX_TEXT_LENGTH, type Meta } from "../../document/document.ts";
import { tooLarge } from "../../io/files.ts";
import { stemOf } from "../../io/ids.ts";
import type { Outcome } from "../../io/reader.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";
import { withoutMarkup } from "./markup.ts";
import { isRetracted, type RetractionSigns } from "./retraction.ts";

/** A bibliographic record's fields, as the export has them. */
export interface RawRecord {
  title?: string;
  /** Its paragraphs or labelled sections are lines: "RESULTS: Pain fell.". A list is a field that was repeated. */
  abstract?: string | string[];
  authors?: string[];
  /** A year, or any date that holds one. */
  year?: string;
  journal?: string;
  /** A DOI, or text that holds one, such as its URL. */
  doi?: string;
  pmid?: string;
  /** Each may be a list: "Article; Retracted Publication". */
  publicationTypes?: string[];
  retraction?: RetractionSigns;
  columns?: Record<string, string>;
  /** It comes from a database of research. */
  isResearch?: boolean;
}

const PLACEHOLDER = new RegExp(
  "^(?:|0|n ?a|nan|null|none|nil|missing|unknown|unavailable|abstract|not (?:available|applicable|provided)|" +
    "(?:abstract )?(?:no|without) (?:abstract|summary)(?: (?:is |was )?(?:available|provided|found|present))?" +
    "(?: for this (?:article|item|record|paper))?|" +
    "(?:an |the )?abstract (?:is )?(?:not (?:available|provided|found|required)|unavailable|missing)" +
    "(?: for this (?:article|item|record|paper))?|" +
    "abstract available from the publisher|(?:figure|formula|image) see text|" +
    "(?:this (?:article|item|record|paper) (?:has no|does not have an)|there is no) abstract)$",
);

/** What a spreadsheet leaves of a text that it took for a formula. */
export const SPREADSHEET_ERROR = /^#(?:NAME\?|VALUE!|REF!|ERROR!)$/;

const NO_AUTHOR = /^\[no authors? (?:names? )?(?:available|listed|found)\],?$/i;

/** The document for the `number`th record of a file, counted from 1; or a failure, if its text is over the limit. */
export function recordDocument(raw: RawRecord, path: string, number: number): Outcome {
  const parts = [raw.abstract ?? []].flat();
  if (parts.reduce((sum, part) => sum + part.length + 1, -1) > MAX_TEXT_LENGTH) {
    return tooLarge(`${path}, record ${number}`, TEXT_LIMIT);
  }
  const distinct = [...new Set(parts.map(withoutMarkup))].filter((part) => !isPlaceholder(part));
  // Some exports give the abstract twice, once cut short.
  const text = distinct
    .filter((part, i) => !(distinct[i - 1]?.startsWith(part) || distinct[i + 1]?.startsWith(part)))
    .join("\n");
  const authors = raw.authors?.flatMap((name) => oneLine(name) ?? []).filter((name) => !NO_AUTHOR.test(name));
  const types = [
    ...new Set(raw.publicationTypes?.flatMap((list) => list.split(/[;|\n]/)).flatMap((type) => oneLine(type) ?? [])),
  ];
  const fields: Meta = {
    title: oneLine(raw.title),
    authors: authors?.length ? authors : undefined,
    year: yearIn(raw.year),
    journal: oneLine(raw.journal),
    doi: doiIn(raw.doi),
    pmid: pmidIn(raw.pmid),
    publicationTypes: types.length > 0 ? types : undefined,
    columns: Object.keys(raw.columns ?? {}).length > 0 ? raw.columns : undefined,
    source: path,
  };
  const meta: Meta = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const document = createDocument(meta.pmid ?? `${stemOf(path)}-${number}`, text, meta);
  const flags: Flag[] = text === "" ? ["no-abstract"] : [];
  if (isRetracted(raw.retraction ?? {}, types, meta.title, text)) flags.push("retracted");
  return { ...document, ...(flags.length > 0 && { flags }), ...(raw.isResearch && { genre: "research" }) };
}

export function isPlaceholder(text: string): boolean {
  if (SPREADSHEET_ERROR.test(text)) return true;
  const words = text.length < 100 && text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
  return words !== false && PLACEHOLDER.test(words.trim());
}

function oneLine(text = ""): string | undefined {
  return withoutMarkup(text).replace(/\n+/g, " ") || undefined;
}

function yearIn(date = ""): number | undefined {
  const year = /(?<!\d)(?:1[5-9]|20)\d\d(?=\D|$|[01]\d[0-3]\d(?!\d))/.exec(date);
  return year ? Number(year[0]) : undefined;
}

/** The first DOI in a text, bare and in lower case: DOIs ignore case. */
export function doiIn(text = ""): string | undefined {
  const unescaped = text.replace(/%[2-7][\dA-F]/gi, decodeURIComponent);
  return /(?<!\d)10\.\d{4,9}\/\S{1,300}/
    .exec(unescaped)?.[0]
    .toLowerCase()
    .replace(/[.,;]+$/, "");
}

/** The DOI in a link or a note, where other numbers may look like one. */
export function linkedDoi(text: string): string | undefined {
  return doiIn(/(?:doi\.org\/|^doi:\s*|^(?=10\.))\S+/im.exec(text)?.[0]);
}

/** "123", "PMID: 123", "MEDLINE:123", a PubMed link, or the "123.0" that a data frame makes of it. */
export function pmidIn(text = ""): string | undefined {
  // A spreadsheet may have grouped the digits, or given an exponent. With too few decimals, that has lost digits.
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/^\d{1,3}(?:[,.'\s]\d{3}){1,2}$/, (digits) => digits.replace(/\D/g, ""))
    .replace(/^(\d)[.,](\d+)E\+?(\d+)$/i, (all, one, rest, power) =>
      rest.length === Number(power) ? one + rest : `?${all}`,
    );
  const label = String.raw`(?:pmid|pubmed|medline|nlm)[\s:]*|https?://[\w.]*ncbi\.nlm\.nih\.gov/(?:pubmed/)?`;
  return new RegExp(String.raw`^(?:${label})?([1-9]\d{0,8})(?:\.0|/)?(?![\w.-])`, "i").exec(plain)?.[1];
}
