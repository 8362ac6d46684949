import { expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";

/** The documents, and then the errors. */
async function read(text: string, annotations: "all" | "spans" | "none" = "all") {
  const { documents, errors } = await readContent("run.json", text, { annotations });
  return [...documents, ...errors];
}

const CLAIM = { id: "C1", start: 3, end: 6, text: "Tea", type: "claim" };
const TEA = {
  schema: 1,
  id: "tea",
  meta: { year: 2020 },
  text: "😀 Tea",
  sentences: [],
  components: [CLAIM],
  relations: [],
};

test("an object, an array and lines all give their documents", async () => {
  expect(await read(JSON.stringify(TEA, null, 2))).toEqual([TEA]);
  expect(await read(JSON.stringify([TEA, TEA], null, 2))).toEqual([TEA, TEA]);
  expect(await read(`${JSON.stringify(TEA)}\r\n\r\n${JSON.stringify(TEA)}`)).toEqual([TEA, TEA]);
});

test("another tool's predictions need only a text, offsets and labels", async () => {
  expect(
    await read('[{"text": "Tea", "components": [{"id": "a", "start": 0, "end": 3, "type": "MajorClaim"}]}]'),
  ).toEqual([
    {
      ...TEA,
      id: "run-1",
      meta: { source: "run.json" },
      text: "Tea",
      components: [{ id: "a", start: 0, end: 3, text: "Tea", type: "major-claim", label: "MajorClaim" }],
    },
  ]);
});

test("null stands for a field left out", async () => {
  const nulls = { ...TEA, model: null, relations: null, components: [{ ...CLAIM, confidence: null }] };
  expect(await read(JSON.stringify(nulls))).toEqual([TEA]);
});

test("a bad line is named, and the lines around it are read", async () => {
  const line = JSON.stringify(TEA);
  expect(await read(`${line.slice(0, 30)}\n${line}\n7`)).toEqual([
    TEA,
    expect.stringMatching(/^run\.json:1: not valid JSON/),
    expect.stringMatching(/^run\.json:3: not a document/),
  ]);
});

test("an array cut short gives the documents before the cut, and one error", async () => {
  expect(await read(JSON.stringify([TEA, TEA], null, 2).slice(0, -30))).toEqual([
    TEA,
    expect.stringMatching(/^run\.json: not valid JSON/),
  ]);
  const lineEach = `[\n${JSON.stringify(TEA)},\n${JSON.stringify(TEA)}\n`;
  expect(await read(lineEach)).toEqual([TEA, TEA, expect.stringMatching(/^run\.json: not valid JSON/)]);
  const text = 'A "}" and a \\';
  expect(await read(`[${JSON.stringify({ text })}, {"te`)).toMatchObject([{ text }, expect.any(String)]);
});

test.each([
  [{ schema: 2 }, /schema: this release reads schema 1 only/],
  [{ text: undefined }, /text: /],
  [{ components: [{ ...CLAIM, start: 2, end: 5 }] }, /components\[0\]: its text is not what stands at 2-5/],
  [{ components: [CLAIM, CLAIM] }, /components\[1\]\.id: two components have the id C1/],
  [{ components: [{ ...CLAIM, path: ["C7"] }] }, /components\[0\]\.path: C7 is not a component/],
  [{ components: [{ ...CLAIM, fragments: [{ start: 0, end: 4 }] }] }, /fragments/],
  [{ sentences: [{ start: 0, end: 7 }] }, /sentences\[0\]: 0-7 is not a stretch/],
  [{ relations: [{ from: "C1", to: "C9", type: "support" }] }, /relations\[0\]\.to: C9 is not a component/],
])("%j is refused with its field", async (change, message) => {
  expect(await read(JSON.stringify({ ...TEA, ...change }))).toEqual([expect.stringMatching(message)]);
});

test("nesting past the limit is refused", async () => {
  const deep = `{"text": "", "extra": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  expect(await read(deep)).toEqual([expect.stringMatching(/nested more than 64/)]);
});

test("what is not wanted is neither checked nor kept", async () => {
  const damaged = JSON.stringify({ ...TEA, relations: 7, model: { name: "old", version: "1" } });
  expect(await read(damaged, "spans")).toEqual([TEA]);
  expect(await read(damaged, "none")).toEqual([{ ...TEA, components: [] }]);
});

test("a paper keeps its sections and flags when it is mined again, but not an earlier miner's failure", async () => {
  const paper = { ...TEA, components: [], sections: [{ start: 3, end: 6 }], flags: ["whole-text"] };
  expect(await read(JSON.stringify({ ...paper, flags: ["whole-text", "failed"] }), "none")).toEqual([paper]);
});

test("survives damage", () => expectToSurviveMutations("run.json", JSON.stringify([TEA, TEA], null, 1)));
