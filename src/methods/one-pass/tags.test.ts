import fc from "fast-check";
import { expect, it } from "vitest";
import { likeliestSpans, OUTSIDE, TAGS, tagsOf, transition } from "./tags.ts";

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

it("scores as high as the best of all allowed sequences", () => {
  const token = fc.record({
    startsWord: fc.boolean(),
    afterBreak: fc.boolean(),
    atPause: fc.boolean(),
    scores: fc.array(fc.integer({ min: -9, max: 0 }), { minLength: TAGS, maxLength: TAGS }),
  });
  const check = (tokens) => {
    const total = (tags) =>
      tokens.reduce(
        (all, one, i) => all + transition(tags[i - 1] ?? OUTSIDE, tags[i], one, i === 0) + one.scores[tags[i]],
        0,
      );
    const every = Array.from({ length: TAGS ** tokens.length }, (_, code) =>
      tokens.map((_, i) => Math.floor(code / TAGS ** i) % TAGS),
    );
    const spans = likeliestSpans(Float32Array.from(tokens.flatMap(({ scores }) => scores)), tokens);
    expect(total(tagsOf(tokens.length, spans))).toBeCloseTo(Math.max(...every.map(total)), 9);
  };
  fc.assert(fc.property(fc.array(token, { minLength: 1, maxLength: 5 }), check), { seed: 1 });
});
