import { PassThrough, Readable } from "node:stream";
import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { withDuplicatesFlagged } from "./duplicates.ts";
import { isSameStudy, studyKeys } from "./same-study.ts";

const title = "Green tea for joint pain: a café trial";
const TEA = "Joint pain fell by 3 points with green tea. Tea should be offered.";
const ICE = "Swelling went down within 20 minutes under ice. Cooling works.";
const doi = "10.1000/a";

const record = ({ text = "", flags, genre, ...meta }, i) => ({
  ...createDocument(`d${i}`, text, meta),
  ...(flags && { flags }),
  ...(genre && { genre }),
});

async function run(...records) {
  const outcomes = records.map((given, i) => (given instanceof Error ? given : record(given, i)));
  return Readable.from(withDuplicatesFlagged(Readable.from(outcomes))).toArray();
}

const originalsOf = async (...records) => (await run(...records)).map(({ meta }) => meta?.duplicateOf);

test.each([
  ["a DOI in another case", { doi }, { doi: "10.1000/A", title }],
  ["a PMID", { pmid: "7", title }, { pmid: "7", title: "Grüner Tee" }],
  ["a DOI, and a subtitle left off", { doi, title }, { doi, title: "Green tea for joint pain" }],
  ["a DOI, and a title translated", { doi, title, text: TEA }, { doi, title: "Grüner Tee", text: `RESULTS: ${TEA}` }],
  [
    "a title as another database writes it",
    { title, year: 2020 },
    { title: "[Green Tea for Joint Pain - a cafe trial].", year: 2020 },
  ],
  ["a title since retracted", { title, year: 2020, doi }, { title: `RETRACTED: ${title}`, year: 2020 }],
  ["a name in another order", { title, year: 2020, authors: ["Roe AB"] }, { title, year: 2020, authors: ["Ann Roe"] }],
  [
    "a common title by one author",
    { title: "Editorial", year: 2020, authors: ["Ng, A"] },
    { title: "Editorial", year: 2020, authors: ["Ng A."] },
  ],
  [
    "online a year before its issue",
    { title, year: 2020, authors: ["Ng"], text: TEA },
    { title, year: 2021, authors: ["Ng"], text: TEA },
  ],
])("one study: %s", (_, ...records) => {
  const [a, b] = records.map(record);
  expect([isSameStudy(a, b), isSameStudy(b, a)]).toEqual([true, true]);
  expect(studyKeys(a).some((key) => studyKeys(b).includes(key))).toBe(true);
});

test.each([
  ["nothing known", {}, {}],
  ["a supplement's DOI", { doi, title: "P1 Tea for pain" }, { doi, title: "P2 Ice for pain" }],
  [
    "a supplement's DOI, and one team",
    { doi, title: "Tea, part I", authors: ["Ng"], text: TEA },
    { doi, title: "Tea, part II", authors: ["Ng"], text: TEA.replace("3", "4") },
  ],
  ["a supplement's DOI, and no titles", { doi, text: TEA }, { doi, text: ICE }],
  ["a title under two DOIs", { title, year: 2020, doi }, { title, year: 2020, doi: "10.1000/b" }],
  ["a title under two PMIDs", { title, year: 2020, pmid: "7" }, { title, year: 2020, pmid: "8" }],
  ["a title by other authors", { title, year: 2020, authors: ["Ng AB"] }, { title, year: 2020, authors: ["Roe AB"] }],
  ["a title over another text", { title, year: 2020, text: TEA }, { title, year: 2020, text: ICE }],
  ["a title in another year", { title, year: 2020 }, { title, year: 2021 }],
  ["a title without a year", { title }, { title }],
  ["two essays", { title, year: 2020, genre: "essay" }, { title, year: 2020, genre: "essay" }],
])("two studies: %s", (_, ...records) => {
  const [a, b] = records.map(record);
  expect([isSameStudy(a, b), isSameStudy(b, a)]).toEqual([false, false]);
});

test("copies are joined by what any of them says, and kept apart by it", async () => {
  const year = 2020;
  expect(
    await originalsOf(
      { doi },
      { doi, pmid: "7" },
      { pmid: "7", title, year },
      { title, year },
      { title, year, doi: "10.1000/b" },
    ),
  ).toEqual([undefined, "d0", "d0", "d0", undefined]);
});

test("the original is the first copy with an abstract, and the order is kept", async () => {
  const failure = new Error("bad record");
  const outcomes = await run({ doi }, failure, { doi }, { doi, text: TEA }, { doi, text: TEA });
  expect(outcomes.map(({ meta }) => meta?.duplicateOf)).toEqual(["d3", undefined, "d3", undefined, "d3"]);
  expect(outcomes[1]).toBe(failure);
});

test("the marks of an earlier run never leave a study without an original", async () => {
  const copyOf = (duplicateOf) => ({ doi, duplicateOf, flags: ["duplicate"] });
  expect(await originalsOf({ doi }, { ...copyOf("d0"), text: TEA })).toEqual(["d1", undefined]);
  expect(await originalsOf(copyOf("d1"), { doi, text: TEA })).toEqual(["d1", undefined]);
});

test("removing duplicates loses no retraction", async () => {
  const flagsOf = async (...records) => (await run(...records)).map(({ flags }) => flags);
  const retracted = { doi, flags: ["retracted"] };
  expect(await flagsOf(retracted, { doi, text: TEA })).toEqual([["retracted", "duplicate"], ["retracted"]]);
  expect(await flagsOf({ doi, text: TEA }, retracted)).toEqual([["retracted"], ["retracted", "duplicate"]]);
  const copy = ["retracted", "duplicate"];
  expect(await flagsOf({ doi }, { doi, text: TEA }, { doi }, retracted)).toEqual([copy, ["retracted"], copy, copy]);
});

test("a pipe's study is passed on at once, so a later copy that alone reports its retraction stays unflagged", async () => {
  const pipe = new PassThrough({ objectMode: true });
  const outcomes = withDuplicatesFlagged(pipe, true);
  for (const [i, flags] of [undefined, ["retracted"]].entries()) {
    pipe.write(record({ doi, text: TEA, flags }, i));
    expect((await outcomes.next()).value.flags).toEqual(flags);
  }
});
