import { expect, it } from "vitest";
import { plot } from "./plot.ts";

const column = (test, means) => ({
  task: "ACC",
  measure: "ACC",
  test,
  rows: means.map((mean, index) => ({ label: String(index), mean })),
});
const heights = (svg) => Array.from(svg.matchAll(/cy="([^"]*)"/g), (match) => Number(match[1]));

it("draws a point for each figure, on one scale for all test sets", () => {
  const svg = plot({
    title: "t",
    swept: "lambda",
    columns: [column("a", [70, undefined, 80]), column("b", [75, 80, 70])],
  });
  expect(heights(svg)).toEqual([280, 40, 160, 40, 280]);
});

it("draws equal figures and none, and keeps labels as text", () => {
  const draw = (means) => plot({ title: "<script>", swept: "a&b", columns: [column("</svg>\u001b", means)] });
  expect(heights(draw([50, 50]))).toEqual([160, 160]);
  for (const bad of ["NaN", "<script>", "a&b", "</svg> ", "\u001b"])
    expect(draw([undefined, undefined])).not.toContain(bad);
});
