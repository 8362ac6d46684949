import { describe, expect, it } from "vitest";
import { createDocument } from "../document/document.ts";
import { analyse } from "./analyses.ts";
import { compare } from "./comparison.ts";

/** One component for each letter of `text`: P, C and M are the shipped types. A link is "1>3" or "1>3 attack". */
function graph(prefix, text, links, generated = {}) {
  const id = (number) => `${prefix}${number}`;
  const types = { P: "premise", C: "claim", M: "major-claim", F: "fact", V: "value" };
  const components = [...text.matchAll(/\S/g)].map(({ 0: letter, index: start }, at) => ({
    id: id(at + 1),
    start,
    end: start + 1,
    text: letter,
    type: types[letter],
    generatedPath: generated.paths?.[at]?.map(id),
    generatedAnswer: generated.answers?.[at]?.map(id),
    generatedGraph: generated.graphs?.[at] && {
      form: generated.form,
      groups: generated.graphs[at].map((group) => group.map(id)),
    },
  }));
  const relations = links.map((link, at) => {
    const [from, to, type = "support"] = link.split(/[> ]/);
    return { from: id(from), to: id(to), type, generatedPath: generated.linkPaths?.[at]?.map(id) };
  });
  return { ...createDocument("d", text), components: components.reverse(), relations };
}

const abstrct = { protocol: "abstrct", scored: ["ACC", "ARIC"] };
const essays = { protocol: "essays", scored: ["ACC", "ARI", "ARC"] };
const counts = ({ count, of }) => `${count}/${of}`;

describe("path accuracy", () => {
  // 5 heads the longest path, so 3 and 6 have paths of themselves.
  const LINKS = ["1>4", "2>4", "4>5", "3>6"];
  const gold = graph("T", "PPPCCC", LINKS);
  const pathsOf = (paths) => analyse([gold], [graph("C", "PPPCCC", [], { paths })], abstrct).paths;

  it("counts by the length of the strict gold path, and sorts the wrong ones", () => {
    const { all, byLength, wrong } = pathsOf([[5, 4, 1], [6, 4, 2], [6, 3], [5, 4], [5], undefined]);
    expect(all).toEqual({ percent: 50, count: 3, of: 6 });
    expect(byLength.map((one) => [one.length, counts(one)])).toEqual([
      [1, "1/3"],
      [2, "1/1"],
      [3, "1/2"],
    ]);
    expect(wrong).toEqual({ extension: 1, claimReplacement: 1, other: 1 });
  });

  it.each([
    ["a premise for a claim", [[5, 3, 1]]],
    ["two claims", [[4, 6, 1]]],
    ["a shortened path", [[4, 1]]],
    ["a step put in the middle", [[5, 6, 4, 1]]],
    ["an id that names nothing", [[9, 4, 1]]],
    ["another last step", [undefined, undefined, undefined, [5, 6]]],
  ])("takes %s for neither kind", (_, paths) => {
    expect(pathsOf(paths).wrong).toEqual({ extension: 0, claimReplacement: 0, other: 6 });
  });

  it("takes the types that links point at for claims, in a corpus with its own labels", () => {
    const predicted = graph("C", "FVV", [], { paths: [[3, 1], [2], [3]] });
    const { paths } = analyse([graph("T", "FVV", ["1>2"])], [predicted], { protocol: "plain", scored: [] });
    expect(paths.wrong.claimReplacement).toBe(1);
  });

  it("takes each paragraph of an essay for a graph, and a link's path for its source's", () => {
    const links = ["3>2", "4>3", "6>5"];
    const essay = graph("T", "M\nCPP\nCP", [...links, "2>1"]);
    const predicted = graph("C", "M\nCPP\nCP", links, {
      paths: [[1], [2], [2, 3], [2, 3, 4], [5], [5, 6]],
      linkPaths: [
        [2, 3],
        [2, 4],
        [5, 6],
      ],
    });
    const { paths, linkPaths, graphs } = analyse([essay], [predicted], essays);
    expect([paths.all, linkPaths.all, graphs.typedLinks].map(counts)).toEqual(["6/6", "2/3", "3/3"]);
    expect(linkPaths.byLength.map(({ length }) => length)).toEqual([2, 3]);
  });
});

