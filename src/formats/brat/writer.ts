import type { Component, Document, Relation, Span } from "../../document/document.ts";
import { spellingOf } from "../../document/labels.ts";
import { offsetsOf } from "../../document/offsets.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { Scheme } from "./conf.ts";
import { LINE_ENDS, LINES } from "./line-ends.ts";
import { quoteOf } from "./offsets.ts";
import { CORRECTED, ELEMENT, soundLines } from "./standoff.ts";

/** A `.txt` and an `.ann` for each document, then the `annotation.conf` that declares the labels. */
export async function* writeBrat(
  documents: AsyncIterable<Document>,
  { notices }: WriterOptions,
): AsyncGenerator<Record<string, string>> {
  const scheme = new Scheme();
  let count = 0;
  for await (const document of documents) {
    const ann = annOf(document, () =>
      notices.add(document.id, "events or other lines whose ids are gone are left out."),
    );
    if (document.sentences.some(({ corrected }) => corrected))
      notices.add(document.id, "brat holds no sentence roles, so corrected ones are left out. jsonl keeps them.");
    scheme.add(ann);
    count++;
    yield { [`${document.id}.txt`]: document.text, [`${document.id}.ann`]: ann };
  }
  if (count > 0) yield { "annotation.conf": scheme.toString() };
}

export function annOf(document: Document, onLoss = (): void => {}): string {
  const { text, relations, standoff = [] } = document;
  const components = [...document.components, ...elementSpansOf(document)];
  const { toCodePoint } = offsetsOf(text);
  const componentIds = bratIds("T", components);
  const relationIds = bratIds("R", relations);
  const renamed = new Map(components.map(({ id }, index) => [id, componentIds[index]]));
  const lines: string[] = [];
  let attributeCount = 0;
  let noteCount = 0;
  const describe = (id: string, { attributes, notes = [], corrected }: Component | Relation): void => {
    for (const [name, value] of Object.entries({ ...attributes, ...(corrected && { [CORRECTED]: corrected }) })) {
      lines.push(`A${++attributeCount}\t${word(name)} ${id}${value === true ? "" : ` ${value}`}`);
    }
    for (const note of notes) lines.push(`#${++noteCount}\tAnnotatorNotes ${id}\t${note}`);
  };
  for (const [index, component] of components.entries()) {
    const pieces = piecesOf(text, component);
    const offsets = pieces.map(({ start, end }) => `${toCodePoint(start)} ${toCodePoint(end)}`).join(";");
    lines.push(
      `${componentIds[index]}\t${word(spellingOf("component", component))} ${offsets}\t${quoteOf(text, pieces)}`,
    );
    describe(componentIds[index], component);
  }
  for (const [index, relation] of relations.entries()) {
    const ends = `Arg1:${renamed.get(relation.from)} Arg2:${renamed.get(relation.to)}`;
    lines.push(`${relationIds[index]}\t${word(spellingOf("relation", relation))} ${ends}`);
    describe(relationIds[index], relation);
  }
  // An id that was given afresh no longer means what those lines meant by it.
  const unchanged = [
    ...componentIds.filter((id, index) => id === components[index].id),
    ...relationIds.filter((id, index) => id === relations[index].id),
  ];
  const others = soundLines(standoff, unchanged);
  if (others.length < standoff.length) onLoss();
  for (const line of others) {
    lines.push(line.replace(/^[AM]\S+/, () => `A${++attributeCount}`).replace(/^#\S*/, () => `#${++noteCount}`));
  }
  return lines.map((line) => `${line.replace(LINE_ENDS, " ")}\n`).join("");
}

/**
 * A model learns from an essay's elements, and not from its graph, so those that a person corrected or annotated are
 * written too. Their ids follow those of the components.
 */
function elementSpansOf({ text, components, discourse = [], model, corrected }: Document): Component[] {
  if (model && !corrected) return [];
  const last = components.reduce((most, { id }) => Math.max(most, Number(/^T(\d+)$/.exec(id)?.[1] ?? 0)), 0);
  return discourse.map(({ start, end, type, corrected }, index) => ({
    ...{ id: `T${last + index + 1}`, start, end, text: text.slice(start, end) },
    ...{ type: ELEMENT + type, corrected },
  }));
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
    Array.from(text.slice(start, end).matchAll(LINES), ({ index, 0: line }) => ({
      start: start + index,
      end: start + index + line.length,
    })),
  );
  return pieces.length > 0 ? pieces : [component];
}

function word(name: string): string {
  return name.replace(/\s/g, "_").replace(LINE_ENDS, "_");
}
