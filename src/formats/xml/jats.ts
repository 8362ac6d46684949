import type { Block } from "../papers/blocks.ts";
import type { Paper } from "../papers/paper.ts";
import type { RawRecord } from "../records/record.ts";
import type { RetractionSigns } from "../records/retraction.ts";
import { descendants, type Element, find, findAll } from "./elements.ts";
import { lineOf } from "./inline.ts";

/** Abstracts that stand beside the real one. */
const LESSER_ABSTRACT = /graphic|teaser|toc|summary|highlight|key|short|precis|lay|plain|editor|video|significance/i;
/** Elements that end the paragraph before them. JATS allows lists and quotations inside a paragraph. */
const BLOCKS = new Set("sec title p list list-item def-list def-item disp-quote boxed-text statement".split(" "));

/** A JATS `article`. Its `back`, and any `sub-article` such as a referee's report, is left out. */
export function jatsPaper(article: Element): Paper {
  const meta = find(article, "front/article-meta");
  return {
    fields: {
      ...fieldsOf(meta, find(article, "front/journal-meta")),
      publicationTypes: [article.attributes["article-type"] ?? ""],
      retraction: retractionOf(meta),
      isResearch: true,
    },
    abstract: abstractOf(meta, article.attributes["xml:lang"] ?? "en"),
    body: blocksOf(find(article, "body"), 0),
  };
}

function fieldsOf(meta: Element | undefined, journal: Element | undefined): RawRecord {
  const id = (type: string): string =>
    lineOf(findAll(meta, "article-id").find(({ attributes }) => attributes["pub-id-type"] === type));
  const dates = findAll(meta, "pub-date");
  // A paper is cited by the year of its issue, which may be later than the year it went online.
  const issued = dates.find(({ attributes }) => /ppub|collection|print/.test(Object.values(attributes).join(" ")));
  const titles = [find(meta, "title-group/article-title"), find(meta, "title-group/subtitle")];
  return {
    title: titles.map(lineOf).filter(Boolean).join(": "),
    authors: findAll(meta, "contrib-group")
      .filter(({ attributes }) => !/editor|reviewer|section/.test(attributes["content-type"] ?? ""))
      .flatMap((group) => findAll(group, "contrib"))
      .filter(({ attributes }) => (attributes["contrib-type"] ?? "author") === "author")
      .map(nameOf),
    year: lineOf(find(issued ?? dates.at(0), "year")),
    journal: lineOf(find(journal, "journal-title-group/journal-title", "journal-title", "journal-id")),
    doi: id("doi"),
    pmid: id("pmid"),
  };
}

/** A study points forward to its retraction, and the notice points back at the study. */
function retractionOf(meta: Element | undefined): RetractionSigns {
  const links = descendants(meta, "related-article").map(({ attributes }) => attributes["related-article-type"]);
  const isDated = descendants(meta, "date").some(({ attributes }) => attributes["date-type"] === "retracted");
  const isMarked = descendants(meta, "custom-meta").some((entry) => /is-retracted ?(?:yes|true)$/i.test(lineOf(entry)));
  return {
    isRetracted: links.includes("retraction-forward") || links.includes("retraction") || isDated || isMarked,
    isNotice: links.includes("retracted-article"),
  };
}

function nameOf(contributor: Element): string {
  const name = find(contributor, "name", "name-alternatives/name", "string-name", "collab");
  if (!name) return "";
  const parts = [find(name, "surname"), find(name, "given-names")].map(lineOf).filter(Boolean);
  // A group lists its members inside its name.
  const own = name.children.filter((child) => typeof child === "string" || !/contrib|xref/.test(child.name));
  return parts.join(", ") || lineOf({ ...name, children: own });
}

/** The main abstract, and of several languages the English one. */
function abstractOf(meta: Element | undefined, language: string): Block[] {
  const rank = ({ attributes }: Element): number =>
    (LESSER_ABSTRACT.test(attributes["abstract-type"] ?? "") ? 2 : 0) +
    (/^en/i.test(attributes["xml:lang"] ?? language) ? 0 : 1);
  const abstracts = [...findAll(meta, "abstract"), ...findAll(meta, "trans-abstract")]
    .sort((a, b) => rank(a) - rank(b))
    .map((abstract) => blocksOf(abstract, 0));
  return abstracts.find((blocks) => blocks.some(({ kind }) => kind === "paragraph")) ?? [];
}

/** The headings and paragraphs in an element. `level` is the number of sections around its children. */
function blocksOf(parent: Element | undefined, level: number): Block[] {
  const blocks: Block[][] = [];
  let inline: Element["children"] = [];
  for (const child of parent?.children ?? []) {
    if (typeof child === "string" || !BLOCKS.has(child.name)) {
      inline.push(child);
      continue;
    }
    blocks.push(paragraph(inline));
    inline = [];
    if (child.name !== "title") blocks.push(blocksOf(child, child.name === "sec" ? level + 1 : level));
    else if (parent?.name === "sec") blocks.push([{ kind: "heading", text: lineOf(child), level }]);
  }
  return [...blocks.flat(), ...paragraph(inline)];
}

function paragraph(children: Element["children"]): Block[] {
  const text = lineOf({ name: "p", attributes: {}, children });
  return text === "" ? [] : [{ kind: "paragraph", text }];
}
