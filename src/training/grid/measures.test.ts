import { expect, test } from "vitest";
import { measureNamed } from "./measures.ts";

const scores = {
  "C-F1-50": { f1: 1 },
  thesis: { f1: 2 },
  elements: { classes: [{ label: "lead", f1: 3 }] },
  "spans:trial": { f1: 4, classes: [{ label: "Drug", recall: 5 }] },
  "label:tone@trial": { f1: 6 },
};

test("a grid can name the score of any head", () => {
  const names = ["C-F1-50", "thesis", "elements:lead", "spans:trial", "recall:spans:trial:Drug", "label:tone@trial"];
  const measures = names.map(measureNamed);
  expect(measures.map(({ read }) => read({ scores }))).toEqual([1, 2, 3, 4, 5, 6]);
  expect(new Set(measures.map(({ input }) => input))).toEqual(new Set(["text"]));
  expect(["spans", "spans:"].map(measureNamed)).toEqual([undefined, undefined]);
});
