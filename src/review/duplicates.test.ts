import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { Duplicates } from "./duplicates.ts";

function firstsOf(...metas) {
  const duplicates = new Duplicates();
  return metas.map((meta, i) => duplicates.check(createDocument(`d${i}`, "", meta)).meta.duplicateOf);
}

const title = "Green tea for joint pain: a café trial";

test("a DOI, a PMID, or a title with its year each lead to the first of a study", () => {
  expect(
    firstsOf(
      { doi: "10.1000/a" },
      { doi: "10.1000/A", pmid: "7" },
      { pmid: "7", title, year: 2020 },
      { title: "[Green Tea for Joint Pain - a cafe trial].", year: 2020 },
    ),
  ).toEqual([undefined, "d0", "d0", "d0"]);
});

test("another year, no year, or a common title by other authors is another study", () => {
  const editorial = (author) => ({ title: "Editorial", year: 2020, authors: [author] });
  const others = [{}, {}, { title }, { title }, { title, year: 2020 }, { title, year: 2021 }];
  expect(firstsOf(...others, editorial("Ng, A"), editorial("Roe, B")).filter(Boolean)).toEqual([]);
  expect(firstsOf(editorial("Ng, A"), editorial("Ng A."))).toEqual([undefined, "d0"]);
});
