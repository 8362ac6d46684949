import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { sentenceDocument } from "../formats/sentences/labelled.ts";
import { completed, fittedForTraining, fittedToGold, pairsUsed, parseLabelMap, relabelled } from "./label-map.ts";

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
  expect(() => fittedForTraining(parseLabelMap(["x=a"]), corpus("a b"))).toThrow(/no label x/);
});

const typed = (types: string) => types.split(" ").map((type) => ({ type }));
const MIXED = {
  ...createDocument("d", ""),
  components: typed("policy fact value"),
  relations: typed("reason evidence"),
  layers: { trial: { spans: typed("Drug Dose Pain"), links: typed("eases") } },
  annotatedFor: { "spans:trial": ["Drug", "Dose", "Pain"], discourse: ["fact"] },
};
const typesOf = ({ components, relations, layers }) =>
  [components, relations, layers.trial.spans, layers.trial.links]
    .map((items) => items.map(({ type }) => type).join(" "))
    .join(" / ");

test.each([
  ["*=premise", "premise premise premise / reason evidence / Drug Dose Pain / eases"],
  ["policy=claim,*=Premise,*=support", "claim premise premise / support support / Drug Dose Pain / eases"],
  ["policy=value,*=fact", "value fact value / reason evidence / Drug Dose Pain / eases"],
  ["drug=Drug,dose=rest,*=rest,eases=helps", "policy fact value / reason evidence / Drug rest rest / helps"],
])("%s takes in the other labels of its target's kind, in training and in scoring", (pairs, expected) => {
  for (const fit of [fittedForTraining, fittedToGold])
    expect(typesOf(relabelled([MIXED], fit(parseLabelMap([pairs]), [MIXED]))[0])).toBe(expected);
});

test("a map reaches the labels that were looked for, and says which pairs it used", () => {
  const map = fittedToGold(parseLabelMap(["fact=value,drug=drug,*=pain"]), [MIXED]);
  expect(relabelled([MIXED], map)[0].annotatedFor).toEqual({ "spans:trial": ["Drug", "Pain"], discourse: ["fact"] });
  expect(Object.fromEntries(pairsUsed(map, [MIXED]))).toEqual({ fact: "value", drug: "Drug", dose: "Pain" });
});

test("* needs one target of a kind that can be told", () => {
  expect(() => fittedForTraining(parseLabelMap(["*=premis"]), [MIXED])).toThrow(/no label premis.*FROM=premis/);
  expect(() => fittedForTraining(parseLabelMap(["*=fact", "*=value"]), [MIXED])).toThrow(/twice among the types/);
});
