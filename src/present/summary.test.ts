import { expect, test } from "vitest";
import { graph } from "../../test/writing.ts";
import { createDocument } from "../document/document.ts";
import { idFrom, summaryOf } from "./summary.ts";

test("one weak link does not set a document's confidence, but most do", () => {
  const medianOf = (...confidences: number[]) => {
    const links = confidences.map((confidence, at) => `${at + 2} support 1 ${confidence}`);
    return summaryOf(graph(["A.", "B.", "C.", "D."], links)).medianConfidence;
  };
  expect([medianOf(0.9, 0.1, 0.8), medianOf(0.2, 0.9), medianOf(0.3, 0.9, 0.1), medianOf()]).toEqual([
    0.8,
    0.9,
    0.3,
    undefined,
  ]);
});

test("a text that is named for its first words is shown by them", () => {
  const text = "AIM: We tested whether green tea eases the pain that follows an operation on the knee.\nIt did.";
  const titleOf = (id: string, meta = {}) => summaryOf(createDocument(id, text, meta)).title;
  expect(titleOf(idFrom(text))).toBe("AIM: We tested whether green tea eases the pain that…");
  expect(titleOf(idFrom(text), { title: "Tea" })).toBe("Tea");
  expect(titleOf("trial-7")).toBeUndefined();
});
