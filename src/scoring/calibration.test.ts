import { expect, it } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { reliabilities } from "./calibration.ts";
import { reliabilityPlot } from "./reliability-plot.ts";

const gold = annotated("parks", "[major-claim Keep parks.] [claim Trees cool.] [premise Shade falls.]", [
  "3 support 2",
]);
const [thesis, claim, premise] = gold.components;
const predicted = {
  ...gold,
  components: [
    { ...thesis, type: "claim", confidence: 1 },
    { ...claim, confidence: 0.9 },
    { ...premise, end: premise.end - 1, confidence: 0.25 },
  ],
  relations: [{ from: "T3", to: "T2", type: "support", confidence: 0.5 }],
};

it("counts as right only the exact span with its type, and a link only between two such spans", () => {
  expect(reliabilities([gold], [predicted], "plain")).toEqual({
    components: {
      count: 3,
      error: expect.closeTo((100 * (0.25 + 2 * 0.45)) / 3),
      bins: [
        { from: 0.2, count: 1, confidence: 0.25, right: 0 },
        { from: 0.9, count: 2, confidence: 0.95, right: 0.5 },
      ],
    },
    relations: { count: 1, error: 50, bins: [{ from: 0.5, count: 1, confidence: 0.5, right: 0 }] },
  });
  expect(reliabilities([gold], [predicted], "abstrct").components.bins[1].right).toBe(1);
});

it("says nothing of predictions without a confidence", () => {
  expect(reliabilities([gold], [gold], "plain")).toEqual({});
});

it("plots a dot for each bin", () => {
  const plot = reliabilityPlot("Confidence", reliabilities([gold], [predicted], "plain"));
  expect(plot.match(/<circle/g)).toHaveLength(3);
  expect(plot).toContain("3 components, error 38.3 points");
});
