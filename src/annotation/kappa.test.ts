import { expect, test } from "vitest";
import { fleissKappa } from "./kappa.ts";

// Fleiss (1971), table 1: how many of six psychiatrists gave each of 30 patients each of five diagnoses.
const DIAGNOSES = `00060 03003 01401 00006 03030 20400 00402 20310 20040 00006 10050 11040 03300 10050 02031
  00501 30012 51000 02040 10203 00006 01050 02013 20040 10041 05010 40002 02040 10500 00006`;

test("Fleiss's own example", () => {
  const ratings = DIAGNOSES.split(/\s+/).map((row) =>
    [...row].flatMap((count, label) => Array(Number(count)).fill(`${label}`)),
  );
  const { kappa, observed, expected, labels } = fleissKappa(ratings);
  expect([kappa, observed, expected].map((figure) => figure?.toFixed(3))).toEqual(["0.430", "0.556", "0.220"]);
  expect(labels.map((label) => label.kappa?.toFixed(3))).toEqual(["0.245", "0.245", "0.520", "0.471", "0.566"]);
});

test("items weigh the same however many labelled them, and one with a single label is left out", () => {
  // observed = (1 + 1/3) / 2; the shares are 2/3 and 1/3, so expected = 5/9.
  const { kappa, items } = fleissKappa([["a", "a"], ["a", "b", "b"], ["c"]]);
  expect(kappa).toBeCloseTo(0.25, 12);
  expect(items).toBe(2);
});

test("with one label there is no kappa", () => {
  expect(fleissKappa([["a", "a"]])).toMatchObject({ kappa: null, observed: 1 });
});