describe("the other analyses", () => {
  const gold = graph("T", "PPCC", ["1>3", "2>3 attack", "3>4"]);

  it("are absent when the predictions lack what they need", () => {
    expect(analyse([gold], [graph("C", "PPCC", [])], abstrct)).toEqual({});
    expect(analyse([gold], [gold], { protocol: "plain", scored: ["ARC"] })).toEqual({});
  });

  it("counts ascending answers by place in the text, and adds up invalid ones", () => {
    const predicted = { ...graph("C", "PPCC", [], { answers: [[], [1], [2, 1], [1, 2, 3]] }), invalidAnswers: 2 };
    const { ascending, invalidAnswers } = analyse([gold, gold], [predicted, predicted], abstrct);
    expect([counts(ascending.nonEmpty), counts(ascending.twoOrMore), invalidAnswers]).toEqual(["4/6", "2/4", 4]);
  });

  it("matches whole graphs with and without the types of links", () => {
    const predicted = [
      ["3>4", "2>3 attack", "1>3"],
      ["1>3", "2>3", "3>4"],
      ["1>3", "2>3 attack"],
    ];
    const { graphs } = analyse(
      [gold, gold, gold],
      predicted.map((links) => graph("C", "PPCC", links)),
      abstrct,
    );
    expect([graphs.links, graphs.typedLinks].map(counts)).toEqual(["2/3", "1/3"]);
  });

  it.each([
    [
      "adjacency",
      [
        [
          [1, 3],
          [2, 3],
          [3, 4],
        ],
        [
          [3, 4],
          [1, 3],
          [2, 3],
        ],
        [
          [3, 1],
          [2, 3],
          [3, 4],
        ],
      ],
    ],
    [
      "topological",
      [
        [[4], [3], [1, 2]],
        [[4], [3], [2, 1]],
        [[3], [4], [1, 2]],
      ],
    ],
  ])("matches generated %s listings", (form, graphs) => {
    expect(counts(analyse([gold], [graph("C", "PPCC", [], { form, graphs })], abstrct).graphs.generated)).toBe("2/4");
  });
});

describe("two systems", () => {
  const gold = graph("T", "PPCC", ["1>3", "2>4"]);

  it("splits components by their own path, and pairs by their target's", () => {
    const first = graph("A", "PCCP", ["1>3"], { paths: [[3, 1], [2], [3], [3, 4]] });
    const second = graph("B", "PPPC", ["2>4"]);
    const { ACC, ARIC } = compare([gold], [first], [second], abstrct);
    expect(ACC.rightPath).toMatchObject({ first: 100, second: expect.closeTo(100 / 3), count: 2 });
    expect(ACC.wrongPath).toEqual({ first: 0, second: 100, difference: -100, count: 2 });
    // Six pairs a part. Missing its one link leaves F1 10/11 for none and 0 for support.
    expect(ARIC.rightPath).toMatchObject({ first: 100, second: expect.closeTo(500 / 11), count: 6 });
    expect(ARIC.wrongPath).toMatchObject({ first: expect.closeTo(500 / 11), second: 100, count: 6 });
    expect(ARIC.all).toMatchObject({ difference: 0, count: 12 });
  });

  it("splits links by their own paths", () => {
    const first = graph("A", "PPCC", ["1>3", "2>4 attack"], { linkPaths: [[3, 1], [2]] });
    const { ACC, ARC, ARI } = compare([gold], [first], [gold], { protocol: "plain", scored: ["ACC", "ARC"] });
    expect([ARC.rightPath.difference, ARC.wrongPath.difference]).toEqual([0, -100]);
    expect(ACC).toEqual({ all: { first: 100, second: 100, difference: 0, count: 4 } });
    expect(ARI).toBeUndefined();
  });
});
