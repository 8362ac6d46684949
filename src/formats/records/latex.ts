import { decodeHTMLStrict } from "entities/decode";
import { subscript, superscript } from "./markup.ts";

/** Each accent's command, and its combining mark. */
const ACCENTS = new Map(
  Object.entries({
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    u: "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    r: "\u030A",
    H: "\u030B",
    v: "\u030C",
    d: "\u0323",
    c: "\u0327",
    k: "\u0328",
  }),
);

/** Commands that HTML does not know by the same name, as it does `alpha`, `le` and `times`. */
const SYMBOLS = new Map(
  `ss:ß o:ø O:Ø l:ł L:Ł aa:å AA:Å ae:æ AE:Æ oe:œ OE:Œ i:i j:j ldots:… dots:… cdot:· circ:° degree:° infty:∞ to:→ sim:∼
  neq:≠ less:< greater:> endash:– emdash:— quoteright:’ quoteleft:‘ quotesingle:' quotedblleft:“ quotedblright:”
  copyright:© registered:® trademark:™ backslash:\\ asciitilde:~ underscore:_ percent:% dollar:$ bar:|`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

const STYLE =
  /^(?:text(?:it|bf|rm|sc|sf|tt|sl|up|normal)?|math(?:rm|it|bf|sf|tt|cal|bb)|emph|em|it|bf|sc|rm|mbox|url|ensuremath|relax|mkbib\w+)$/;

const ACCENTED = /\\(?:([`'^~=."]) ?|([urHvdck])(?: |(?=\{)))(?:\{\\?([a-zA-Z])\}|\\([ij])\b ?|([a-zA-Z]))/g;

/** A formula: it holds a command, a script or a relation, or is one symbol. "$5 and $10" is money. */
const MATH = /(?<!\\)\$(?!\d[^$]{0,200}\$\d)(?=[^$]{0,200}[\\^_<>=]|[^\s$]{1,3}\$)([^\s$](?:[^$]{0,200}[^\s$\\])?)\$/g;

/**
 * A BibTeX value as plain text. Databases write plain text there as often as LaTeX, so a bare `%`, `$`, `&`, `_` or `~`
 * stays as it is, and so does a command that is not known.
 */
export function withoutLatex(value: string): string {
  return value
    .replace(/\{\[\}|\{\]\}|\{''\}/g, (group) => group.slice(1, -1))
    .replace(ACCENTED, (_, sign, name, ...letters) =>
      `${letters.slice(0, 3).find(Boolean)}${ACCENTS.get(sign ?? name)}`.normalize(),
    )
    .replace(MATH, (_, formula) => withScripts(formula))
    .replace(/\\text(super|sub)script\{([^{}]*)\}/g, (_, kind, text) =>
      (kind === "sub" ? subscript : superscript)(text),
    )
    .replace(/\\([a-zA-Z]+)( ?)|\\([%&$#_{}])|(\\[\\,; ])|[{}]/g, (_, name, space, escaped, gap) =>
      name ? commandText(name, space) : (escaped ?? (gap ? " " : "")),
    )
    .replace(/``([^`']{0,300})''/g, "“$1”")
    .replace(/(?<!-)-{2,3}(?!-)/g, (dashes) => (dashes.length === 2 ? "–" : "—"));
}

function withScripts(formula: string): string {
  const plain = formula
    .replace(/\^\{?\\circ\}?/g, "°")
    .replace(/([_^])(?:\{([^{}]*)\}|(\w))/g, (_, sign, group, one) =>
      (sign === "^" ? superscript : subscript)(group ?? one),
    );
  // The braces end a command that the formula ends in.
  return `${plain}{}`;
}

function commandText(name: string, space: string): string {
  if (STYLE.test(name)) return "";
  if (name === "par") return "\n";
  const bare = name.replace(/^(?:text|var|up(?=[a-z]{2}))/, "");
  const symbol = SYMBOLS.get(bare) ?? decodeHTMLStrict(`&${bare};`);
  if (symbol === `&${bare};`) return `\\${name}${space}`;
  // The space after a letter's command only ends the command: "Bj\o rn".
  return /\p{Script=Latin}/u.test(symbol) ? symbol : symbol + space;
}
