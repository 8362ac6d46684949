import type { Document, Feedback } from "../../document/document.ts";
import {
  type EssayOutline,
  essayOutlineOf,
  QUESTIONS_HEADING,
  silenceOn,
  topicOf,
} from "../../present/essay-wording.ts";
import { outlineOf, partsOf, type Step, stepsUnder } from "../../present/outline.ts";
import { printable } from "../../present/terminal.ts";
import {
  cautionsOf,
  doiLink,
  findingOf,
  headingOf,
  labelledSentencesOf,
  linkOf,
  quoteOf,
  SENTENCES_HEADING,
  titleOf,
} from "../../present/wording.ts";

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
  const questions = silenceOn(document) ?? document.feedback?.map(questionOf).join("\n");
  const sentences = labelledSentencesOf(document)
    .map(({ heading, quote }) => `- **${escaped(heading)}**: “${escaped(quote)}”`)
    .join("\n");
  return [
    `# ${escaped(titleOf(document))}`,
    citationOf(document),
    ...cautionsOf(document).map((caution) => `**Note:** ${escaped(caution)}`),
    findingOf(document),
    listOf(document),
    sentences && `## ${SENTENCES_HEADING}\n\n${sentences}`,
    questions && `## ${QUESTIONS_HEADING}\n\n${questions}`,
  ];
}

function listOf(document: Document): string {
  const outline = outlineOf(document);
  const essay = essayOutlineOf(document);
  const { parts, reasons } = essay ?? { ...outline, parts: partsOf(outline) };
  const headings = new Map(parts.map(({ heading, tops }) => [tops[0], heading]));
  const list = stepsUnder(parts, reasons).map((step) => {
    const heading = step.depth === 0 && headings.get(step.component);
    const item = itemOf(step, essay ? essayLeadOf(step, essay) : leadOf(step));
    return heading ? `\n## ${heading}\n\n${item}` : item;
  });
  return list.join("\n").trimStart();
}

function questionOf(feedback: Feedback): string {
  return `- **${escaped(topicOf(feedback))}**: “${escaped(feedback.quote)}”\\\n  Question: ${escaped(feedback.question)}`;
}

function citationOf({ meta: { authors, journal, year, doi, pmid } }: Document): string {
  const parts = [authors?.join("; "), journal, year, pmid && `PMID ${pmid}`];
  const link = doiLink(doi);
  const texts = parts.flatMap((part) => (part ? escaped(String(part)) : []));
  if (doi) texts.push(link ? `[${escaped(doi)}](${link})` : escaped(doi));
  return texts.length > 0 ? `Source: ${texts.join(", ")}` : "";
}

function leadOf({ component, link }: Step): string {
  const name = escaped(headingOf(component));
  return link ? `**${escaped(linkOf(link.relation))}** of ${escaped(link.target.id)} from ${name}` : `**${name}**`;
}

function essayLeadOf({ component, link, depth }: Step, { nameOf }: EssayOutline): string {
  return `**${escaped(nameOf(component))}**${link && depth > MAX_DEPTH ? `, under ${escaped(link.target.id)}` : ""}`;
}

function itemOf({ component, depth, repeated }: Step, lead: string): string {
  const body = repeated ? ", shown above" : `: “${escaped(quoteOf(component))}”`;
  return `${"  ".repeat(Math.min(depth, MAX_DEPTH))}- ${lead}${body}`;
}

/** For text that does not start a line. It can make no markup, HTML, formula or link, in CommonMark or on GitHub. */
function escaped(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_[\]<>&#~|$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}
