import { expect, test } from "vitest";
import { lineJoiner } from "./hyphens.ts";

const ELSEWHERE = ["The heart may show failure in a non-smoker, with or out of care.", "We saw a placebo group."];

test("where lines hardly ever end in a hyphen, it is the word's own", () => {
  const lines = ["a review-", "driven process"];

  expect(lineJoiner([...Array(99).fill("a review"), ...lines])(lines)).toBe("a review-driven process");
});

test.each([
  ["a treat-", "ment", "a treatment"],
  ["with-", "out tea", "without tea"],
  ["a non-", "smoker", "a non-smoker"],
  ["heart-", "failure care", "heart-failure care"],
  ["self-", "esteem", "self-esteem"],
  ["evidence-", "based", "evidence-based"],
  ["COVID-", "19", "COVID-19"],
  ["anti-", "TNF", "anti-TNF"],
  ["pre-", "and post-test", "pre- and post-test"],
  ["from 3–", "5", "from 3–5"],
  ["tea -", "or not", "tea - or not"],
])("%s / %s", (above, below, joined) => {
  expect(lineJoiner([...ELSEWHERE, above, below])([above, below])).toBe(joined);
});
