import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { Random } from "../random.ts";
import { groupByTopic, quotas } from "./sample.ts";

const SUBJECTS = {
  tea: ["tea leaf kettle brew cup steep", 30],
  ice: ["ice glacier melt snow polar frost", 10],
  law: ["law court judge appeal jury verdict", 5],
} as const;

const random = new Random("subjects");
const DOCUMENTS = Object.entries(SUBJECTS).flatMap(([name, [words, count]]) =>
  Array.from({ length: count }, (_, n) => {
    const drawn = Array.from({ length: 15 }, () => words.split(" ")[random.below(6)]);
    return createDocument(`${name}-${n}`, `The study of ${drawn.join(" and ")}.`);
  }),
);

test.each([1, 2, 3])("planted subjects of unequal size are found, with seed %i", (seed) => {
  const topics = groupByTopic(DOCUMENTS, 3, seed);
  for (const [index, [name, [words, count]]] of Object.entries(SUBJECTS).entries()) {
    expect(topics[index].documents.map(({ id }) => id.slice(0, 3))).toEqual(Array(count).fill(name));
    expect(topics[index].words.toSorted()).toEqual(words.split(" ").sort());
  }
});

test("the draw depends on the seed, and not on the order of the input", () => {
  expect(groupByTopic(DOCUMENTS.toReversed(), 3, 1)).toEqual(groupByTopic(DOCUMENTS, 3, 1));
  expect(groupByTopic(DOCUMENTS, 3, 2)).not.toEqual(groupByTopic(DOCUMENTS, 3, 1));
});

test("what a small topic lacks is shared among the others", () => {
  expect(quotas([30, 10, 2, 0], 13)).toEqual([6, 5, 2, 0]);
  expect(quotas([2, 1], 10)).toEqual([2, 1]);
});
