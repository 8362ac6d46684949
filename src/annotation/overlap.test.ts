import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { findOverlaps } from "./overlap.ts";

test("a document is known by its PMID, or by its wording with other headings and punctuation", () => {
  const methods = "Forty adults with sore knees drank green tea (or water) every morning for six weeks.";
  const results = "Pain fell further with tea than with water, and nobody left the trial before its end.";
  const held = [createDocument("123", `METHODS: ${methods} RESULTS: ${results}`)];
  const documents = [
    createDocument("same-pmid", "Other words.", { pmid: "123" }),
    createDocument("same-text", `${methods} ${results}`.toLowerCase().replace(/[.,()]/g, " $& ")),
    createDocument(
      "123",
      "Sixty children with sore ears drank warm milk every morning for six weeks. Nothing changed.",
    ),
  ];
  expect(findOverlaps(documents, held).map(({ document, by }) => [document.id, by])).toEqual([
    ["same-pmid", "pmid"],
    ["same-text", "text"],
  ]);
});
