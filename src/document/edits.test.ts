import fc from "fast-check";
import { expect, test } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { ArgmineError } from "../errors.ts";
import type { Edit } from "./edit-schema.ts";
import { applyEdit } from "./edits.ts";
import { findCycle, reasoningPaths } from "./graph.ts";
import { documentSchema } from "./schema.ts";

function mined() {
  const marked = "We tried 😀 tea. [premise Pain fell.] [claim Tea works.] So [claim drink tea.]";
  const document = annotated("tea", marked, ["1 support 2", "2 support 3"]);
  const sure = (item) => ({ ...item, confidence: 0.9, generatedPath: ["T3"] });
  const { components, relations } = document;
  const sentences = [{ start: 0, end: 16, role: "method", confidence: 0.8 }];
  return { ...document, sentences, components: components.map(sure), relations: relations.map(sure) };
}

const paths = ({ components }) => components.map(({ path }) => path.join(">"));

test("a new component is trimmed, stands in text order, and is marked", () => {
  const { components, corrected } = applyEdit(mined(), { kind: "add-component", start: 2, end: 17, type: "premise" });
  const added = { id: "T4", start: 3, end: 16, text: "tried 😀 tea.", type: "premise", corrected: true, path: ["T4"] };
  expect(components[0]).toEqual(added);
  expect(components.slice(1).map(({ confidence }) => confidence)).toEqual([0.9, 0.9, 0.9]);
  expect(corrected).toBe(true);
});

test("a deleted component takes its relations with it, and the paths follow", () => {
  const edited = applyEdit(mined(), { kind: "delete-component", id: "T3" });
  expect(edited.relations).toEqual([{ from: "T1", to: "T2", type: "support", confidence: 0.9 }]);
  expect(paths(edited)).toEqual(["T2>T1", "T2"]);
  expect(JSON.stringify(edited)).not.toContain("T3");
});

test("the paths follow a relation that is deleted or added", () => {
  const cut = applyEdit(mined(), { kind: "delete-relation", from: "T2", to: "T3" });
  expect(paths(cut)).toEqual(["T2>T1", "T2", "T3"]);
  const turned = applyEdit(cut, { kind: "add-relation", from: "T3", to: "T1", type: "attack" });
  expect(paths(turned)).toEqual(["T2>T1", "T2", "T2>T1>T3"]);
});

test("a relation is reversed unless another way leads between its ends", () => {
  const reverse: Edit = { kind: "reverse-relation", from: "T1", to: "T2" };
  expect(paths(applyEdit(mined(), { kind: "reverse-relation", from: "T2", to: "T3" }))).toEqual([
    "T2>T1",
    "T2",
    "T2>T3",
  ]);
  const triangle = applyEdit(mined(), { kind: "add-relation", from: "T1", to: "T3", type: "support" });
  expect(applyEdit(triangle, reverse).relations[0]).toEqual({ from: "T2", to: "T1", type: "support", corrected: true });
  expect(() => applyEdit(triangle, { ...reverse, to: "T3" })).toThrow("would close a cycle");
});

test.each([
  [{ kind: "resize-component", id: "T3", start: 39, end: 52 }, "components", 2, { text: "So drink tea." }],
  [{ kind: "retype-component", id: "T3", type: "major-claim" }, "components", 2, { type: "major-claim" }],
  [{ kind: "retype-relation", from: "T1", to: "T2", type: "attack" }, "relations", 0, { type: "attack" }],
  [{ kind: "set-role", sentence: 0, role: "background" }, "sentences", 0, { role: "background" }],
])("%o leaves a mark in place of the confidence", (edit, list, index, change) => {
  const before = mined();
  const item = applyEdit(before, edit)[list][index];
  expect(item).toMatchObject({ ...change, corrected: true });
  expect(item).not.toHaveProperty("confidence");
  expect(before).toEqual(mined());
});

test.each([
  [{ kind: "add-relation", from: "T3", to: "T1", type: "support" }, "to", "would close a cycle"],
  [{ kind: "add-relation", from: "T1", to: "T1", type: "support" }, "to", "for itself"],
  [{ kind: "add-relation", from: "T1", to: "T2", type: "attack" }, "to", "already points at"],
  [{ kind: "add-relation", from: "T9", to: "T2", type: "attack" }, "from", "T9 is not a component"],
  [{ kind: "delete-relation", from: "T2", to: "T1" }, "to", "does not point at"],
  [{ kind: "add-component", start: 12, end: 20, type: "claim" }, "start", "overlap T1"],
  [{ kind: "add-component", start: 10, end: 15, type: "claim" }, "start", "middle of a character"],
  [{ kind: "add-component", start: 16, end: 17, type: "claim" }, "end", "no words"],
  [{ kind: "resize-component", id: "T3", start: 42, end: 99 }, "end", "the text ends at 52"],
  [{ kind: "set-role", sentence: 1, role: "other" }, "sentence", "has 1 sentences"],
])("%o is refused", (edit, value, words) => {
  expect(() => applyEdit(mined(), edit)).toThrow(
    expect.objectContaining({ code: "bad-input", value, message: expect.stringContaining(words) }),
  );
});

test("any run of edits leaves a valid document without a cycle", () => {
  const id = fc.constantFrom("T1", "T2", "T3", "T4", "T5");
  const place = fc.nat(55);
  const kind = fc.constantFrom<Edit["kind"]>(
    "add-component",
    "delete-component",
    "resize-component",
    "add-relation",
    "delete-relation",
    "reverse-relation",
  );
  const edit = fc.record({ kind, id, from: id, to: id, start: place, end: place, type: fc.constant("support") });
  const property = fc.property(fc.array(edit, { maxLength: 40, size: "max" }), (edits) => {
    let document = applyEdit(mined(), { kind: "set-role", sentence: 0, role: "other" });
    for (const one of edits) {
      try {
        document = applyEdit(document, one);
      } catch (error) {
        expect(error).toBeInstanceOf(ArgmineError);
      }
    }
    expect(documentSchema.parse(document)).toEqual(document);
    expect(findCycle(document)).toBeUndefined();
    expect(document.components.map(({ path }) => path)).toEqual([...reasoningPaths(document).values()]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
