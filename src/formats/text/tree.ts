import type { Component, Document, Feedback, Relation } from "../../document/document.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { essayOutlineOf, QUESTIONS_HEADING, silenceOn, topicOf } from "../../present/essay-wording.ts";
import { type Outline, outlineOf, type Part, partsOf } from "../../present/outline.ts";
import { wrap } from "../../present/terminal.ts";
import {
  cautionsOf,
  findingOf,
  headingOf,
  labelledSentencesOf,
  linkOf,
  quoteOf,
  SENTENCES_HEADING,
  titleOf,
} from "../../present/wording.ts";

const MIN_WIDTH = 30;
const INDENT = 3;
const MAX_DEPTH = 12;

export async function* writeTrees(
  documents: AsyncIterable<Document>,
  { width }: WriterOptions,
): AsyncGenerator<string> {
  let gap = "";
  for await (const document of documents) {
    yield gap + treeOf(document, width);
    gap = "\n";
  }
}

/** A graph for a person to read: the main conclusion with its reasons beneath it, other arguments, then the rest. */
export function treeOf(document: Document, width: number): string {
  const { parts, reasons, nameOf } = essayOutlineOf(document) ?? plainOutlineOf(document);
  const page = new Page(Math.max(width, MIN_WIDTH), reasons, nameOf);
  page.title(titleOf(document));
  for (const caution of cautionsOf(document)) page.note(`Note: ${caution}`);
  const finding = findingOf(document);
  if (finding) page.section(finding, []);
  for (const { heading, tops } of parts) page.section(heading, tops);
  const sentences = labelledSentencesOf(document);
  if (sentences.length > 0) page.section(SENTENCES_HEADING, []);
  for (const { heading, quote } of sentences) page.sentence(heading, quote);
  const { feedback = [] } = document;
  const silence = silenceOn(document);
  if (silence || feedback.length > 0) page.section(QUESTIONS_HEADING, []);
  if (silence) page.note(silence);
  for (const question of feedback) page.question(question);
  return `${page.lines.join("\n")}\n`;
}

/** The line above a component's quote. `relation` leads to the component that it stands under. */
type Naming = (component: Component, relation?: Relation) => string;

function plainOutlineOf(document: Document): { parts: Part[]; reasons: Outline["reasons"]; nameOf: Naming } {
  const outline = outlineOf(document);
  const nameOf: Naming = (component, relation) => (relation ? `${linkOf(relation)} from ` : "") + headingOf(component);
  return { parts: partsOf(outline), reasons: outline.reasons, nameOf };
}

class Page {
  readonly lines: string[] = [];
  readonly #width: number;
  readonly #reasons: Outline["reasons"];
  readonly #nameOf: Naming;
  readonly #shown = new Set<string>();
  /** Components so deep that their reasons start again at the margin, which leaves every quote half the width. */
  readonly #continued: Component[] = [];

  constructor(width: number, reasons: Outline["reasons"], nameOf: Naming) {
    this.#width = width;
    this.#reasons = reasons;
    this.#nameOf = nameOf;
  }

  title(text: string): void {
    this.#write("", "", text);
    const longest = this.lines.reduce((most, line) => Math.max(most, line.length), 0);
    this.lines.push("═".repeat(Math.min(longest, this.#width)));
  }

  note(text: string): void {
    this.#write("", "", text);
  }

  section(heading: string, tops: Component[]): void {
    this.#write("", "", heading, { spaced: true });
    for (const top of tops) {
      if (top !== tops[0] && this.#reasons.has(top.id)) this.lines.push("");
      this.#component(top, "● ", "  ");
      for (const deep of this.#continued) {
        this.#write("● ", "  ", `${deep.id}, continued`, { spaced: true });
        this.#reasonsFor(deep, "  ");
      }
      this.#continued.length = 0;
    }
  }

  sentence(heading: string, quote: string): void {
    this.#write("● ", "  ", heading);
    this.#write("  ", "  ", `“${quote}”`);
  }

  question(feedback: Feedback): void {
    this.#write("? ", "  ", topicOf(feedback));
    this.#write("  ", "  ", `“${feedback.quote}”`);
    this.#write("  ", "  ", feedback.question);
  }

  #component(component: Component, lead: string, margin: string, relation?: Relation): void {
    const heading = this.#nameOf(component, relation);
    if (this.#shown.has(component.id)) {
      this.#write(lead, margin, `${heading}, shown above`);
      return;
    }
    this.#shown.add(component.id);
    const deep = margin.length + INDENT > Math.min(this.#width / 2, MAX_DEPTH * INDENT);
    const continues = deep && this.#reasons.has(component.id);
    this.#write(lead, margin, continues ? `${heading}, continued below` : heading);
    this.#write(margin, margin, `“${quoteOf(component)}”`);
    if (continues) this.#continued.push(component);
    else this.#reasonsFor(component, margin);
  }

  #reasonsFor({ id }: Component, margin: string): void {
    const reasons = this.#reasons.get(id) ?? [];
    for (const [index, { relation, component }] of reasons.entries()) {
      const [branch, stem] = index === reasons.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
      this.#component(component, margin + branch, margin + stem, relation);
    }
  }

  #write(lead: string, margin: string, text: string, { spaced = false } = {}): void {
    if (spaced) this.lines.push("");
    for (const [index, line] of wrap(text, this.#width - margin.length).entries()) {
      this.lines.push((index === 0 ? lead : margin) + line);
    }
  }
}
