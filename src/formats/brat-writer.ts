import type { Annotated, Component, Document, Span } from "../document/document.ts";
import { offsetsOf } from "../document/offsets.ts";
import { quoteOf } from "./brat-offsets.ts";
import { type LabelKind, spellingOf } from "./labels.ts";

/** A `.txt` and an `.ann` for each document, then the `annotation.conf` that declares every label used. */
export async function* writeBrat(documents: AsyncIterable<Document>): AsyncGenerator<Record<string, string>> {
  const scheme = new Scheme();
  let count = 0;
  for await (const document of documents) {
    scheme.add(document);
    count++;
    yield { [`${document.id}.txt`]: document.text, [`${document.id}.ann`]: annOf(document) };
  }
  if (count > 0) yield { "annotation.conf": scheme.toString() };
}

export function annOf({ text, components, relations }: Document): string {
  const { toCodePoint } = offsetsOf(text);
  const componentIds = bratIds("T", components);
  const relationIds = bratIds("R", relations);
  const renamed = new Map(components.map(({ id }, index) => [id, componentIds[index]]));
  const lines: string[] = [];
  let attributeCount = 0;
  let noteCount = 0;
  const describe = (id: string, { attributes = {}, notes = [] }: Annotated): void => {
    for (const [name, value] of Object.entries(attributes)) {
      lines.push(`A${++attributeCount}\t${word(name)} ${id}${value === true ? "" : ` ${value}`}`);
    }
    for (const note of notes) lines.push(`#${++noteCount}\tAnnotatorNotes ${id}\t${note}`);
  };
  for (const [index, component] of components.entries()) {
    const pieces = piecesOf(text, component);
    const offsets = pieces.map(({ start, end }) => `${toCodePoint(start)} ${toCodePoint(end)}`).join(";");
    lines.push(`${componentIds[index]}\t${labelOf("component", component)} ${offsets}\t${quoteOf(text, pieces)}`);
    describe(componentIds[index], component);
  }
  for (const [index, relation] of relations.entries()) {
    const ends = `Arg1:${renamed.get(relation.from)} Arg2:${renamed.get(relation.to)}`;
    lines.push(`${relationIds[index]}\t${labelOf("relation", relation)} ${ends}`);
    describe(relationIds[index], relation);
  }
  return lines.map((line) => `${line.replace(/[\r\n]+/g, " ")}\n`).join("");
}

/** The ids as they are if they came from brat, else T1, T2 and so on. */
function bratIds(letter: string, items: readonly { id?: string }[]): string[] {
  const pattern = new RegExp(`^${letter}\\d\\S*$`);
  const own = new Set(items.flatMap(({ id = "" }) => (pattern.test(id) ? [id] : [])));
  return own.size === items.length ? [...own] : items.map((_, index) => `${letter}${index + 1}`);
}

/** No fragment of brat's may hold a line end. */
function piecesOf(text: string, component: Component): Span[] {
  const pieces = (component.fragments ?? [component]).flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(/[^\r\n]+/g), ({ index, 0: line }) => ({
      start: start + index,
      end: start + index + line.length,
    })),
  );
  return pieces.length > 0 ? pieces : [component];
}

function labelOf(kind: LabelKind, item: { type: string; label?: string }): string {
  return word(spellingOf(kind, item));
}

function word(name: string): string {
  return name.replace(/\s/g, "_");
}

/** The labels that a run has used, in the form of https://brat.nlplab.org/configuration.html. */
class Scheme {
  readonly #labels = { component: new Set<string>(), relation: new Set<string>() };
  readonly #attributes = new Map<string, { owners: Set<string>; values: Set<string> }>();

  add({ components, relations }: Document): void {
    for (const component of components) this.#note("component", component);
    for (const relation of relations) this.#note("relation", relation);
  }

  #note(kind: LabelKind, item: Annotated & { type: string }): void {
    const label = labelOf(kind, item);
    this.#labels[kind].add(label);
    for (const [name, value] of Object.entries(item.attributes ?? {})) {
      const attribute = this.#attributes.get(word(name)) ?? { owners: new Set(), values: new Set() };
      this.#attributes.set(word(name), attribute);
      attribute.owners.add(label);
      if (value !== true) attribute.values.add(word(value));
    }
  }

  toString(): string {
    const anyEnds = "Arg1:<ENTITY>, Arg2:<ENTITY>";
    const either = (names: Set<string>): string => [...names].sort().join("|");
    const sections = {
      entities: [...this.#labels.component].sort(),
      relations: [...this.#labels.relation]
        .sort()
        .map((label) => `${label}\t${anyEnds}`)
        .concat(`<OVERLAP>\t${anyEnds}, <OVL-TYPE>:<ANY>`),
      events: [],
      attributes: Array.from(
        this.#attributes,
        ([name, { owners, values }]) =>
          `${name}\tArg:${either(owners)}${values.size > 0 ? `, Value:${either(values)}` : ""}`,
      ),
    };
    return Object.entries(sections)
      .map(([name, lines]) => `[${name}]\n${lines.map((line) => `${line}\n`).join("")}`)
      .join("\n");
  }
}
