import { expect, it } from "vitest";
import { annotated, TRIALS } from "../../test/corpus.ts";
import { labelsOf } from "../methods/labels.ts";
import { splitDocuments, warnOfUnknownLabels } from "./documents.ts";

function split(train, dev, seed = 1) {
  const warnings = [];
  return {
    ...splitDocuments({ train, dev, warn: (line) => warnings.push(line), fail: expect.unreachable }, seed),
    warnings,
  };
}
const blank = Array.from({ length: 18 }, (_, index) => annotated(`blank${index}`, `Text ${index}.`));

it.each([1, 2, 3, 4, 5])("holds out a tenth with seed %i, and leaves annotations on both sides", (seed) => {
  const { train, dev } = split([...blank, ...TRIALS.slice(0, 2)], undefined, seed);
  expect([train.length, dev.length]).toEqual([18, 2]);
  for (const part of [train, dev]) expect(part.some(({ components }) => components.length > 0)).toBe(true);
});

it("asks for --dev when only one document is annotated", () => {
  expect(() => split([TRIALS[0], blank[0]])).toThrow("give --dev");
});

it("warns of dev labels that cannot be learned, and of dev texts that are trained on", () => {
  const { dev, warnings } = split(TRIALS, [TRIALS[0], annotated("other", "[Idea Parks matter.]")]);
  warnOfUnknownLabels(labelsOf(TRIALS), dev, (line) => warnings.push(line));
  expect(warnings).toEqual([expect.stringContaining("1 of 2"), expect.stringMatching(/cannot be learned: Idea\./)]);
});
