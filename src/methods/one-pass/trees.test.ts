import { expect, it } from "vitest";
import { chooseTrees } from "./trees.ts";

/** Each component's chance of being a premise, and the odds of links such as "01". Types: 0 premise, 1 claim. */
function trees(premise, odds) {
  const candidates = Object.entries(odds).map(([[from, to], odds]) => ({ from: +from, to: +to, label: 0, odds }));
  const chances = premise.map((chance) => Float32Array.of(chance, 1 - chance));
  const { types, links } = chooseTrees(chances, [true, false], candidates);
  return [types.map(({ type }) => type), links.map(({ from, to }) => `${from}${to}`)];
}

it("makes a claim of the root of a paragraph that seems all premises", () => {
  expect(trees([0.7, 0.9], { "01": 1, 10: 4 })).toEqual([[1, 0], ["10"]]);
  expect(trees([0.99], {})).toEqual([[1], []]);
});

it("gives a premise just its best parent, and a sure claim none", () => {
  expect(trees([0.01, 0.9, 0.9], { "01": 2, 10: 9, 20: 0.2, 21: 0.1 })).toEqual([
    [1, 0, 0],
    ["10", "20"],
  ]);
});

it("lets a sure link make a premise of a doubtful claim", () => {
  expect(trees([0.01, 0.3], { 10: 20 })).toEqual([[1, 0], ["10"]]);
  expect(trees([0.01, 0.3], { 10: 0.1 })).toEqual([[1, 1], []]);
});
