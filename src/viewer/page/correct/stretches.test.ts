import { expect, test } from "vitest";
import { nudged } from "./stretches.ts";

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
