import type { Document } from "../../document/document.ts";
import { outlineOf, type Step, stepsOf } from "../outline.ts";
import { printable } from "../terminal.ts";
import { cautionsOf, doiLink, findingOf, headingOf, linkOf, quoteOf, titleOf } from "../wording.ts";

/** Parsers give up on deeper lists. Each item names what it is a reason for, so no link is lost. */
const MAX_DEPTH = 8;

export async function* writeMarkdown(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  let gap = "";
  for await (const document of documents) {
    yield `${gap}${blocksOf(document).filter(Boolean).join("\n\n")}\n`;
    gap = "\n";
  }
}

function blocksOf(document: Document): (string | undefined)[] {
  const outline = outlineOf(document);
  const headings = new Map([
    [outline.main, "Main conclusion"],
    [outline.others.at(0), "Other arguments"],
    [outline.unlinked.at(0), "Not linked"],
  ]);
  const list = stepsOf(outline).map((step) => {
    const heading = step.depth === 0 && headings.get(step.component);
    return heading ? `\n## ${heading}\n\n${itemOf(step)}` : itemOf(step);
  });
  return [
    `# ${escaped(titleOf(document))}`,
    citationOf(document),
    ...cautionsOf(document).map((caution) => `**Note:** ${escaped(caution)}`),
    findingOf(document),
    list.join("\n").trimStart(),
  ];
}

function citationOf({ meta: { authors, journal, year, doi, pmid } }: Document): string {
  const parts = [authors?.join("; "), journal, year, pmid && `PMID ${pmid}`];
  const link = doiLink(doi);
  const texts = parts.flatMap((part) => (part ? escaped(String(part)) : []));
  if (doi) texts.push(link ? `[${escaped(doi)}](${link})` : escaped(doi));
  return texts.length > 0 ? `Source: ${texts.join(", ")}` : "";
}

function itemOf({ component, depth, link, repeated }: Step): string {
  const name = escaped(headingOf(component));
  const lead = link
    ? `**${escaped(linkOf(link.relation))}** of ${escaped(link.target.id)} from ${name}`
    : `**${name}**`;
  const body = repeated ? ", shown above" : `: “${escaped(quoteOf(component))}”`;
  return `${"  ".repeat(Math.min(depth, MAX_DEPTH))}- ${lead}${body}`;
}

/** For text that does not start a line. It can make no markup, HTML, formula or link, in CommonMark or on GitHub. */
function escaped(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_[\]<>&#~|$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}
