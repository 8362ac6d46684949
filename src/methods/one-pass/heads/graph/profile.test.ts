import { expect, it } from "vitest";
import { annotated, TRIALS } from "../../../../../test/corpus.ts";
import { profileOf } from "./profile.ts";

const essay = annotated(
  "essay",
  "[View Parks matter.] [Ground Children play there.]\n\n[View Cars harm them.] [Ground Air is foul.]",
  ["2 backs 1", "4 backs 3"],
);

it("learns a corpus's constraints, with its own labels", () => {
  expect(profileOf(Array(100).fill(essay), ["View", "Ground"])).toEqual({
    claimTypes: ["View"],
    paragraphs: true,
    linksStayInParagraph: true,
    oneParent: true,
    linkedTypes: ["Ground"],
  });
});

it("makes no rule from a few cases, or from a pattern with exceptions", () => {
  const none = { linksStayInParagraph: false, oneParent: false, linkedTypes: [] };
  expect(profileOf([essay], ["View", "Ground"])).toMatchObject(none);
  expect(profileOf(Array(100).fill(TRIALS).flat(), ["claim", "premise"])).toMatchObject({ ...none, paragraphs: false });
});
