import fc from "fast-check";
import { expect, test } from "vitest";
import { createDocument } from "../../document/document.ts";
import { foldsOf } from "./folds.ts";

const components = [{ id: "T1", start: 0, end: 3, text: "Tea", type: "claim" }];
const corpus = (texts: string[]) => texts.map((text, index) => ({ ...createDocument(`d${index}`, text), components }));

test("each document is in one fold, with the copies of its text, in whatever order they come", () => {
  const property = fc.property(fc.array(fc.nat(9)), fc.integer({ min: 2, max: 10 }), (copied, count) => {
    const originals = Array.from({ length: 10 }, (_, number) => `Tea won ${number} times.`);
    const documents = corpus([...originals, ...copied.map((number) => `\uFEFFtea  won ${number}\r\ntimes`)]);
    const folds = foldsOf(documents, count);
    expect(folds.flat().length).toBe(documents.length);
    expect(new Set(folds.flat()).size).toBe(documents.length);
    const numbers = folds.map((fold) => new Set(fold.map(({ text }) => /\d/.exec(text)[0])));
    expect(numbers.flatMap((own) => [...own])).toHaveLength(10);
    expect(numbers.every(({ size }) => size > 0)).toBe(true);
    expect(foldsOf(documents.toReversed(), count)).toEqual(folds.map((fold) => fold.toReversed()));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("folds are of nearly one size, and too many are refused", () => {
  const documents = corpus([..."abcdefg"]);
  expect(foldsOf(documents, 3).map(({ length }) => length)).toEqual([3, 2, 2]);
  expect(() => foldsOf([...documents, createDocument("bare", "h")], 8)).toThrow(/7 different .* too few for 8/);
});
