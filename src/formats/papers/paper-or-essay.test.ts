import { expect, test } from "vitest";
import { readContent } from "../../../test/mutations.ts";

const SUMMARY = "This paper argues that schools should start later, because teenagers need more sleep than they get.";
const ESSAY = [
  "Every morning, millions of students drag themselves out of bed before sunrise. I believe that schools should start later, because nobody can learn when they are half asleep.",
  "First of all, teenagers need more sleep than adults do. If you have ever sat in a class at seven, you know that most kids just want to go home. Some people say that buses would cost more money, but our health matters more.",
  "In conclusion, I think that our principal should let us sleep, and everyone would be happier.",
];
const RESEARCH = [
  "Insomnia is associated with significantly increased cardiovascular risk in older patients. Several randomised trials have evaluated the efficacy of theanine compared with placebo.",
  "We assessed the outcomes of 14 trials with 2,310 participants. Median sleep latency was significantly lower than at baseline (95% CI 4 to 11 minutes), and adverse events were similar between groups.",
];
const SOURCES = ["## References", "Elm, B. (2019). Why we rest. Leaf Press."];

async function read(blocks, options) {
  return (await readContent("a.md", blocks.join("\n\n"), options)).documents[0];
}

test.each([
  ["an abstract", ["# Sleep", "Ann Oak", "## Abstract", SUMMARY, "## Introduction", ...ESSAY, ...SOURCES]],
  ["an abstract in front matter", [`---\nabstract: ${SUMMARY}\n---`, ...ESSAY, ...SOURCES]],
  [
    "a course on its title page, however it is worded",
    ["# Sleep", "Ann Oak", "PSYC 1010: Minds", "## Abstract", SUMMARY, "## Sleep", ...RESEARCH, ...SOURCES],
  ],
  [
    "a paper's headings",
    ["## Introduction", SUMMARY, ESSAY[0], "## Findings", ESSAY[1], "## Conclusion", ESSAY[2], ...SOURCES],
  ],
  ["a table of contents", ["# Sleep", SUMMARY, "Introduction", "References", "## Introduction", ...ESSAY, ...SOURCES]],
  ["a list of web sources", [SUMMARY, ...ESSAY, "Sources:", "https://example.org/sleep"]],
])("an essay with %s is read whole, but for its sources", async (_, blocks) => {
  const { text, flags, sections } = await read(blocks);
  expect([flags, sections]).toEqual([["sources-left-out"], undefined]);
  expect(text).toContain(SUMMARY);
  expect(text.split("\n\n").at(-1)).toBe(blocks.at(-3));
});

test("coursework is an essay, however scholarly its wording", async () => {
  expect((await read(["Ann Oak", "Instructor: Dr. Elm", ...RESEARCH])).genre).toBe("essay");
});

test.each([
  ["a review with headings of its own", ["## Abstract", SUMMARY, "## Theanine", ...RESEARCH, ...SOURCES]],
  ["a published opinion", ["doi:10.1000/tea", "## Abstract", SUMMARY, "## Introduction", ...ESSAY]],
  ["a lab report", ["BIO 101", "## Abstract", SUMMARY, "## Methods", ESSAY[0], "## Results", ESSAY[1]]],
  ["an abstract alone", ["# Sleep", "## Abstract", SUMMARY]],
  ["what a research model is named for", ["## Abstract", SUMMARY, "## Introduction", ...ESSAY], { genre: "research" }],
])("%s gives its abstract", async (_, blocks, options) => {
  expect(await read(blocks, options)).toMatchObject({ text: SUMMARY, genre: "research" });
});

test("plain text keeps its list of sources, and says that it is not mined", async () => {
  const text = [...ESSAY, ...SOURCES].join("\n\n");
  expect((await readContent("a.txt", text)).documents).toMatchObject([{ text, flags: ["sources-left-out"] }]);
});
