import type { Component, Document } from "../document/document.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { wrap } from "./terminal.ts";
import { cautionsOf, findingOf, headingOf, linkOf, quoteOf, titleOf } from "./wording.ts";
import type { Writing } from "./writers.ts";

const MIN_WIDTH = 30;
const INDENT = 3;
const MAX_DEPTH = 12;

export async function* writeTrees(documents: AsyncIterable<Document>, { width }: Writing): AsyncGenerator<string> {
  let gap = "";
  for await (const document of documents) {
    yield gap + treeOf(document, width);
    gap = "\n";
  }
}

/** A graph for a person to read: the main conclusion with its reasons beneath it, other arguments, then the rest. */
export function treeOf(document: Document, width: number): string {
  const { main, others, unlinked, reasons } = outlineOf(document);
  const page = new Page(Math.max(width, MIN_WIDTH), reasons);
  page.title(titleOf(document));
  for (const caution of cautionsOf(document)) page.note(`Note: ${caution}`);
  const finding = findingOf(document);
  if (finding) page.section(finding, []);
  if (main) page.section("Main conclusion", [main]);
  if (others.length > 0) page.section("Other arguments", others);
  if (unlinked.length > 0) page.section("Not linked", unlinked);
  return `${page.lines.join("\n")}\n`;
}

class Page {
  readonly lines: string[] = [];
  readonly #width: number;
  readonly #reasons: Outline["reasons"];
  readonly #shown = new Set<string>();
  /** Components so deep that their reasons start again at the margin, which leaves every quote half the width. */
  readonly #continued: Component[] = [];

  constructor(width: number, reasons: Outline["reasons"]) {
    this.#width = width;
    this.#reasons = reasons;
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
      this.#component(top, "● ", "  ", "");
      for (const deep of this.#continued) {
        this.#write("● ", "  ", `${deep.id}, continued`, { spaced: true });
        this.#reasonsFor(deep, "  ");
      }
      this.#continued.length = 0;
    }
  }

  #component(component: Component, lead: string, margin: string, link: string): void {
    const heading = link + headingOf(component);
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
      this.#component(component, margin + branch, margin + stem, `${linkOf(relation)} from `);
    }
  }

  #write(lead: string, margin: string, text: string, { spaced = false } = {}): void {
    if (spaced) this.lines.push("");
    for (const [index, line] of wrap(text, this.#width - margin.length).entries()) {
      this.lines.push((index === 0 ? lead : margin) + line);
    }
  }
}
