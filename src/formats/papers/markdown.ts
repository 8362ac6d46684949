import MarkdownIt from "markdown-it";
import type Token from "markdown-it/lib/token.mjs";
import { parseDocument } from "yaml";
import { decode } from "../../io/decoding.ts";
import { tooLarge } from "../../io/files.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { withoutMarkup } from "../records/markup.ts";
import type { RawRecord } from "../records/record.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";
import { type Block, tidy } from "./blocks.ts";
import { manuscriptDocument } from "./manuscript.ts";
import { isIndentedProse, withParagraphsMarked } from "./markdown-indents.ts";

/** markdown-it drops what is nested 100 deep without a word, so the limit is below that. */
const MAX_DEPTH = 50;
const FRONT_MATTER =
  /^\s*(?:---[ \t]*\n(?=[\w"#-]+:|#)|\+\+\+[ \t]*\n)([\s\S]{0,50000}?)\n(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|$)/;

const lexer = new MarkdownIt({ html: true });

export async function* readMarkdown(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const source = decode(path, await file.bytes(TEXT_LIMIT), options.notices)
    .replace(/\r\n?/g, "\n")
    // Text copied from a page may have a no-break space after "#" or "-", which Markdown would not take for a mark.
    .replace(/(?<=\S)\u00A0/g, " ");
  const [header = "", yaml = ""] = FRONT_MATTER.exec(source) ?? [];
  const { abstract, ...fields } = frontMatterFields(yaml);
  const body = source.slice(header.length);
  const tokens = tokensOf(body, path);
  const marked = withParagraphsMarked(body, tokens);
  const blocks = blocksOf(marked === body ? tokens : tokensOf(marked, path));
  const stated = typeof abstract === "string" && abstract !== "" ? blocksOf(tokensOf(abstract, path)) : undefined;
  const lostTable = tokens.some(
    ({ type, content }) => type === "table_open" || (type === "html_block" && /^\s*<table/i.test(content)),
  );
  yield manuscriptDocument({ blocks, fields, abstract: stated, lostTable }, path, options);
}

/** The keys that Pandoc, Quarto and Jekyll share. YAML that is in error is read as far as it can be. */
function frontMatterFields(yaml: string): RawRecord {
  const document = parseDocument(yaml, { schema: "failsafe", uniqueKeys: false });
  const field = (...path: (string | number)[]): string | undefined => {
    const value = document.getIn(path);
    return typeof value === "string" ? value : undefined;
  };
  const key = document.has("authors") ? "authors" : "author";
  const authors = [field(key) ?? field(key, "name")];
  for (let i = 0; document.hasIn([key, i]); i++) authors.push(field(key, i) ?? field(key, i, "name"));
  return {
    title: field("title"),
    abstract: field("abstract"),
    authors: authors.filter((author) => author !== undefined),
    year: field("year") ?? field("date"),
    journal: field("journal"),
    doi: field("doi"),
    pmid: field("pmid"),
  };
}

function tokensOf(source: string, path: string): Token[] {
  const tokens = lexer.parse(source, {});
  if (tokens.some(({ level }) => level > MAX_DEPTH)) {
    throw tooLarge(path, { name: `${MAX_DEPTH} levels of lists and quotations` });
  }
  return tokens;
}

function blocksOf(tokens: readonly Token[]): Block[] {
  return tokens
    .flatMap((token, i): Block[] => {
      if (token.type === "html_block") return paragraphsOf(withoutMarkup(visible(token.content)).split("\n"));
      if (token.type === "code_block") {
        return paragraphsOf(token.content.split(/\n\n+/)).filter(({ text }) => isIndentedProse(text));
      }
      if (token.type !== "inline" || /^(?:\[\^[^\]]{1,50}\]:|\$\$|:::)/.test(token.content)) return [];
      const { type, tag } = tokens[i - 1];
      const inline = token.children ?? [];
      if (type === "heading_open") {
        return [{ kind: "heading", text: textOf(inline).replace(/ \{[#.-][^{}]*\}$/, ""), level: Number(tag[1]) }];
      }
      if (type !== "paragraph_open") return [];
      // A line in bold is a heading by another means.
      const bold = /^(\*\*|__)[^*_\n]{0,100}[^*_\n.!]\1:? *(?:\n|$)/.test(token.content);
      const end = bold ? inline.findIndex(({ type }) => type.endsWith("break")) : 0;
      const heading = textOf(inline.slice(0, end < 0 ? undefined : end));
      return [{ kind: "heading", text: heading }, ...paragraphsOf(end < 0 ? [] : [textOf(inline.slice(end))])];
    })
    .filter(({ text }) => text !== "");
}

function paragraphsOf(texts: string[]): Block[] {
  return texts.map((text) => ({ kind: "paragraph", text: tidy(text) }));
}

/** An HTML block, unless it is a comment, a table, a figure or code. */
function visible(html: string): string {
  return /^\s*<(?:!|\?|table|figure|pre|script|style)/i.test(html)
    ? ""
    : html.replace(/<\/?(?:center|details|summary)>/gi, "");
}

/** The words of a line, without pictures, addresses of links and footnote marks. */
function textOf(inline: readonly Token[]): string {
  const pieces = inline.map(({ type, content }) => {
    if (type === "html_inline") return /^<(?:\/?su[pb]|br ?\/?)>$/i.test(content) ? content : "";
    return type.endsWith("break") ? " " : type === "image" ? "" : content;
  });
  const text = pieces.join("").replace(/\[\^[^[\]\s]{1,50}\]/g, "");
  return tidy(inline.some(({ type }) => type === "html_inline") ? withoutMarkup(text) : text);
}
