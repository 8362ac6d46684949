// Corrections of an essay that has elements. Whether a person edits the elements or the graph, the other follows.
import { elementsByComponent } from "./component-elements.ts";
import { componentTypeOf, isComponent } from "./discourse.ts";
import { byPosition, type Component, type Document, type Element, type Span } from "./document.ts";
import type { ElementEdit } from "./edit-schema.ts";
import { byPerson, freshId, refusal, wordsAt } from "./editing.ts";
import { linkChoicesOf, relinked, withFittingLinks } from "./element-links.ts";
import { isThesis } from "./labels.ts";
import { withMain } from "./main.ts";
import { overlap } from "./offsets.ts";
import { elementTypeOf, type Point, pointsOf, typeImplied } from "./sides.ts";

/** Each element after an edit, with the one that it was before, if it is not new. */
type Lineage = Map<Element, Element | undefined>;

/** An element that is added or resized takes its words from any others that held them. */
export function afterElementEdit(document: Document, edit: ElementEdit): Document {
  const { text, discourse } = document;
  if (!discourse) throw refusal("kind", "this document has no elements", "Edit its components instead.");
  const old = edit.kind === "add-element" ? undefined : elementAt(discourse, edit.at);
  const made = madeBy(edit, document);
  const others = discourse.filter((element) => element !== old);
  const lineage: Lineage = made ? leftBeside(text, others, made).set(made, old) : leftBeside(text, others);
  const changed = withElements(document, lineage);

  const isRetyped = made !== undefined && made.type !== old?.type;
  const own = made && changed.components.find((component) => overlap(component, made));
  const isNamedThesis = made?.type === "position" && edit.kind !== "resize-element";
  const chosen = changed.components.find(({ id }) => id === (isNamedThesis ? own?.id : document.main));
  const edited = withMain(changed, chosen && isThesis(chosen) ? chosen : undefined);
  const choices = linkChoicesOf(document);
  // A person's link goes with its target, and the rule then takes over again.
  const sources = new Set(edited.relations.map(({ from }) => from));
  for (const { from } of document.relations) if (!sources.has(from)) choices.delete(from);
  if (!own || !isRetyped) return settled(edited, choices);
  choices.delete(own.id);
  const fitted = settled(withFittingLinks(edited, own.id, made.type), choices);
  if (fitted.discourse?.includes(made)) return fitted;
  // Its side is fixed by a link that leads round to it, from itself or from the thesis. The newer correction wins.
  const relations = edited.relations.filter(({ from }) => from !== own.id && from !== edited.main);
  return settled({ ...edited, relations }, choices);
}

/** `edited` has the new graph and `main`, and still the elements of `before`. */
export function afterGraphEdit(before: Document, edited: Document): Document {
  const parts = elementsByComponent(before);
  const now = new Map(edited.components.map((component) => [component.id, component]));
  const unchanged = new Set(
    before.components.flatMap(({ id, start, end, type }) => {
      const later = now.get(id);
      return later?.start === start && later.end === end && later.type === type && parts.has(id) ? id : [];
    }),
  );
  const gone = new Set([...parts].flatMap(([id, elements]) => (unchanged.has(id) ? [] : elements)));
  let discourse = (before.discourse ?? []).filter((element) => !gone.has(element));
  for (const component of edited.components.filter(({ id }) => !unchanged.has(id))) {
    const was = parts.get(component.id)?.[0].type;
    const type = was && componentTypeOf(was) === component.type ? was : elementTypeOf(component);
    discourse = withElementAt(edited.text, discourse, component, type);
  }
  const followed = { ...edited, discourse };
  return settled(withElements(followed, leftBeside(edited.text, discourse)), linkChoicesOf(followed));
}

function elementAt(discourse: readonly Element[], at: number): Element {
  const element = discourse.find(({ start }) => start === at);
  if (!element) throw refusal("at", `no element starts at ${at}`, "Give the start of one.");
  return element;
}

