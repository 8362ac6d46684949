import { expect, it } from "vitest";
import { pairedTest, summarise } from "./seeds.ts";

// t and p are from SciPy 1.17.1's ttest_rel(a, b), and the spread from NumPy's std(a, ddof=1).
it.each([
  [[75, 73.1], [72.4, 71.9], 2.714285714285691, 0.2247206603463138, 1.3435028842544443],
  [[74.9, 75.6, 74.4], [72.5, 71.8, 73.1], 3.455817581880712, 0.07449716110823695, 0.6027713773341649],
  [[1, 2, 3, 4], [1.5, 2.1, 3.9, 3.8], -1.357805716454443, 0.2676283686760021, 1.2909944487358056],
  [[82, 83.5, 81, 84, 82.2], [79, 80.1, 79.9, 80, 79.7], 5.703605906086958, 0.004670995527467325, 1.2074767078498863],
  [[5, 3, 8, 1, 9, 4], [4, 4, 6, 2, 9.5, 1], 0.847629089468845, 0.4353307085015381, 3.03315017762062],
  [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    [0, 1, 4, 2, 2, 4, 1, 0, 1, 4, 2],
    2.9981850393740865,
    0.013385103413217428,
    3.3166247903554,
  ],
])("agrees with SciPy on %j and %j", (a, b, t, p, spread) => {
  const test = pairedTest(a.map((value, seed) => value - b[seed]));
  expect(test).toMatchObject({ pairs: a.length, t: expect.closeTo(t, 10), p: expect.closeTo(p, 12) });
  expect(summarise(a).spread).toBeCloseTo(spread, 12);
});

it("gives no spread and no test without variance to go by", () => {
  expect(summarise([3])).toEqual({ mean: 3 });
  expect(pairedTest([2])).toEqual({ pairs: 1, difference: 2 });
  expect(pairedTest([0.3 - 0.2, 0.1, 0.8 - 0.7])).toEqual({ pairs: 3, difference: expect.closeTo(0.1) });
  expect(pairedTest([])).toBeUndefined();
});
