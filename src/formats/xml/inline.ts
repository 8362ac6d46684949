import { asCitation, subscript, superscript, withCitationsApart } from "../records/markup.ts";
import { childrenOf, descendants, type Element, find } from "./elements.ts";

/** What is set apart from the running text, or is another form of something that is in it. */
const NOT_TEXT = new Set(
  `fig fig-group table table-wrap table-wrap-group graphic inline-graphic media caption supplementary-material code
  preformat disp-formula disp-formula-group chem-struct-wrap array fn fn-group ref-list kwd-group sec-meta object-id
  label permissions annotation annotation-xml mphantom`.split(/\s+/),
);

/** MathML's accents, and the combining marks that stand for them. */
const ACCENTS = new Map(
  Object.entries({ ".˙·⋅": "\u0307", "¯‾_―-": "\u0304", "^ˆ": "\u0302", "~˜∼": "\u0303", "→": "\u20D7" }).flatMap(
    ([signs, mark]) => [...signs].map((sign) => [sign, mark]),
  ),
);

/** An element's text on one line, without its markup. */
export function lineOf(element: Element | undefined): string {
  return element ? textOf(element).replace(/\s+/g, " ").trim() : "";
}

/** An element's text without its markup, with its white space as written. */
export function textOf(node: Element | string): string {
  if (typeof node === "string") return node;
  if (NOT_TEXT.has(node.name)) return "";
  if (node.name === "math")
    return mathOf(node)
      .replace(/[\u2061-\u2064]/g, "")
      .normalize();
  const math = node.name === "alternatives" || node.name === "inline-formula" ? descendants(node, "math") : [];
  if (math.length > 0) return textOf(math[0]);

  const parts = node.children.map((child) => (isCitation(child) ? asCitation(textOf(child)) : textOf(child)));
  const text = withCitationsApart(parts.join(""));
  // EndNote has <style face="bold superscript"> where others have <sup>.
  const kind = /superscript|subscript/.exec(node.attributes.face ?? "")?.[0] ?? node.name;
  switch (kind) {
    case "sup":
    case "superscript":
      return node.children.some(isCitation) ? citation(text) : superscript(text);
    case "sub":
    case "inf":
    case "subscript":
      return subscript(text);
    case "xref":
      if (/^(?:fn|table-fn|aff|corresp|author-notes)$/.test(node.attributes["ref-type"] ?? "")) return "";
      return find(node, "sup") ? citation(descendantText(node)) : text;
    case "tex-math":
      // PubMed Central wraps each formula in a whole LaTeX file.
      return (text.split("\\begin{document}").at(-1) ?? "").replace(/\\end\{document\}|\$/g, "").trim();
    case "break":
    case "br":
    case "p":
      return ` ${text} `;
    default:
      return text;
  }
}

function isCitation(node: Element | string): boolean {
  return (
    typeof node !== "string" && node.name === "xref" && /^(?:bibr?|ref|other|)$/.test(node.attributes["ref-type"] ?? "")
  );
}

function descendantText(node: Element | string): string {
  return typeof node === "string" ? node : node.children.map(descendantText).join("");
}

/** A raised citation would read as a power: "in 2019³". */
function citation(text: string): string {
  return `[${text.trim().replace(/^[[(]|[\])]$/g, "")}]`;
}

/** A formula as it would be typed on one line. White space between MathML's elements means nothing. */
function mathOf(element: Element): string {
  if (NOT_TEXT.has(element.name)) return "";
  const parts = childrenOf(element).map(mathOf);
  const [base = "", second = "", third = ""] = parts;
  switch (element.name) {
    case "msup":
      return base + power(second);
    case "msub":
    case "munder":
      return base + subscript(second);
    case "msubsup":
    case "munderover":
      return base + subscript(second) + power(third);
    case "mover":
      return base + (ACCENTS.get(second) ?? second);
    case "mfrac":
      return `${grouped(base)}/${grouped(second)}`;
    case "msqrt":
      return `√${grouped(parts.join(""))}`;
    case "mroot":
      return `${superscript(second)}√${grouped(base)}`;
    case "mfenced":
      return `${element.attributes.open ?? "("}${parts.join(",")}${element.attributes.close ?? ")"}`;
    case "mspace":
      return " ";
    case "mtable":
    case "mtr":
      return parts.join(" ");
    case "mtext":
      return element.children.map(textOf).join("");
    default:
      return parts.length > 0 ? parts.join("") : element.children.join("").trim();
  }
}

function power(exponent: string): string {
  return /\p{L}/u.test(exponent) ? `^${grouped(exponent)}` : superscript(exponent);
}

function grouped(term: string): string {
  return /.[-+−±×/= ]/.test(term) ? `(${term})` : term;
}