function madeBy(edit: ElementEdit, { text, discourse = [] }: Document): Element | undefined {
  switch (edit.kind) {
    case "add-element":
      return byPerson({ ...wordsAt(text, edit), type: edit.type });
    case "resize-element":
      return byPerson({ ...elementAt(discourse, edit.at), ...wordsAt(text, edit) });
    case "retype-element":
      return byPerson({ ...elementAt(discourse, edit.at), type: edit.type });
    case "delete-element":
      return undefined;
  }
}

/** What is left of the elements once a span is taken out of them. A remnant with no word in it is dropped. */
function leftBeside(text: string, elements: readonly Element[], taken?: Span): Lineage {
  const piecesOf = (element: Element): Element[] =>
    taken && overlap(element, taken)
      ? [
          { start: element.start, end: taken.start },
          { start: taken.end, end: element.end },
        ]
          .filter(({ start, end }) => /[\p{L}\p{N}]/u.test(text.slice(start, end)))
          .map((piece) => ({ ...element, ...wordsAt(text, piece) }))
      : [element];
  return new Map(elements.flatMap((element) => piecesOf(element).map((piece) => [piece, element] as const)));
}

function withElementAt(text: string, elements: Element[], { start, end }: Span, type: Element["type"]): Element[] {
  return [...leftBeside(text, elements, { start, end }).keys(), byPerson({ start, end, type })].sort(byPosition);
}

/** A component that the edit did not touch stays as wide as it was. The others get the bounds of their elements. */
function withElements(document: Document, lineage: Lineage): Document {
  const discourse = [...lineage.keys()].sort(byPosition);
  const parts = elementsByComponent(document);
  const changed = discourse.filter((element) => lineage.get(element) !== element);
  const components = document.components.filter(
    (component) =>
      (parts.get(component.id) ?? []).every((element) => lineage.has(element)) &&
      !changed.some((element) => overlap(element, component)),
  );
  const covered = new Set(components.flatMap(({ id }) => parts.get(id) ?? []));
  const byHead = new Map(document.components.map((component) => [parts.get(component.id)?.[0], component]));
  byHead.delete(undefined);
  for (const element of discourse.filter((one) => isComponent(one.type) && !covered.has(one))) {
    const { start, end, type, confidence, corrected } = element;
    const { id = freshId([...document.components, ...components]), notes } = byHead.get(lineage.get(element)) ?? {};
    // An element that was cut in two hands its id to the first piece.
    byHead.delete(lineage.get(element));
    components.push({
      ...{ id, start, end, text: document.text.slice(start, end), type: componentTypeOf(type) },
      ...(corrected ? { corrected } : confidence !== undefined && { confidence }),
      ...(notes && { notes }),
    });
  }
  const ids = new Set(components.map(({ id }) => id));
  const relations = document.relations.filter(({ from, to }) => ids.has(from) && ids.has(to));
  return { ...document, discourse, components: components.sort(byPosition), relations };
}

/**
 * A person's link stands, so its element takes the type that the link implies. That moves the links which follow from the
 * elements, and may in turn move others to the other side.
 */
function settled(document: Document, choices: Set<string>): Document {
  const linked = relinked(document, choices);
  const retyped = withFittingTypes(linked, ({ link }) => link?.corrected === true);
  return withFittingTypes(retyped === linked ? linked : relinked(retyped, choices), () => true);
}

function withFittingTypes(document: Document, isOpen: (point: Point) => boolean): Document {
  return pointsOf(document).reduce((fitted, point) => {
    const { component, element } = point;
    const type = element && isOpen(point) && typeImplied(point, element.type);
    if (!type || type === element.type) return fitted;
    const { label: _label, ...retyped } = byPerson({ ...component, type: componentTypeOf(type) });
    return {
      ...fitted,
      components: fitted.components.map((other) => (other === component ? retyped : other)),
      discourse: withElementAt(fitted.text, fitted.discourse ?? [], component, type),
    };
  }, document);
}
