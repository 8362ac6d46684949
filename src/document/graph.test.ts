import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { AcyclicGraph, findCycle, listGraph, reasoningPaths, roots, strictPaths } from "./graph.ts";

/** Components named by letters, in that order in the text, and links such as "ab": a points at b. */
const graphOf = (ids, links) => ({
  components: [...ids].map((id, start) => ({ id, start, end: start + 1 })),
  relations: links.map(([from, to]) => ({ from, to })),
});
const spelled = (paths) => [...paths.values()].map((path) => path.join(""));
const anyLinks = fc.array(fc.tuple(fc.constantFrom(..."abcde"), fc.constantFrom(..."abcde")), { maxLength: 8 });

describe("paths", () => {
  const twoTrees = graphOf("abcdef", ["ab", "bc", "de"]);

  it("start at any component that points at nothing", () => {
    expect(roots(twoTrees)).toEqual(["c", "e", "f"]);
    expect(spelled(reasoningPaths(twoTrees))).toEqual(["cba", "cb", "c", "ed", "e", "f"]);
  });

  it("start only at the head of a longest path by the paper's rule", () => {
    expect(spelled(strictPaths(twoTrees))).toEqual(["cba", "cb", "c", "d", "e", "f"]);
  });

  it("take the shortest route, and the last root of two that are equally near", () => {
    expect(reasoningPaths(graphOf("abc", ["ab", "bc", "ac"])).get("a")).toEqual(["c", "a"]);
    expect(strictPaths(graphOf("abc", ["ac", "ab"])).get("a")).toEqual(["c", "a"]);
  });

  it("follow the relations in any acyclic graph", () => {
    const check = (links) => {
      const growing = new AcyclicGraph();
      const graph = graphOf(
        "abcde",
        links.filter(([from, to]) => growing.tryLink(from, to)),
      );
      expect(findCycle(graph)).toBeUndefined();
      for (const [id, path] of reasoningPaths(graph)) {
        expect([roots(graph).includes(path[0]), path.at(-1)]).toEqual([true, id]);
        for (const [step, from] of path.slice(1).entries())
          expect(graph.relations).toContainEqual({ from, to: path[step] });
      }
    };
    fc.assert(fc.property(anyLinks, check), { seed: 1 });
  });
});

describe("findCycle", () => {
  it("names a real cycle exactly when there is one", () => {
    const check = (links) => {
      const growing = new AcyclicGraph();
      const cycle = findCycle(graphOf("abcde", links));
      expect(cycle === undefined).toBe(links.every(([from, to]) => growing.tryLink(from, to)));
      for (const [index, id] of (cycle ?? []).entries())
        expect(links).toContainEqual([id, cycle[(index + 1) % cycle.length]]);
    };
    fc.assert(fc.property(anyLinks, check), { seed: 1, numRuns: 300 });
  });
});

describe("listGraph", () => {
  const graph = graphOf("abcd", ["bc", "ac", "ab", "ab"]);

  it("lists each relation once, in text order", () => {
    expect(listGraph(graph, "adjacency").groups.map((pair) => pair.join(""))).toEqual(["ab", "ac", "bc"]);
  });

  it("puts a component in a layer after all that it points at", () => {
    expect(listGraph(graph, "topological").groups).toEqual([["c", "d"], ["b"], ["a"]]);
  });
});
