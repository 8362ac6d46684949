import { expect, test } from "vitest";
import { createDocument, type Document } from "../../document/document.ts";
import { outlineOf } from "../../present/outline.ts";
import { treeOf } from "./tree.ts";

/** Components are named by letters: capitals are claims. `"a>B"` is support and `"a!B"` is attack. */
function graph(ids: string[], links: string[] = [], quotes: Record<string, string> = {}): Document {
  return {
    ...createDocument("tea", "Some text."),
    components: ids.map((id, index) => ({
      id,
      start: index,
      end: index + 1,
      text: quotes[id] ?? `Quote ${id}.`,
      type: /^[A-Z]/.test(id) ? "claim" : "premise",
    })),
    relations: links.map((link) => {
      const [from, to] = link.split(/[>!]/);
      return { from, to, type: link.includes("!") ? "attack" : "support" };
    }),
  };
}

test("the conclusion, its reasons, other arguments, then the rest", () => {
  const quotes = { a: "Pain fell by two points\nin the tea arm of the trial." };
  const document = graph(["x", "a", "b", "c", "D", "E"], ["c>D", "a>D", "a>D", "b!a", "a>E"], quotes);
  document.components[4].confidence = 0.971;
  document.relations[0].confidence = 0.5;
  expect(treeOf(document, 40)).toBe(`tea
═══

Main conclusion
● claim D (0.97)
  “Quote D.”
  ├─ support from premise a
  │  “Pain fell by two points in the tea
  │  arm of the trial.”
  │  └─ attack from premise b
  │     “Quote b.”
  └─ support (0.50) from premise c
     “Quote c.”

Other arguments
● claim E
  “Quote E.”
  └─ support from premise a, shown above

Not linked
● premise x
  “Quote x.”
`);
});

test.each([
  ["the most beneath", ["A", "b", "c", "D", "e"], ["b>A", "c>b", "e>D"], "A"],
  ["the last of equals", ["A", "b", "C", "d"], ["b>A", "d>C"], "C"],
  ["a claim before a larger premise", ["A", "b", "c"], ["b>c"], "A"],
  ["a premise with reasons, failing a claim", ["a", "b", "c"], ["b>a"], "a"],
  ["no lone premise", ["a", "b"], [], undefined],
  ["a claim on a cycle", ["A", "b", "c"], ["A>b", "b>A", "c>b"], "A"],
])("the main conclusion is %s", (_, ids, links, main) => {
  expect(outlineOf(graph(ids, links)).main?.id).toBe(main);
});

test("cycles and self-links show each quote once", () => {
  const ids = ["A", "b", "c", "d", "e"];
  const tree = treeOf(graph(ids, ["A>b", "b>c", "c>A", "d>d", "e>d"]), 80);
  expect(tree.match(/Quote \w/g)?.sort()).toEqual(ids.map((id) => `Quote ${id}`));
});

test("a very deep chain is shown whole, within the width", () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => `p${index}`);
  const links = ids.slice(1).map((id, index) => `${id}>${ids[index]}`);
  const tree = treeOf(graph(ids, links), 60);
  expect(tree.match(/p\d+\.”/g)).toHaveLength(ids.length);
  expect(tree.split("\n").every((line) => line.length <= 60)).toBe(true);
});

test("long words and wide characters wrap without loss", () => {
  const lines = treeOf(graph(["A"], [], { A: "茶".repeat(50) }), 40).split("\n");
  expect(lines.slice(5, -1).map((line) => line.match(/茶/g)?.length)).toEqual([18, 19, 13]);
});

test("no control character reaches the terminal", () => {
  const document = { ...graph(["A\x07"], [], { "A\x07": "Tea\x1b[2J\x9b\u202E won" }), meta: { title: "\x1b]0;Hi" } };
  expect(treeOf(document, 80).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]/u);
});

test("an empty graph says so", () => {
  const model = { name: "biomed", version: "1" };
  expect(treeOf({ ...graph([]), model }, 80)).toContain("No argument was found.");
  expect(treeOf(graph([]), 80)).toContain("No argument is annotated.");
  expect(treeOf(createDocument("a", " \n"), 80)).toContain("The text is empty");
});

test("a record's title and flags come before its graph", () => {
  const meta = { title: "Tea for pain", duplicateOf: "first" };
  expect(treeOf({ ...graph([]), text: "", meta, flags: ["no-abstract", "duplicate"] }, 60)).toBe(
    "tea: Tea for pain\n═════════════════\nNote: No abstract, so there was nothing to mine.\nNote: Duplicate of first.\n",
  );
});
