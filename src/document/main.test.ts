import { expect, test } from "vitest";
import { essay } from "../../test/essays.ts";
import { applyEdit } from "./edits.ts";
import { mainOf, withMain } from "./main.ts";
import { documentSchema } from "./schema.ts";

const graph = essay(
  "[M1 0.9|Tea is fine]. [C2 >M1 0.9|It calms]. [C3 >M1 0.9|Serve it]. [M4 0.9|Drink it]. Do it now.",
);
const ESSAY = withMain({ ...graph, genre: "essay" });
const STUDY = withMain({ ...essay("[P1 >C2|Pain fell]. [C2|Tea works]. [C3|It is safe]."), genre: "research" });

const retype = (id, type = "major-claim") => ({ kind: "retype-component", id, type });
const remove = (id) => ({ kind: "delete-component", id });
const link = (from, to) => ({ kind: "add-relation", from, to, type: "support" });
const unlink = { kind: "delete-relation", from: "P1", to: "C2" };

test.each([
  ["a retyped claim", ESSAY, [retype("C3")], "C3"],
  ["a restatement that is confirmed", ESSAY, [retype("M4")], "M4"],
  ["an added thesis", ESSAY, [{ kind: "add-component", start: 44, end: 53, type: "major-claim" }], "C4"],
  ["the later of two choices, through other edits", ESSAY, [retype("M1"), retype("M4"), remove("C2")], "M4"],
  ["the earlier choice, once the later is deleted", ESSAY, [retype("M4"), retype("C3"), remove("C3")], "M4"],
  ["the restatement, once the thesis is retyped", ESSAY, [retype("M1", "claim")], "M4"],
  ["unmoved by a resize", ESSAY, [{ kind: "resize-component", id: "M4", start: 34, end: 43 }, remove("C2")], "M1"],
  ["absent from an essay with no thesis", ESSAY, [remove("M1"), remove("M4")], undefined],
  ["where a study's links now lead", STUDY, [unlink, link("P1", "C3")], "C3"],
  ["what a person marks in a study", STUDY, [retype("C3"), link("C3", "C2")], "C3"],
  ["what a file names, through other edits", { ...STUDY, main: "C3" }, [retype("P1", "claim")], "C3"],
])("`main` is %s", (_, document, edits, main) => {
  const edited = edits.reduce(applyEdit, document);
  expect([edited.main, mainOf(edited)?.id]).toEqual([main, main]);
});

test("a stored document has no `main` or `genre`, and its graph and questions tell", () => {
  const stored = essay("[C1|Tea calms]. [P2 >C1|I slept]. [M3|Drink it].");
  expect([mainOf(stored).id, mainOf({ ...stored, feedback: [] }).id]).toEqual(["C1", "M3"]);
});

test("`main` must name a component", () => {
  expect(documentSchema.safeParse({ ...STUDY, main: "C9" }).error.issues).toMatchObject([{ path: ["main"] }]);
});
