import { ArgmineError } from "../errors.ts";
import { byPosition, type Component, type Document, type Relation, type Span } from "./document.ts";
import type { Edit } from "./edit-schema.ts";
import { AcyclicGraph, reasoningPaths } from "./graph.ts";
import { isThesis } from "./labels.ts";
import { chooseMain, mainOf, withMain } from "./main.ts";
import { overlap } from "./offsets.ts";

/**
 * A new document with the correction made and its paths and `main` true. A span loses the white space at its ends,
 * and may not overlap another component. An edit that cannot be made throws an error whose `value` is the field at fault.
 */
export function applyEdit(document: Document, edit: Edit): Document {
  const changed = { ...document, ...changeBy(edit, document) };
  const edited = withMain(changed, settledMain(edit, document, changed));
  const paths = reasoningPaths(edited);
  return {
    ...edited,
    components: edited.components
      .map((component) => ({ ...withoutDecoding(component), path: paths.get(component.id) }))
      .sort(byPosition),
    relations: edited.relations.map(({ generatedPath: _path, ...relation }) => relation),
    corrected: true,
  };
}

/** The component that a person has just made the thesis, or settled on before. Without one, the graph decides anew. */
function settledMain(edit: Edit, before: Document, { components }: Document): Component | undefined {
  const withId = (id?: string): Component | undefined => components.find((component) => component.id === id);
  if (edit.kind === "add-component" && isThesis(edit)) return components.at(-1);
  if (edit.kind === "retype-component" && isThesis(edit)) return withId(edit.id);
  const main = mainOf(before);
  if (!main || (edit.kind === "retype-component" && edit.id === main.id)) return undefined;
  const wasChosen = (main.corrected && isThesis(main)) || main !== chooseMain(before);
  return wasChosen || edit.kind === "resize-component" ? withId(main.id) : undefined;
}

function changeBy(edit: Edit, document: Document): Partial<Document> {
  const { sentences, components, relations } = document;
  switch (edit.kind) {
    case "add-component": {
      const added = { id: freshId(components), ...freeStretch(document, edit), type: edit.type };
      return { components: [...components, byPerson(added)] };
    }
    case "delete-component": {
      const { id } = componentOf(document, edit.id, "id");
      return {
        components: components.filter((component) => component.id !== id),
        relations: relations.filter(({ from, to }) => from !== id && to !== id),
      };
    }
    case "resize-component": {
      const old = componentOf(document, edit.id, "id");
      const { fragments: _fragments, ...whole } = old;
      return { components: replaced(components, old, { ...whole, ...freeStretch(document, edit, old) }) };
    }
    case "retype-component": {
      const old = componentOf(document, edit.id, "id");
      return { components: replaced(components, old, retyped(old, edit.type)) };
    }
    case "add-relation": {
      const { from, to, type } = edit;
      refuseBadLink(document, from, to);
      return { relations: [...relations, byPerson({ from, to, type })] };
    }
    case "delete-relation":
      return { relations: relations.toSpliced(relations.indexOf(relationOf(document, edit)), 1) };
    case "retype-relation": {
      const old = relationOf(document, edit);
      return { relations: replaced(relations, old, retyped(old, edit.type)) };
    }
    case "reverse-relation": {
      const old = relationOf(document, edit);
      refuseBadLink({ ...document, relations: relations.filter((relation) => relation !== old) }, old.to, old.from);
      return { relations: replaced(relations, old, { ...old, from: old.to, to: old.from }) };
    }
    case "set-role": {
      const old = sentences.at(edit.sentence);
      if (!old) throw refusal("sentence", `the text has ${sentences.length} sentences`, "Count them from 0.");
      return { sentences: replaced(sentences, old, { ...old, role: edit.role }) };
    }
  }
}

function byPerson<Item extends object>(item: Item & { confidence?: number }): Item & { corrected: true } {
  const marked = { ...item, corrected: true as const };
  delete marked.confidence;
  return marked;
}

function replaced<Item extends object>(items: readonly Item[], old: Item, changed: Item): Item[] {
  return items.map((item) => (item === old ? byPerson(changed) : item));
}

function retyped<Item extends Component | Relation>(item: Item, type: string): Item {
  const changed = { ...item, type };
  if (type !== item.type) delete changed.label;
  return changed;
}

/** What a decoder wrote is about the graph that was mined, and may name components that are gone. */
function withoutDecoding(component: Component): Component {
  const { generatedPath: _path, generatedAnswer: _answer, generatedGraph: _graph, ...rest } = component;
  return rest;
}

/** One past the highest number, with the letter of the others: `C` if they were mined, `T` if they came from brat. */
function freshId(components: readonly Component[]): string {
  const letter = components.at(0)?.id.startsWith("T") ? "T" : "C";
  const highest = components.reduce((most, { id }) => Math.max(most, Number(/^[CT](\d+)$/.exec(id)?.[1] ?? 0)), 0);
  return `${letter}${highest + 1}`;
}

function freeStretch({ text, components }: Document, wanted: Span, own?: Component): Span & { text: string } {
  if (wanted.end > text.length) throw refusal("end", `the text ends at ${text.length}`, "Count in UTF-16 units.");
  const selected = text.slice(wanted.start, wanted.end);
  const quote = selected.trim();
  if (quote === "") throw refusal("end", `there are no words at ${wanted.start}-${wanted.end}`, "Select some text.");
  const start = wanted.end - selected.trimStart().length;
  const end = start + quote.length;
  for (const [field, offset] of Object.entries({ start, end })) {
    if ((text.codePointAt(offset - 1) ?? 0) > 0xffff)
      throw refusal(field, `${offset} is in the middle of a character`, "Count in UTF-16 units.");
  }
  const other = components.find((component) => component !== own && overlap(component, { start, end }));
  if (other) throw refusal("start", `these words overlap ${other.id}`, `Resize or delete ${other.id} first.`);
  return { start, end, text: quote };
}

function refuseBadLink(document: Document, from: string, to: string): void {
  componentOf(document, from, "from");
  componentOf(document, to, "to");
  if (from === to) throw refusal("to", `${from} cannot be a reason for itself`, "Choose another component.");
  const graph = new AcyclicGraph<string>();
  for (const relation of document.relations) {
    if (relation.from === from && relation.to === to)
      throw refusal("to", `${from} already points at ${to}`, "Change the type of that relation instead.");
    graph.tryLink(relation.from, relation.to);
  }
  if (!graph.tryLink(from, to))
    throw refusal("to", `${to} already leads to ${from}, so this would close a cycle`, "Delete that link first.");
}

function componentOf({ components }: Document, id: string, field: string): Component {
  const component = components.find((candidate) => candidate.id === id);
  if (!component) throw refusal(field, `${id} is not a component`, "Give the id of one.");
  return component;
}

function relationOf({ relations }: Document, { from, to }: Pick<Relation, "from" | "to">): Relation {
  const relation = relations.find((candidate) => candidate.from === from && candidate.to === to);
  if (!relation) throw refusal("to", `${from} does not point at ${to}`, "Give the two ends of a relation.");
  return relation;
}

function refusal(field: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("bad-input", { problem, fix, value: field });
}
