import { decodeHTMLStrict } from "entities/decode";

const HEADING = "h[1-6]|title|st";
const BLOCK = "p|div|br|sec|section|abstract|abstracttext|para|simple-para|list|list-item|ul|ol|li|tr|hr|blockquote";
const INLINE =
  "a|b|i|u|em|strong|italic|bold|underline|span|font|small|sc|scp|tt|sup|sub|inf|xref|ext-link|uri|img|math|" +
  "table|tbody|td|th|inline-formula|tex-math|named-content|styled-content";
const ATTRIBUTES = String.raw`(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*`;
const PREFIX = String.raw`(?:jats|mml|ce|html|ns\d):`;

// Only a known name with well-formed attributes is a tag, so "dose<max and age>60" is prose.
const TAG = new RegExp(`</?(?:${PREFIX}[\\w-]+|${HEADING}|${BLOCK}|${INLINE})${ATTRIBUTES}/?>`, "gi");
const BLOCK_TAG = new RegExp(`</?(?:${PREFIX})?(?:${BLOCK})${ATTRIBUTES}/?>`, "gi");
const INLINE_TAG = /<\/?(?:jats:)?(?:b|i|em|strong|italic|bold)>/gi;
const HEADING_ELEMENT = new RegExp(`<((?:${PREFIX})?(?:${HEADING}))${ATTRIBUTES}>([^<]{0,200})</\\1>`, "gi");
const SCRIPT_ELEMENT = new RegExp(`<((?:${PREFIX})?(su[pb]|inf))>([^<]{0,200})</\\1>`, "gi");

const CITATION_ELEMENT = new RegExp(
  `<((?:${PREFIX})?xref)${ATTRIBUTES}>(?:<(?:jats:)?sup>)?([^<]{1,200})(?:</(?:jats:)?sup>)?</\\1>`,
  "gi",
);

/** Stand-ins while tags are taken out: a paragraph's edge, and the end of a heading. No text holds them. */
const BREAK = "\x01";
const JOIN = "\x02";

/** Stand-ins for the edges of a citation. */
const [CITED, END_CITED] = ["\x03", "\x04"];
const CITATION = `${CITED}[^${CITED}${END_CITED}]*${END_CITED}`;
const CITATIONS = new RegExp(`${CITATION}(?:[,;–-] ?${CITATION})*`, "g");

/** Text as a database exports it, without its tags and character references. A heading becomes a label: "Results: ". */
export function withoutMarkup(marked: string): string {
  // Some exports escape their text twice.
  const clean = decodeHTMLStrict(decodeHTMLStrict(marked))
    .normalize()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u00AD\uFEFF]/gu, "")
    .replace(INLINE_TAG, "")
    .replace(CITATION_ELEMENT, (_, _name, mark) => asCitation(mark));
  const text = withCitationsApart(clean)
    .replace(SCRIPT_ELEMENT, (_, _name, kind, inner) => (/sup/i.test(kind) ? superscript(inner) : subscript(inner)))
    .replace(HEADING_ELEMENT, (_, _name, title) => labelOf(title))
    .replace(BLOCK_TAG, BREAK)
    .replace(TAG, "");
  return text.replace(/[\s\p{Cc}]+/gu, spaceFor).trim();
}

/** Marks a citation's text for `withCitationsApart`. */
export function asCitation(mark: string): string {
  return `${CITED}${mark}${END_CITED}`;
}

/** A bare number that cites must not join the word or number before it: "in 2019[3,4]", and not "in 20193,4". */
export function withCitationsApart(text: string): string {
  return text.replace(CITATIONS, (run: string, at: number) => {
    const marks = run.replaceAll(CITED, "").replaceAll(END_CITED, "");
    return /^\d[\d\s,;–-]*$/.test(marks) && /[^\s[(>]/.test(text[at - 1] ?? "") ? `[${marks}]` : marks;
  });
}

function labelOf(title: string): string {
  const label = title.trim().replace(/ ?[:.]$/, "");
  return /^(?:abstract)?$/i.test(label) ? BREAK : `${BREAK}${label}:${JOIN}`;
}

function spaceFor(gap: string): string {
  if (gap.startsWith(JOIN)) return " ";
  if (gap.includes(BREAK)) return "\n";
  const lineEnds = gap.split("\n").length - 1;
  return lineEnds === 0 ? " " : "\n".repeat(Math.min(lineEnds, 2));
}

const PLAIN = "0123456789+-−–=()";

/** "2" as "²". What Unicode cannot raise follows a caret, unless it reads well on the line, as "th" and "®" do. */
export function superscript(text: string): string {
  return shifted(text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾") ?? (/^[-−–+]?\d+\.\d+$/.test(text) ? `^${text}` : raisedList(text));
}

/** Citation marks such as "3,4" must not join the number before them. */
function raisedList(text: string): string {
  return /^\d[\d,\s–-]*$/.test(text) ? `[${text}]` : text;
}

/** "2" as "₂". What Unicode cannot lower stays on the line: "Cmax". */
export function subscript(text: string): string {
  return shifted(text, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎") ?? text;
}

function shifted(text: string, forms: string): string | undefined {
  const places = [...text.trim()].map((character) => PLAIN.indexOf(character));
  return places.includes(-1) ? undefined : text.replace(/\S/g, (character) => forms[PLAIN.indexOf(character)]);
}
