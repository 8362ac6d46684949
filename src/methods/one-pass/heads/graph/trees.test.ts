import fc from "fast-check";
import { expect, it } from "vitest";
import { bestGraph } from "../../../../../test/graphs.ts";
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

it("keeps, of all forests, the one whose links are surest first", () => {
  const PAIRS = ["01", "02", "10", "12", "20", "21"];
  const logs = fc.uniqueArray(fc.integer({ min: -20, max: 20 }), { minLength: 6, maxLength: 6 });
  const check = (logOdds) => {
    // With even chances of each type, a link pays if its log odds are above -2.
    const logOf = (pair) => logOdds[PAIRS.indexOf(pair)] + 0.5;
    const best = bestGraph(
      PAIRS.filter((pair) => logOf(pair) > -2),
      logOf,
      true,
    );
    const types = [0, 1, 2].map((one) => (best.some(([from]) => +from === one) ? 0 : 1));
    const odds = Object.fromEntries(PAIRS.map((pair) => [pair, Math.exp(logOf(pair))]));
    expect(trees([0.5, 0.5, 0.5], odds)).toEqual([types, best]);
  };
  fc.assert(fc.property(logs, check), { seed: 1 });
});
