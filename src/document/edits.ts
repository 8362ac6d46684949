import { byPosition, type Component, type Document, type Relation, type Span } from "./document.ts";
import type { Edit, ElementEdit, GraphEdit } from "./edit-schema.ts";
import { byPerson, freshId, refusal, wordsAt } from "./editing.ts";
import { afterElementEdit, afterGraphEdit } from "./element-edits.ts";
import { AcyclicGraph, reasoningPaths } from "./graph.ts";
import { isThesis } from "./labels.ts";
import { chooseMain, mainOf, withMain } from "./main.ts";
import { overlap } from "./offsets.ts";

/**
 * A new document with the correction made and its paths and `main` true. A span loses the white space at its ends,
 * and a component may not overlap another. An essay's elements and its graph are kept in step.
 * An edit that cannot be made throws an error whose `value` is the field at fault.
 */
export function applyEdit(document: Document, edit: Edit): Document {
  const edited = isElementEdit(edit) ? afterElementEdit(document, edit) : withGraphEdit(document, edit);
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

export function isElementEdit(edit: Edit): edit is ElementEdit {
  return edit.kind.endsWith("-element");
}

function withGraphEdit(document: Document, edit: GraphEdit): Document {
  const changed = { ...document, ...changeBy(edit, document) };
  const edited = withMain(changed, settledMain(edit, document, changed));
  return document.discourse && edit.kind !== "set-role" ? afterGraphEdit(document, edited) : edited;
}

/** The component that a person has just made the thesis, or settled on before. Without one, the graph decides anew. */
function settledMain(edit: GraphEdit, before: Document, { components }: Document): Component | undefined {
  const withId = (id?: string): Component | undefined => components.find((component) => component.id === id);
  if (edit.kind === "add-component" && isThesis(edit)) return components.at(-1);
  if (edit.kind === "retype-component" && isThesis(edit)) return withId(edit.id);
  const main = mainOf(before);
  if (!main || (edit.kind === "retype-component" && edit.id === main.id)) return undefined;
  const wasChosen = (main.corrected && isThesis(main)) || main !== chooseMain(before);
  return wasChosen || edit.kind === "resize-component" ? withId(main.id) : undefined;
}

function changeBy(edit: GraphEdit, document: Document): Partial<Document> {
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

function freeStretch({ text, components }: Document, wanted: Span, own?: Component): Span & { text: string } {
  const { start, end } = wordsAt(text, wanted);
  const other = components.find((component) => component !== own && overlap(component, { start, end }));
  if (other) throw refusal("start", `these words overlap ${other.id}`, `Resize or delete ${other.id} first.`);
  return { start, end, text: text.slice(start, end) };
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
