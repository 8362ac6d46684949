// The search of the viewer's list, in a report and on the server alike.
import type { Document } from "../document/document.ts";

/** What a search looks in: a line for each field, so that no phrase runs from one into the next. */
export function searchableOf({ id, meta, text }: Document): string {
  const { title, authors = [], year, journal, doi, pmid } = meta;
  const fields = [id, title, ...authors, year, journal, doi, pmid && `#${pmid}`, text];
  return fields.map((field) => plain(String(field ?? ""))).join("\n");
}

const PMID = /(?:\bpmid ?:? ?|\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|pubmed\.gov|\/pubmed)\/)(?<pmid>\d+)\S*/;
/** After `doi:`, or within a link: doi.org's, a publisher's or a library's proxy's. */
const DOI = /(?:\bdoi(?: ?: ?| )\S*?|\S*[/=])(?<doi>10\.[\d.]{4,}(?:\/|%2f)[^\s"?]+)\S*/;
/** A phrase that is still being typed has no closing mark. */
const PHRASE = /"(?<phrase>[^"]*)"?/;
const TERM = new RegExp([PHRASE, PMID, DOI, /(?<word>[^\s"]+)/].map(({ source }) => source).join("|"), "g");

/**
 * A test of `searchableOf`'s result: it holds every term of the query, whatever the letter case and accents. A bare word
 * may be part of a longer one. A "quoted phrase" and a word with a `*`, which stands for any letters, match whole words.
 */
export function searchFor(query: string): (searchable: string) => boolean {
  const patterns = Array.from(plain(query).matchAll(TERM), ({ groups = {} }) => {
    const { phrase, pmid, doi, word } = groups;
    if (pmid) return whole(`(?:#|pmid:? ?)${pmid}`);
    if (doi) return whole(literal(decoded(doi).replace(/[.,;:)\]>/]+$/, "")));
    if (word && !word.includes("*")) return new RegExp(literal(word), "u");
    const words = (phrase ?? word).trim().split(/(?<=[^ -])[ -]+(?=[^ -])/);
    return whole(words.map(withWildcards).join("[ -]+"));
  });
  return (searchable) => patterns.every((pattern) => pattern.test(searchable));
}

/** Only Latin letters and digits make a word go on, since other scripts may put no spaces between words. */
function whole(pattern: string): RegExp {
  const edge = "(?!(?<=[a-z\\d])[a-z\\d])";
  return new RegExp(`${edge}${pattern}${edge}`, "u");
}

/** Each `*` but the last stops at the first place that it can, so that no query makes the matcher try them all. */
function withWildcards(word: string): string {
  const letter = "[\\p{L}\\p{N}]";
  const [first, ...rest] = word.split(/\*+/).map(literal);
  const after = (piece: string, at: number): string =>
    at < rest.length - 1 ? `(?:(?!${piece})${letter})*${piece}` : `${letter}*${piece}`;
  return first + rest.map(after).join("");
}

function literal(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** A link escapes a DOI's punctuation, which is all ASCII. */
function decoded(doi: string): string {
  return doi.replace(/%([2-7][\da-f])/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]|[\u00AD\u200B]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .toLowerCase();
}
