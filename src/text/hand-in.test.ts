import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BODIES, TAILS, TOPS } from "../../test/hand-ins.ts";
import { layOut } from "./layout.ts";

const example = readFileSync(new URL("../../examples/essays/later-start.txt", import.meta.url), "utf8");
const PARAGRAPHS = example.trim().split("\n\n").slice(1);

function bodyOf(text) {
  const paragraphs = [];
  for (const { start, end, paragraph } of layOut(text).sentences.filter(({ boilerplate }) => !boilerplate)) {
    paragraphs[paragraph] ??= [];
    paragraphs[paragraph].push(text.slice(start, end).replace(/\s+/g, " "));
  }
  return paragraphs;
}

const SENTENCES = PARAGRAPHS.map((paragraph) => paragraph.split(/(?<=\.) /));

test.each(Object.entries(BODIES))(
  "an essay with %s has the same body under any header and above any tail",
  (_, set) => {
    for (const top of TOPS) expect(bodyOf(top + set(PARAGRAPHS)), top).toEqual(SENTENCES);
    for (const tail of TAILS) expect(bodyOf(set(PARAGRAPHS) + tail), tail).toEqual(SENTENCES);
  },
);

test("one long paragraph has the same sentences", () => {
  for (const top of TOPS) expect(bodyOf(`${top}${PARAGRAPHS.join(" ")} (312 words)`)).toEqual([SENTENCES.flat()]);
});

test.each([
  ["a short opening", `Sleep matters.\n\n${PARAGRAPHS[0]}`],
  ["a shouted opening", `WE ALL NEED MUCH MORE SLEEP!\n\n${PARAGRAPHS[0]}`],
  ["a part named Sources", `${PARAGRAPHS[0]}\n\nSources\n\nCoal is dirty. Wind is clean.`],
  ["a figure's source", `${PARAGRAPHS[0]}\n\nSource: Sleep Council, 2019\n\nSo school should start later.`],
  ["an appendix", `${PARAGRAPHS[0]}\n\nReferences\n\nSleep Council, 2019\n\n${PARAGRAPHS[1]}`],
  ["a sentence about words", `${PARAGRAPHS[0]} A child knows 500 words.`],
])("%s is kept", (_, text) => {
  const body = bodyOf(text).flat();
  expect(text.startsWith(body[0])).toBe(true);
  expect(text.endsWith(body.at(-1))).toBe(true);
});

test("a reader's heading is no paragraph", () => {
  const text = "Tea helps.\n\nIt is cheap.\n\nIt calms.";
  expect(layOut(text, [{ start: 12, end: 24 }])).toMatchObject({
    sentences: [{ paragraph: 0 }, { start: 26, paragraph: 1 }],
    headings: [{ start: 12, end: 24 }],
  });
});
