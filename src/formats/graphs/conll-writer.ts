// The token labels of Eger, Daxenberger and Gurevych (2017), "Neural End-to-End Learning for Computational
// Argumentation Mining". Their scripts take every line for a token, so there are no comments.
import { byPosition, type Component, type Document, type Relation, sureOf } from "../../document/document.ts";
import { type LabelKind, spellingOf } from "../../document/labels.ts";
import type { WriterOptions } from "../../io/writer.ts";

/** A word keeps its inner hyphens and apostrophes, and a number its separators. Any other mark stands alone. */
const TOKEN = /[\p{L}\p{M}\p{N}](?:[\p{L}\p{M}\p{N}]|[-'’](?=[\p{L}\p{N}])|(?<=\d)[.,](?=\d)){0,999}|[^\s\p{Cc}]/gu;
const GIVEN_TOKEN = /[^\s\p{Cc}]+/gu;

const SPELLINGS = new Map(
  ["MajorClaim", "Claim", "Premise", "Support", "Attack"].map((name) => [name.toLowerCase(), name]),
);

type Lose = (what: string) => void;

/** A block of lines for each document, with a blank line after it. */
export async function* writeConll(
  documents: AsyncIterable<Document>,
  { notices }: WriterOptions,
): AsyncGenerator<string> {
  for await (const document of documents) {
    const losses = new Set<string>();
    const lines = linesOf(document, (what) => losses.add(what));
    if (lines.length === 0) losses.add("no document without text, so it is left out");
    else if (document.corrected) losses.add("no mark on a correction, so each stands among the model's own labels");
    for (const what of losses) notices.add(document.id, `CoNLL holds ${what}. --format brat or json keeps all.`);
    if (lines.length > 0) yield `${lines.join("")}\n`;
  }
}

function linesOf(document: Document, lose: Lose): string[] {
  const { text, meta } = document;
  const components = apart(document.components, lose);
  const places = new Map(components.map(({ id }, index) => [id, index]));
  const parents = parentsOf(document.relations, places, lose);
  const lines: string[] = [];
  const add = (stretch: string, label?: string): void => {
    for (const [index, token] of (stretch.match(meta.tokenized ? GIVEN_TOKEN : TOKEN) ?? []).entries()) {
      lines.push(`${lines.length + 1}\t${token}\t_\t_\t${label ? `${index === 0 ? "B" : "I"}-${label}` : "O"}\n`);
    }
  };
  let done = 0;
  for (const [index, component] of components.entries()) {
    const parent = parents.get(component.id);
    const link = parent && `${(places.get(parent.to) ?? index) - index}:${nameOf("relation", parent)}`;
    add(text.slice(done, component.start));
    add(component.text, [nameOf("component", component), link ?? stanceOf(component)].filter(Boolean).join(":"));
    const { attributes = {}, notes = [], fragments } = component;
    if (notes.length > 0 || Object.keys(attributes).length > (!link && stanceOf(component) ? 1 : 0)) {
      lose("no notes, and of attributes only the stance of a component without a link, so the rest are left out");
    }
    if (fragments) lose("no gap in a component, so the words in a gap are taken in");
    done = component.end;
  }
  add(text.slice(done));
  return lines;
}

/** The components that tokens can carry: in order, none overlapping an earlier one, and none of white space alone. */
function apart(components: Component[], lose: Lose): Component[] {
  const kept: Component[] = [];
  for (const component of components.toSorted(byPosition)) {
    if (component.start >= (kept.at(-1)?.end ?? 0) && component.text.search(GIVEN_TOKEN) >= 0) kept.push(component);
    else lose("one component a token, so one that overlaps another is left out, with its links");
  }
  return kept;
}

/** For each source its most confident relation, and of equals the first. */
function parentsOf(relations: Relation[], places: Map<string, number>, lose: Lose): Map<string, Relation> {
  const parents = new Map<string, Relation>();
  for (const relation of relations.toSorted((a, b) => sureOf(b) - sureOf(a))) {
    if (!places.has(relation.from) || !places.has(relation.to)) continue;
    const parent = parents.get(relation.from);
    if (!parent) parents.set(relation.from, relation);
    else if (parent.to !== relation.to || parent.type !== relation.type) {
      lose("one link from each component, so its other links are lost");
    }
  }
  return parents;
}

/** The paper's spelling of a shipped type, unless a corpus's label says more, as `Partial-Attack` does. */
function nameOf(kind: LabelKind, item: Component | Relation): string {
  const label = spellingOf(kind, item);
  const plain = label.toLowerCase().replace(/[-_ ]|(?<=support|attack)s$/g, "");
  return SPELLINGS.get(plain) ?? word(label);
}

function stanceOf({ attributes }: Component): string | undefined {
  return typeof attributes?.Stance === "string" ? word(attributes.Stance) : undefined;
}

function word(label: string): string {
  return label.replace(/[\s:\p{Cc}]/gu, "_");
}
