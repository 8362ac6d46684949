import { describe, expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { sectionsOf } from "../../../test/paper-files.ts";

async function read(blocks, options) {
  const { documents, errors } = await readContent("draft.md", blocks.join("\n\n"), options);
  expect(errors).toEqual([]);
  return documents[0];
}

const ABSTRACT = "We gave tea to forty adults and found that they slept for longer.";
const PROSE = "Many people drink tea in the evening, and few of them sleep badly.";
const BODY = ["## 1. Introduction", PROSE, "## Methods", "We gave tea.", "## Results", "Sleep rose."];
const MARKED = [
  "---\ntitle: 'Tea: a defence'\nauthor:\n  - Ann Oak\n  - name: Bo Elm\ndate: 2021-03-04\n---",
  "## Why it *matters* {#why}",
  "Tea is **good**,[^1] as [a trial](https://example.org)\nof `dose<max` shows &amp; 2 m<sup>2</sup> \\*prove.![A cup](cup.png)",
  "<!-- to do -->",
  "```js\nconst tea = 1;\n```",
  "| a | b |\n|---|---|\n| 1 | 2 |",
  "Table 1: Cups a day.",
  "- It is cheap.\n- It is warm.",
  "> Drink it.",
  `\t${PROSE}`,
  "[^1]: A note on tea.",
];

test("markup and front matter are not argument", async () => {
  const { text, meta, headings } = await read(MARKED);
  expect(text.split("\n\n")).toEqual([
    "Why it matters",
    "Tea is good, as a trial of dose<max shows & 2 m² *prove.",
    "It is cheap.",
    "It is warm.",
    "Drink it.",
    PROSE,
  ]);
  expect(headings).toEqual([{ start: 0, end: 14 }]);
  expect(meta).toMatchObject({ title: "Tea: a defence", authors: ["Ann Oak", "Bo Elm"], year: 2021 });
});

test("no-break spaces change nothing", async () => {
  const blocks = ["# On tea", PROSE, "- It is cheap.\n- It is warm."];
  expect(await read(blocks.map((block) => block.replaceAll(" ", "\u00A0")))).toEqual(await read(blocks));
});

describe("a paper", () => {
  test.each([
    ["a heading", ["## Abstract", ABSTRACT]],
    ["a bare line", ["ABSTRACT", ABSTRACT]],
    ["a line in bold", [`**Abstract**\n${ABSTRACT}`]],
    ["a label", [`Abstract—${ABSTRACT}`]],
    ["a label without a mark", [`Abstract ${ABSTRACT} Keywords: tea, sleep`]],
    ["the heading Summary", ["## Summary", ABSTRACT, "Keywords: tea, sleep"]],
  ])("has its abstract under %s", async (_, abstract) => {
    const { id, text, flags, meta } = await read(["# Tea", "Ann Oak, PhD and Bo van Elm", ...abstract, ...BODY]);
    expect({ id, text, flags }).toEqual({ id: "draft", text: ABSTRACT });
    expect(meta).toMatchObject({ title: "Tea", authors: ["Ann Oak", "Bo van Elm"] });
  });

  test("has its abstract in the front matter, or unlabelled above the introduction", async () => {
    expect((await read([`---\nabstract: >\n  ${ABSTRACT}\n---`, PROSE])).text).toBe(ABSTRACT);
    const long = [ABSTRACT, ABSTRACT, ABSTRACT].join(" ");
    expect((await read(["# Tea", long, ...BODY])).text).toBe(long);
  });

  test("has an abstract whose subheadings are those of the body", async () => {
    const abstract = ["Abstract", "Background", "Tea is old.", "Methods", "We asked.", "Conclusions", "It helps."];
    const { text } = await read([...abstract, "Background", PROSE, "Methods", "We gave tea."]);
    expect(text).toBe("Background: Tea is old.\nMethods: We asked.\nConclusions: It helps.");
  });

  test("has an abstract that no heading ends", async () => {
    const body = Array(40).fill(PROSE).join(" ");
    expect((await read(["## Abstract", ABSTRACT, body, body])).text).toBe(ABSTRACT);
  });

  test("is given whole on request, without its back matter", async () => {
    const back = ["## Funding", "### Grants", "None.", "## References", "Elm B. Tea.", "## Appendix", "It was green."];
    const document = await read(["# Tea", "## Abstract", ABSTRACT, "## Keywords", "tea", ...BODY, ...back], {
      wholeText: true,
    });
    expect(sectionsOf(document)).toEqual([
      ["Abstract", ABSTRACT],
      ["1. Introduction", PROSE],
      ["Methods", "We gave tea."],
      ["Results", "Sleep rose."],
      ["Appendix", "It was green."],
    ]);
  });

  test("without an abstract is used whole and flagged, although it ends in a summary", async () => {
    const document = await read(["# Tea", "doi:10.1000/tea", ...BODY, "## Summary", "Tea helps."]);
    expect(document).toMatchObject({ flags: ["whole-text"], meta: { doi: "10.1000/tea" } });
    expect(sectionsOf(document).map(([title]) => title)).toEqual(["1. Introduction", "Methods", "Results", "Summary"]);
  });
});

describe("an essay", () => {
  test.each([
    [["Abstract art is worth teaching. Children like it.", PROSE]],
    [["Abstract Expressionism changed painting. It still matters.", PROSE]],
    [["Abstract Art", PROSE]],
    [["Summary", PROSE, "Response", PROSE]],
    [["Introduction", PROSE, "Discussion", PROSE, "Conclusion", PROSE, "Summary", "Tea helps."]],
    [[...Array(6).fill(PROSE), "Abstract", "Tea helps."]],
    [["As doi:10.1000/tea shows, people who drink tea in the evening sleep well.", PROSE]],
  ])("is used whole: %j", async (blocks) => {
    for (const wholeText of [false, true]) {
      const { text, flags, sections } = await read(blocks, { wholeText });
      expect({ text, flags, sections }).toEqual({ text: blocks.join("\n\n") });
    }
  });

  describe("as students type it", () => {
    const header = ["Ann Oak", "October 14, 2026"];
    const paragraphs = [
      "Many people drink tea in the evening, and few of them sleep badly. I believe that our school should serve it at lunch.",
      "Tea is the #1 drink in my street, and https://example.org says that it costs less than any juice that we can buy.",
      "It is warm.",
      "In conclusion, our school should serve tea because it is better for our health and for the money that we have.",
    ];
    const wrapped = (text) => text.replace(/(.{1,68})(?: |$)/g, "$1\n").trimEnd();
    test.each([
      ["tabs", (text) => `\t${text}`, "\n"],
      ["tabs and blank lines", (text) => `\t${text}`, "\n\n"],
      ["two spaces", (text) => `  ${text}`, "\n"],
      ["indents and wraps", (text) => `    ${wrapped(text)}`, "\n"],
      ["indents, wraps and blank lines", (text) => `    ${wrapped(text)}`, "\n\n"],
      ["every line indented", (text) => wrapped(text).replace(/^/gm, "    "), "\n\n"],
      ["emphasis after an indent", (text) => `\t${text.replace(/^\w+/, "*$&*")}`, "\n"],
    ])("keeps its paragraphs with %s", async (_, typed, between) => {
      const { text } = await read([[header.join("\n"), ...paragraphs.map(typed)].join(between)]);
      expect(text.split("\n\n")).toEqual([...header, ...paragraphs]);
    });
  });

  test("loses indented code, and keeps a paragraph that has a sentence on each line", async () => {
    const code = ["    # Count the cups.\n    cups = count(tea)", "    npm install tea"];
    expect((await read([`${PROSE}\n${PROSE}`, ...code])).text).toBe(`${PROSE} ${PROSE}`);
  });

  test("loses its list of references", async () => {
    expect((await read([PROSE, "## Works Cited", "Elm, Bo. *Tea*. doi:10.1000/tea"])).text).toBe(PROSE);
  });
});

test.each([
  ["<!-- To do -->", "holds no text"],
  ["\0", "a binary file"],
  [`${"> ".repeat(60)}Deep.`, "50 levels"],
])("%j gets one line", async (content, cause) => {
  expect((await readContent("a.md", content)).errors).toEqual([expect.stringContaining(cause)]);
});

test("survives mutations", () =>
  expectToSurviveMutations("a.md", [...MARKED, "## Abstract", ABSTRACT, ...BODY].join("\n\n"), { wholeText: true }));
