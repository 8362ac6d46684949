import { roleLabels, tallyGiven } from "./items.ts";
import type { Measure, Measures } from "./measure.ts";

/** SAE, section 4: the mean over the roles but `other` or, where a sentence is a claim or is not, both usual figures. */
export const roleMeasures: Measures = (gold) => {
  const roles = new Set(gold.flatMap(({ sentences }) => sentences.flatMap(({ role }) => role ?? [])));
  const measure = (name: string, title: string, over: (label: string) => boolean): Measure => ({
    name,
    title,
    items: "sentences",
    subtask: "roles",
    average: "macro",
    over,
    tally: (expected, given) => tallyGiven(roleLabels(expected), roleLabels(given)),
  });
  if (!roles.has("claim") || roles.size > 2) return [measure("roles", "sentence roles", (label) => label !== "other")];
  return [
    measure("claim-class", "claim sentences, the claim class alone", (label) => label === "claim"),
    measure("claim-mean", "claim sentences, both classes", () => true),
  ];
};
