import { expect, test } from "vitest";
import { nudged, snapped } from "./stretches.ts";

const TEXT = "So 😀 it's 4.5 well-known days.";

test.each([
  ["it's 4.5", "start", -1, "😀 it's 4.5"],
  ["it's 4.5", "start", 1, "4.5"],
  ["it's 4.5", "end", 1, "it's 4.5 well-known"],
  ["days.", "end", -1, "days"],
  ["days.", "end", 1, "days."],
  ["So", "start", 1, "So"],
] as const)("%s with its %s moved by %i is %s", (quote, edge, direction, expected) => {
  const at = TEXT.indexOf(quote);
  const { start, end } = nudged(TEXT, { start: at, end: at + quote.length }, edge, direction);
  expect(TEXT.slice(start, end)).toBe(expected);
});

test.each([
  ["Pa[in fe]ll.", "Pain fell"],
  ["Pain[ fell ]much", "fell"],
  ["It fell[.] So", "."],
  ["It [fell.]So", "fell."],
  ["in 1,2[00 or 4].5 days", "1,200 or 4.5"],
  ["a well-k[nown pupil]’s view", "well-known pupil’s"],
  ["Pa[]in", undefined],
  ["Pain[ ]fell", undefined],
])("the selection %s snaps to %s", (marked, expected) => {
  const text = marked.replace(/[[\]]/g, "");
  const span = snapped(text, { start: marked.indexOf("["), end: marked.indexOf("]") - 1 });
  expect(span && text.slice(span.start, span.end)).toBe(expected);
});
