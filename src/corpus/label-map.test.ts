import { expect, test } from "vitest";
import { sentenceDocument } from "../formats/sentences/labelled.ts";
import { checkForTraining, completed, fittedToGold, parseLabelMap, relabelled } from "./label-map.ts";

const corpus = (roles: string) => [
  sentenceDocument({ id: "d", meta: {}, sentences: roles.split(" ").map((label) => ({ text: "Tea.", label })) }),
];

function mapped(pairs: string[], goldRoles: string, predictedRoles: string) {
  const warnings: string[] = [];
  const [gold, predicted] = [corpus(goldRoles), corpus(predictedRoles)];
  const map = completed(fittedToGold(parseLabelMap(pairs), gold), gold, predicted, (line) => warnings.push(line));
  return [gold, predicted]
    .map((documents) =>
      relabelled(documents, map)[0]
        .sentences.map(({ role }) => role)
        .join(" "),
    )
    .concat(warnings);
}

test("with two classes in the gold, the rest go to the other", () => {
  expect(mapped(["Conclusion=Claim"], "claim non-claim", "conclusion result other")).toEqual([
    "claim non-claim",
    "claim non-claim non-claim",
  ]);
});

test("with more, * says where they go, or they count as wrong", () => {
  expect(mapped(["x=a, *=c"], "a b c", "x b y")).toEqual(["a b c", "a b c"]);
  expect(mapped(["x=a"], "a b c", "x b y")).toEqual(["a b c", "a b y", expect.stringMatching(/never uses: y\./)]);
});

test("the gold's labels are mapped too", () => {
  expect(mapped(["objective=background"], "objective method result", "background method result")).toEqual(
    Array(2).fill("background method result"),
  );
});

test("slips are named", () => {
  expect(() => mapped(["conclusion"], "a b", "a b")).toThrow(/FROM=TO/);
  expect(() => mapped(["x=a", "x=b"], "a b", "a b")).toThrow(/twice/);
  expect(() => mapped(["x=clam"], "claim b", "x b")).toThrow(/no label clam.*b, claim/);
  expect(mapped(["conclsion=a"], "a b", "a b")[2]).toMatch(/neither.*conclsion/);
  expect(() => checkForTraining(parseLabelMap(["x=a"]), corpus("a b"))).toThrow(/no label x/);
});
