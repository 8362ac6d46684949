import fc from "fast-check";
import { expect, it } from "vitest";
import { bestGraph } from "../../../../../test/graphs.ts";
import { chooseLinks } from "./relations.ts";

const free = { claimTypes: [], paragraphs: false, linksStayInParagraph: false, oneParent: false, linkedTypes: [] };

/** Three premises, and the probability of support for pairs such as "01". */
function links(support, { profile = {}, outputs = [], paragraphs = [0, 0, 0], noLinkWeight = 1 } = {}) {
  const pairs = Float32Array.from(
    [0, 1, 2].flatMap((from) =>
      [0, 1, 2].flatMap((to) => [1 - (support[`${from}${to}`] ?? 0), support[`${from}${to}`] ?? 0]),
    ),
  );
  const components = paragraphs.map((paragraph) => ({ type: "premise", paragraph }));
  return chooseLinks({ components, pairs, outputs, vote: 0.3, noLinkWeight }, { ...free, ...profile }).map(
    ({ from, to }) => `${from}${to}`,
  );
}

it("drops a self-link and the weakest link of a cycle", () => {
  expect(links({ "00": 1, "01": 0.9, 12: 0.6, 20: 0.8 })).toEqual(["01", "20"]);
});

it("lets the decoder's answer and path tip a close call", () => {
  const silent = [0, 1, 2].map((query) => ({ query, path: [{ component: query, relation: 0 }], answer: [] }));
  expect(links({ "02": 0.6, 12: 0.4 })).toEqual(["02"]);
  expect(links({ "02": 0.6, 12: 0.4 }, { outputs: silent })).toEqual([]);
  const answered = silent.with(2, { ...silent[2], answer: [{ component: 1, relation: 1 }] });
  expect(links({ "02": 0.6, 12: 0.4 }, { outputs: answered })).toEqual(["12"]);
  const path = [
    { component: 2, relation: 0 },
    { component: 0, relation: 1 },
  ];
  expect(links({ "02": 0.6, 12: 0.4 }, { outputs: silent.with(0, { ...silent[0], path }) })).toEqual(["02"]);
});

it("makes a link only if its odds are above noLinkWeight", () => {
  const support = { "01": 0.4, "02": 0.65, 12: 0.7 };
  expect(links(support, { noLinkWeight: 0.5 })).toEqual(["01", "02", "12"]);
  expect(links(support)).toEqual(["02", "12"]);
  expect(links(support, { noLinkWeight: 2 })).toEqual(["12"]);
});

it("keeps to the corpus's constraints", () => {
  const support = { "01": 0.7, "02": 0.9, 12: 0.2 };
  expect(links(support)).toEqual(["01", "02"]);
  expect(links(support, { profile: { oneParent: true } })).toEqual(["02"]);
  expect(links(support, { profile: { linksStayInParagraph: true }, paragraphs: [0, 0, 1] })).toEqual(["01"]);
  expect(links(support, { profile: { oneParent: true, linkedTypes: ["premise"] } })).toEqual(["02", "12"]);
});

it("keeps, of all graphs without a cycle, the one whose links are surest first", () => {
  const PAIRS = ["01", "02", "10", "12", "20", "21"];
  const odds = fc.uniqueArray(
    fc.integer({ min: 1, max: 99 }).filter((chance) => chance !== 50),
    { minLength: 6, maxLength: 6 },
  );
  const check = (chances, oneParent) => {
    const support = Object.fromEntries(PAIRS.map((pair, at) => [pair, chances[at] / 100]));
    const wanted = PAIRS.filter((pair) => support[pair] > 0.5);
    const best = bestGraph(wanted, (pair) => support[pair], oneParent);
    expect(links(support, { profile: { oneParent } })).toEqual(best);
  };
  fc.assert(fc.property(odds, fc.boolean(), check), { seed: 1 });
});
