import { describe, expect, test } from "vitest";
import { Notices } from "../../io/notices.ts";
import { parseAnn } from "./reader.ts";

function read(text: string, ann: string, annotations: "all" | "spans" = "all") {
  const notices = new Notices();
  const graph = parseAnn("a.ann", ann, text, { annotations, notices });
  const warnings: string[] = [];
  notices.flush((message) => warnings.push(message));
  return { ...graph, warnings };
}

const TEXT = " Tea helps. Pain fell. Few took part.";
const LINES = [
  "T1\tMajorClaim 1 11\tTea helps.",
  "T2\tPremise 12 22\tPain fell.",
  "T10\tCaveat 23 37\tFew took part.",
  "R1\tsupports Arg1:T2 Arg2:T1",
  "R2\tPartial-Attack Arg1:T10 Arg2:T2",
  "R10\tsupports Arg1:T2 Arg2:T1",
  "A1\tStance T1 For",
  "A2\tHedged R2",
  "#1\tAnnotatorNotes T2\tthe main  result",
];

test("components, relations, attributes and notes", () => {
  expect(read(TEXT, LINES.join("\n"))).toEqual({
    components: [
      {
        id: "T1",
        start: 1,
        end: 11,
        text: "Tea helps.",
        type: "major-claim",
        label: "MajorClaim",
        attributes: { Stance: "For" },
      },
      {
        id: "T2",
        start: 12,
        end: 22,
        text: "Pain fell.",
        type: "premise",
        label: "Premise",
        notes: ["the main  result"],
      },
      { id: "T10", start: 23, end: 37, text: "Few took part.", type: "Caveat" },
    ],
    relations: [
      { id: "R1", from: "T2", to: "T1", type: "support", label: "supports" },
      { id: "R2", from: "T10", to: "T2", type: "attack", label: "Partial-Attack", attributes: { Hedged: true } },
      { id: "R10", from: "T2", to: "T1", type: "support", label: "supports" },
    ],
    warnings: [],
  });
});

test.each([
  ["CRLF", LINES.join("\r\n")],
  ["bare CR", LINES.join("\r")],
  ["trailing tabs", LINES.join("\t\n")],
  ["blank lines and indents", `\n${LINES.join("\n \n  ")}\n\n`],
  ["another order", LINES.toReversed().join("\n")],
  ["spaces for tabs", LINES.join("\n").replaceAll("\t", "    ")],
  ["Arg2 first", LINES.join("\n").replace("Arg1:T10 Arg2:T2", "Arg2:T2 Arg1:T10")],
  ["other argument names", LINES.join("\n").replace("Arg1:T10 Arg2:T2", "Source:T10 Target:T2")],
])("%s changes nothing", (_, ann) => {
  expect(read(TEXT, ann)).toEqual(read(TEXT, LINES.join("\n")));
});

test.each([
  ["Major_Claim", "major-claim"],
  ["CLAIM", "claim"],
  ["own_claim", "own_claim"],
  ["Support", "Support"],
])("a component labelled %s is a %s", (label, type) => {
  expect(read("Tea", `T1\t${label} 0 3\tTea`).components[0].type).toBe(type);
});

