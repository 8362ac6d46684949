import fc from "fast-check";
import { expect, test } from "vitest";
import { EVERY_ELEMENT, pupilsEssay } from "../../test/pupil.ts";
import { ArgmineError } from "../errors.ts";
import { elementsByComponent } from "./component-elements.ts";
import { componentTypeOf, isComponent } from "./discourse.ts";
import { ELEMENT_TYPES } from "./document.ts";
import { Edit } from "./edit-schema.ts";
import { applyEdit } from "./edits.ts";
import { findCycle } from "./graph.ts";
import { documentSchema } from "./schema.ts";
import { elementsOf, pointsOf, typeImplied } from "./sides.ts";

const ESSAY = pupilsEssay(...EVERY_ELEMENT);
const at = (words: string) => ESSAY.text.indexOf(words);
const span = (words: string) => ({ start: at(words), end: at(words) + words.length });
const retype = (words: string, type: string) => ({ kind: "retype-element", at: at(words), type });
const link = (kind: string, from: string, to: string, type?: string) => ({ kind: `${kind}-relation`, from, to, type });

/** `L P c e X e* R e Z`, where a star is the other side's evidence. */
const LETTERS = Object.fromEntries(ELEMENT_TYPES.map((type, index) => [type, "LPcXReZ"[index]]));
const types = (document) =>
  elementsOf(document)
    .map(({ type, opposing }) => LETTERS[type] + (opposing && type === "evidence" ? "*" : ""))
    .join(" ");
/** `2>1 4!1`: C2 supports C1, and C4 attacks it. */
const links = ({ relations }) =>
  relations
    .map(({ from, to, type }) => from.slice(1) + (type === "attack" ? "!" : ">") + to.slice(1))
    .sort()
    .join(" ");

test.each([
  ["nothing", [], "L P c e X e* R e Z", "2>1 3>2 4!1 5>4 6!4 7>6"],
  ["a counterclaim made a claim", [retype("Some", "claim")], "L P c e c e R e Z", "2>1 3>2 4>1 5>4 6>1 7>6"],
  ["the opening made the thesis", [retype("Have", "position")], "P P c e X e* R e Z", "2>8 3>2 4!8 5>4 6!4 7>6"],
  ["the thesis deleted", [{ kind: "delete-element", at: at("Schools") }], "L c e X e* R e Z", "3>2 5>4 6!4 7>6"],
  [
    "a claim added within evidence",
    [{ kind: "add-element", ...span("calms me"), type: "claim" }],
    "L P c e c e X e* R e Z",
    "2>1 3>2 4!1 5>4 6!4 7>6 8>1 9>8",
  ],
  [
    "a claim stretched over its evidence",
    [{ kind: "resize-element", at: at("Tea helps"), start: at("Tea helps"), end: at(" I like") }],
    "L P c X e* R e Z",
    "2>1 4!1 5>4 6!4 7>6",
  ],
  ["an attack made a support", [link("retype", "C4", "C1", "support")], "L P c e c e R e Z", "2>1 3>2 4>1 5>4 6>1 7>6"],
  [
    "a support made an attack",
    [link("retype", "C2", "C1", "attack")],
    "L P X e* X e* R e Z",
    "2!1 3>2 4!1 5>4 6!4 7>6",
  ],
  ["a component deleted", [{ kind: "delete-component", id: "C2" }], "L P e X e* R e Z", "4!1 5>4 6!4 7>6"],
  [
    "a component added within the conclusion",
    [{ kind: "add-component", ...span("let us have tea."), type: "claim" }],
    "L P c e X e* R e Z c",
    "2>1 3>2 4!1 5>4 6!4 7>6",
  ],
  [
    "a person's link and deletion, then other edits",
    [
      link("delete", "C7", "C6"),
      link("add", "C7", "C2", "support"),
      link("delete", "C3", "C2"),
      retype("One is", "claim"),
      { kind: "resize-element", at: at("Ours"), ...span("ten years old.") },
    ],
    "L P c e X c R e Z",
    "2>1 4!1 5>1 6!4 7>2",
  ],
  [
    "a person's link, whose source changes sides",
    [link("delete", "C7", "C6"), link("add", "C7", "C2", "support"), retype("Ours", "counterclaim")],
    "L P c e X e* R X Z",
    "2>1 3>2 4!1 5>4 6!4 7!1 7!2",
  ],
  [
    "a person's link, whose target is deleted",
    [link("delete", "C7", "C6"), link("add", "C7", "C2", "support"), { kind: "delete-element", at: at("Tea helps") }],
    "L P e X e* R e Z",
    "3>1 4!1 5>4 6!4 7>6",
  ],
])("elements and links after %s", (_, edits, wantedTypes, wantedLinks) => {
  const edited = edits.reduce(applyEdit, ESSAY);
  expect([types(edited), links(edited)]).toEqual([wantedTypes, wantedLinks]);
});

