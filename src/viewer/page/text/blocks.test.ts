import { expect, test } from "vitest";
import { withSentences } from "../../../../test/writing.ts";
import { createDocument } from "../../../document/document.ts";
import { blocksOf } from "./blocks.ts";

const TEXT = "Tea is old. Many drink it. METHODS: We gave tea. We asked. RESULTS: Pain fell.\n\nIt works.";

test.each([
  [false, ["Tea is old.", "Many drink it.", "METHODS: We gave tea. We asked.", "RESULTS: Pain fell.", "It works."]],
  [true, ["Tea is old.", "Many drink it.", "METHODS: We gave tea.", "We asked.", "RESULTS: Pain fell.", "It works."]],
])("a paragraph, a label and a new role each start a block (sentences apart: %s)", (apart, expected) => {
  const doc = withSentences(createDocument("tea", TEXT), ["background", "other", "method", "method", "method"]);
  expect(blocksOf(doc, apart).map(({ start, end }) => TEXT.slice(start, end).trim())).toEqual(expected);
});