describe("offsets", () => {
  test.each([
    ["an emoji is one", "😀 Tea helps.", "2 5\tTea", 3, undefined],
    ["a BOM is one", "\uFEFFTea helps.", "1 4\tTea", 1, undefined],
    ["CRLF is two", "Tea won.\r\nIce won.", "10 13\tIce", 10, undefined],
    ["CRLF counted as one", "Tea won.\r\nIce won.", "9 12\tIce", 10, /CRLF/],
    ["the same, up to a line end", "😀\r\n\r\nIce\r\nwon.", "3 6\tIce", 6, /CRLF/],
    ["LF counted as two", "Tea won.\n\nIce\nwon.", "12 15\tIce", 10, /line end as two/],
    ["an emoji counted as two", "😀😀 Tea helps.", "5 8\tTea", 5, /emoji/],
    ["a BOM added later", "\uFEFFTea helps.", "0 3\tTea", 1, /byte order mark/],
    ["a BOM and CRLF added later", "\uFEFFTea won.\r\nIce won.", "9 12\tIce", 11, /CRLF.*byte order mark/],
  ])("%s", (_, text, rest, start, warning) => {
    const { components, warnings } = read(text, `T1\tClaim ${rest}`);
    expect(components[0]).toMatchObject({ start, end: start + 3, text: rest.slice(-3) });
    expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  });

  test("a quote that fits brat's counting by chance follows the rest of its file", () => {
    const { components } = read("A\r\nB\r\nC\r\nno no end", "T1\tClaim 9 11\tno\nT2\tClaim 12 15\tend");
    expect(components.map(({ start }) => start)).toEqual([12, 15]);
  });

  test("a quote may spell its accents in another form", () => {
    expect(read("Caf\u00e9", "T1\tClaim 0 4\tCafe\u0301").components[0].text).toBe("Caf\u00e9");
  });

  test("a discontinuous span covers its fragments and keeps them", () => {
    expect(read("Tea, we saw, helps.", "T1\tclaim 0 3;13 18\tTea helps").components).toEqual([
      {
        id: "T1",
        start: 0,
        end: 18,
        text: "Tea, we saw, helps",
        type: "claim",
        fragments: [
          { start: 0, end: 3 },
          { start: 13, end: 18 },
        ],
      },
    ]);
  });

  test("fragments around a line end are one stretch", () => {
    expect(read("Tea\r\nhelps", "T1\tclaim 0 3;5 10\tTea helps").components[0]).not.toHaveProperty("fragments");
  });
});

test.each([
  ["\nT1\tClaim 3 8\tTea helps.", /^a\.ann:2: T1 quotes "Tea helps\.", but the text at 3-8 is "a hel"\. Correct/],
  ["T1\tClaim 30 80\tTea", /^a\.ann:1: T1 runs past the end/],
  ["T1\tClaim 4 1\tTea", /^a\.ann:1: T1 has offsets that do not rise/],
  ["T1\tClaim\tTea", /^a\.ann:1: T1 has no type and offsets/],
  [`${LINES[0]}\n${LINES[0]}`, /^a\.ann:2: T1 is defined twice/],
  [`${LINES[0]}\nR1\tsupports Arg1:T1 Arg2:T9`, /^a\.ann:2: R1 points at T9, which is not a component\. Delete R1/],
  [`${LINES[0]}\nR1\tsupports Arg1:T1`, /^a\.ann:2: R1 has no type and two ends/],
  ["The notes", /^a\.ann:1: not a brat annotation/],
])("%j is refused with its line", (ann, message) => {
  expect(() => read(TEXT, ann)).toThrow(message);
});

test("lines that refer to a missing id, or to such a line, get one counted warning", () => {
  const ann = `${LINES[0]}\nE1\tClaim:T9\nN1\tReference T1 Db:1\ttea\nA1\tStance E1 For`;
  expect(read(TEXT, ann)).toMatchObject({
    standoff: ["N1\tReference T1 Db:1\ttea"],
    warnings: [expect.stringMatching(/^a\.ann:4 and 1 more: .*left out/)],
  });
});

test("when only spans are wanted, no other line matters", () => {
  const graph = read(TEXT, `${LINES[0]}\nR1\tsupports Arg1:T1 Arg2:T9\nA1\tStance T1 For\nnonsense`, "spans");
  expect(graph).toEqual({
    components: [{ id: "T1", start: 1, end: 11, text: "Tea helps.", type: "major-claim" }],
    relations: [],
    warnings: [],
  });
});

test.each([
  ["accents of their own", "Café.\nIt's a café".normalize("NFD"), "It's a café".normalize("NFD"), 1],
  ["spaces at a line's end", "Café.  \nIt's a café", "It's a café", 1],
  ["curly quotes", "Café.\nIt’s a café", "It’s a café", 0],
])("a text that was saved again with %s keeps its spans", (_, text, quote, warningCount) => {
  const { components, warnings } = read(text, "T1\tClaim 6 17\tIt's a café");
  expect([components[0].text, warnings.length]).toEqual([quote, warningCount]);
});
