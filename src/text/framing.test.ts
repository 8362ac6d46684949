import fc from "fast-check";
import { expect, it } from "vitest";
import { framingOfPieces, framingWords } from "./framing.ts";

it("takes nouns and names as topic words, at their places in the whole text", () => {
  const text = "🍵 Tea first. We gave the\n  patients in Lisbon a warm drink, and they slept.";
  const words = framingWords(text, { start: text.indexOf("We"), end: text.length });
  const quoted = (kind) =>
    words.filter(({ framing }) => framing === kind).map(({ start, end }) => text.slice(start, end));
  expect(quoted(false)).toEqual(["patients", "Lisbon", "drink"]);
  expect(quoted(true).join(" ")).toBe("We gave the in a warm , and they slept .");
});

it("gives words in order and within the sentence, for any text", () => {
  const inOrder = (sentence) => {
    const ends = framingWords(`A ${sentence}`, { start: 2, end: 2 + sentence.length }).flatMap(({ start, end }) => [
      start,
      end,
    ]);
    const bounds = [2, ...ends, 2 + sentence.length];
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  };
  fc.assert(fc.property(fc.string({ unit: "binary" }), inOrder), { seed: 1, numRuns: 100 });
  inOrder("a-".repeat(20_000));
});

it("gives a piece the type of the word in which it starts, and framing outside any", () => {
  const words = [
    { start: 0, end: 3, framing: true },
    { start: 4, end: 13, framing: false },
    { start: 16, end: 20, framing: false },
  ];
  const pieces = [0, 4, 8, 14, 16, 20].map((start) => ({ start, end: start + 1 }));
  expect(framingOfPieces(pieces, words)).toEqual([true, false, false, true, false, true]);
});
