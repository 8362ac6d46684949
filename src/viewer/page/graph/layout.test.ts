import fc from "fast-check";
import { expect, test } from "vitest";
import { graph } from "../../../../test/writing.ts";
import { drawable, islandsOf } from "./islands.ts";
import { drawGraph } from "./layout.ts";

const quotes = (count: number) => Array(count).fill("Tea.");
const measure = (item) => (typeof item === "string" ? { width: 200, height: 80 } : { width: 50, height: 16 });

test("any annotated graph is drawn whole, with cycles, doubled links and self-links, and no node on another", () => {
  const end = fc.integer({ min: 1, max: 7 });
  const link = fc.tuple(end, fc.constantFrom("support", "attack"), end).map((parts) => parts.join(" "));
  const property = fc.property(fc.array(link, { maxLength: 10 }), (links) => {
    const doc = graph(quotes(7), links);
    const { nodes, edges } = drawGraph(islandsOf(doc), () => measure, { width: 700, height: 600 });
    expect(nodes.size).toBe(7);
    expect(edges.size).toBe(new Set(links.filter((one) => one[0] !== one.at(-1))).size);
    for (const { path, label } of edges.values()) expect(`${path} ${label.x} ${label.y}`).not.toContain("NaN");
    const boxes = [...nodes.values()];
    for (const [at, a] of boxes.entries())
      for (const b of boxes.slice(at + 1)) expect(Math.abs(a.x - b.x) >= 200 || Math.abs(a.y - b.y) >= 80).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("of a graph too large to draw, only the chosen component's island is, if that can be", () => {
  const star = Array.from({ length: 200 }, (_, n) => `${n + 4} support 1`);
  const islands = islandsOf(graph(quotes(203), [...star, "3 support 2"]));
  expect(drawable(islands, undefined)).toEqual([]);
  expect(drawable(islands, "C3").map(({ components }) => components.map(({ id }) => id))).toEqual([["C2", "C3"]]);
});
