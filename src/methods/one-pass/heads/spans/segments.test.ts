import fc from "fast-check";
import { expect, it } from "vitest";
import { likeliestSegments, tokenScore } from "./segments.ts";

const CLASSES = 3;
const logs = (count) => fc.array(fc.integer({ min: -40, max: 0 }), { minLength: count, maxLength: count });
const token = fc.record({ startsWord: fc.boolean(), afterBreak: fc.boolean(), classes: logs(CLASSES), edges: logs(2) });

it("finds a segmentation that none outscores", () => {
  const property = fc.property(fc.array(token, { minLength: 1, maxLength: 5 }), (tokens) => {
    const flat = (key) => Float32Array.from(tokens.flatMap((one) => one[key]));
    const scores = { classes: flat("classes"), edges: flat("edges") };
    const total = (steps) =>
      steps.reduce(
        (sum, step, at) =>
          sum + tokenScore(scores, tokens, 0.5, { token: at, previous: steps[at - 1]?.class ?? 0, ...step }),
        0,
      );
    const choices = [0, 1, 2].flatMap((kind) => [true, false].map((isEdge) => ({ class: kind, isEdge })));
    const all = tokens.reduce((starts) => starts.flatMap((start) => choices.map((step) => [...start, step])), [[]]);

    const found = likeliestSegments(scores, tokens, 0.5).flatMap((segment) =>
      Array.from({ length: segment.end - segment.first }, (_, at) => ({ class: segment.class, isEdge: at === 0 })),
    );
    expect(found).toHaveLength(tokens.length);
    expect(total(found)).toBe(Math.max(...all.map(total)));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
