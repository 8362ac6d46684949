import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { searchableOf, searchFor } from "./search.ts";

const DOCUMENTS = [
  createDocument("a", "A double‑blind trial of ketamine for chronic\npain (p < 0.05).", {
    title: "Anaesthesia in Málaga",
    doi: "10.1000/Tea(7)1",
    pmid: "123456",
  }),
  createDocument("b", "Esketamine eased pain that was chronic in 123456 people (p > 0.05). 慢性疼痛研究", {
    title: "Anesthesia",
    authors: ["O’Neil, A.", "Pain, B."],
    doi: "10.1000/tea(7)12",
    pmid: "1234567",
  }),
];

test.each([
  ["", "ab"],
  ["MALAGA ketam", "a"],
  ["chronic pain", "ab"],
  ["o'neil", "b"],
  ['"chronic pain"', "a"],
  ["“Chronic  pain” trial", "a"],
  ['"chronic pain', "a"],
  ['"double blind"', "a"],
  ['"p < 0.05"', "a"],
  ['"ketam"', ""],
  ['"a. pain"', ""],
  ['"疼痛"', "b"],
  ['""', "ab"],
  ["ketamin*", "a"],
  ["*ketamin*", "ab"],
  ["an*sthesia", "ab"],
  ['"chron* pain"', "a"],
  ["* ( [ \\", ""],
  ["10.1000/tea", "ab"],
  ["https://doi.org/10.1000/tea(7)1", "a"],
  ["http://dx.doi.org/10.1000%2FTEA%287%2912.", "b"],
  ["https://publisher.example/doi/full/10.1000/tea(7)1?from=mail", "a"],
  ["doi:10.1000/tea(7)1", "a"],
  ["DOI: https://doi.org/10.1000/tea(7)12 pain", "b"],
  ["DOI 10.1000/tea(7)1", "a"],
  ["1234567", "b"],
  ["PMID: 123456", "a"],
  ["https://pubmed.ncbi.nlm.nih.gov/1234567/", "b"],
])("%s finds %j", (query, ids) => {
  const found = DOCUMENTS.filter((document) => searchFor(query)(searchableOf(document)));
  expect(found.map(({ id }) => id).join("")).toBe(ids);
});

test("many wildcards do not multiply the work", () => {
  expect(searchFor(`${"a*".repeat(30)}b`)("a".repeat(10_000))).toBe(false);
});