/** Its third component covers two elements, and is wider than they are. */
function widened() {
  const essay = pupilsEssay(EVERY_ELEMENT[0], "Well, [claim|tea helps] since [evidence|it is warm].", EVERY_ELEMENT[2]);
  const start = essay.text.indexOf("Well");
  const text = "Well, tea helps since it is warm.";
  const components = essay.components
    .filter(({ id }) => id !== "C3")
    .map((one) => (one.id === "C2" ? { ...one, start, end: start + text.length, text } : one));
  return { ...essay, components, relations: essay.relations.filter(({ from }) => from !== "C3") };
}

test("a widened component stays whole until one of its own elements is edited", () => {
  const essay = widened();
  const after = (words: string) =>
    applyEdit(essay, { kind: "retype-element", at: essay.text.indexOf(words), type: "claim" }).components;
  expect(after("One is")[1]).toMatchObject({ id: "C2", text: "Well, tea helps since it is warm.", confidence: 0.9 });
  expect(after("it is warm").slice(1, 3)).toMatchObject([
    { id: "C2", text: "tea helps", confidence: 0.9 },
    { id: "C8", text: "it is warm", type: "claim", corrected: true },
  ]);
});

test.each([
  [ESSAY, { kind: "delete-element", at: 1 }, "at"],
  [ESSAY, { kind: "add-element", start: 4, end: 5, type: "lead" }, "end"],
  [{ ...ESSAY, discourse: undefined }, { kind: "add-element", start: 0, end: 4, type: "lead" }, "kind"],
])("refuses what cannot be made: %#", (document, edit, value) => {
  expect(() => applyEdit(document, edit)).toThrow(expect.objectContaining({ code: "bad-input", value }));
});

test("after any run of edits, the elements and the graph agree", () => {
  const pick = fc.nat(1000);
  const kind = fc.constantFrom(...Edit.options.map(({ shape }) => shape.kind.value));
  const step = fc.record({ kind, a: pick, b: pick, c: pick, length: fc.integer({ min: 1, max: 60 }) });
  const editOf = ({ text, discourse, components, relations }, { kind, a, b, c, length }) => {
    const of = (items, number) => items[number % items.length];
    const start = b % text.length;
    const labels = kind.endsWith("element")
      ? ELEMENT_TYPES
      : kind.endsWith("relation")
        ? ["support", "attack"]
        : ["major-claim", "claim", "premise"];
    const ends =
      kind === "add-relation" ? { from: of(components, a)?.id, to: of(components, b)?.id } : of(relations, a);
    const where = { at: of(discourse, a)?.start, id: of(components, a)?.id, start, end: start + length };
    return { kind, from: ends?.from, to: ends?.to, ...where, type: of(labels, c), sentence: 0, role: "other" };
  };
  const steps = fc.array(step, { maxLength: 25, size: "max" });
  const property = fc.property(fc.constantFrom(ESSAY, widened()), steps, (essay, all) => {
    let document = essay;
    for (const one of all) {
      const [before, edit] = [document, editOf(document, one)];
      try {
        document = applyEdit(before, edit);
      } catch (error) {
        expect(error).toBeInstanceOf(ArgmineError);
        continue;
      }
      const { discourse, components, relations } = document;
      for (const spans of [discourse, components])
        expect(spans.filter(({ start }, index) => start < spans[index - 1]?.end)).toEqual([]);
      const covered = [...elementsByComponent(document).values()].flat();
      expect(covered.length).toBe(discourse.filter(({ type }) => isComponent(type)).length);
      const points = pointsOf(document);
      expect(points.map(({ element }) => componentTypeOf(element?.type))).toEqual(components.map(({ type }) => type));
      expect(points.map((point) => typeImplied(point, point.element.type))).toEqual(points.map((p) => p.element.type));
      expect(findCycle(document)).toBeUndefined();
      if (edit.kind === "retype-element" || edit.kind === "add-element") {
        const start = edit.kind === "add-element" ? edit.start : edit.at;
        expect(discourse.find((element) => element.start >= start).type).toBe(edit.type);
      }
      if (edit.kind === "resize-element" || edit.kind === "delete-element") {
        const has = (id) => components.some((component) => component.id === id);
        const own = before.relations.filter(({ from, to, corrected }) => corrected && has(from) && has(to));
        expect(relations).toEqual(expect.arrayContaining(own));
      }
    }
    documentSchema.parse(document);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
