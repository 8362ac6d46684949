import fc from "fast-check";
import { expect, it } from "vitest";
import { likeliestSpans, OUTSIDE, placeOfTag, rowsOf, TAGS, tagsOf, transition } from "./tags.ts";

const word = { startsWord: true, afterBreak: false, atPause: true };
const sure = (tags) =>
  Float32Array.from([...tags].flatMap((tag) => [..."OBI"].map((one) => Math.log(one === tag ? 0.8 : 0.1))));
const ranges = (spans) => spans.map(({ first, end }) => [first, end]);

it("finds neighbouring spans, with the mean probability of their tags", () => {
  const spans = likeliestSpans(sure("OBIBO"), Array(5).fill(word));
  expect(ranges(spans)).toEqual([
    [1, 3],
    [3, 4],
  ]);
  expect(spans[0].confidence).toBeCloseTo(0.8);
});

it("starts no span inside a word, and runs none across a break", () => {
  expect(ranges(likeliestSpans(sure("BBI"), [word, { ...word, startsWord: false }, word]))).toEqual([[0, 3]]);
  expect(ranges(likeliestSpans(sure("BIII"), [word, word, { ...word, afterBreak: true }, word]))).toEqual([
    [0, 2],
    [2, 4],
  ]);
});

it("drops a doubtful fragment that would end in the middle of a clause", () => {
  expect(ranges(likeliestSpans(sure("BOOO"), Array(4).fill(word)))).toEqual([[0, 1]]);
  expect(ranges(likeliestSpans(sure("BOOO"), Array(4).fill({ ...word, atPause: false })))).toEqual([]);
});

it("in a chain, takes one of two rival starts, with the probability of the whole span", () => {
  // For each token, O B I after an outside token, then after an inside one.
  const chances = [
    [0.4, 0.6, 0, 1, 0, 0],
    [0.1, 0.9, 0, 0.1, 0, 0.9],
    [1, 0, 0, 0.8, 0, 0.2],
  ];
  expect(likeliestSpans(Float32Array.from(chances.flat(), Math.log), Array(3).fill(word), true)).toEqual([
    { first: 0, end: 2, confidence: expect.closeTo(0.6 * 0.9 * 0.8) },
  ]);
});

it.each([false, true])("scores as high as the best of all allowed sequences, with chain %s", (chain) => {
  const length = rowsOf(chain) * TAGS;
  const token = fc.record({
    startsWord: fc.boolean(),
    afterBreak: fc.boolean(),
    atPause: fc.boolean(),
    scores: fc.array(fc.integer({ min: -9, max: 0 }), { minLength: length, maxLength: length }),
  });
  const check = (tokens) => {
    const total = (tags) =>
      tokens.reduce((all, one, i) => {
        const previous = tags[i - 1] ?? OUTSIDE;
        return (
          all + transition(previous, tags[i], one, i === 0, chain) + one.scores[placeOfTag(chain, 0, previous, tags[i])]
        );
      }, 0);
    const every = Array.from({ length: TAGS ** tokens.length }, (_, code) =>
      tokens.map((_, i) => Math.floor(code / TAGS ** i) % TAGS),
    );
    const spans = likeliestSpans(Float32Array.from(tokens.flatMap(({ scores }) => scores)), tokens, chain);
    expect(total(tagsOf(tokens.length, spans))).toBeCloseTo(Math.max(...every.map(total)), 9);
  };
  fc.assert(fc.property(fc.array(token, { minLength: 1, maxLength: 5 }), check), { seed: 1 });
});
