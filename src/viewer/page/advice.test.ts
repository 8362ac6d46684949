import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { graph, withSentences, written } from "../../../test/writing.ts";
import { createDocument } from "../../document/document.ts";
import { findingOf } from "../../present/wording.ts";
import { readDocuments } from "../../run/documents.ts";
import { inPageWords, inReportWords } from "./advice.ts";

test("a table with no known column of text points to the page's option", async () => {
  const table = `${scratch({ "form.csv": "Pupil,Colour\nAda,red\n" })}/form.csv`;
  const lines = [];
  for await (const _ of readDocuments(table, { onError: ({ message }) => lines.push(inPageWords(message)) }));
  expect(lines).toEqual([expect.stringContaining("Name it with “A table’s column of text” (under “Options")]);
});

test("a format that loses something points to another download", async () => {
  const twice = withSentences(graph(["Tea helps.", "Pain fell.", "Sleep came."], ["2 support 1", "2 support 3"]));
  const { warnings } = await written("conll", [twice]);
  expect(warnings.map(inPageWords)).toEqual([expect.stringMatching(/\. A download as brat or json keeps all\.$/)]);
});

test("a text of neither genre gets advice that the page can follow, and none in a report", () => {
  const finding = findingOf({ ...createDocument("story", "Once upon a time."), genre: "other" });
  expect(inPageWords(finding)).toMatch(/change its genre\.$/);
  expect(inReportWords(finding)).toMatch(/so no graph was made\.$/);
});
