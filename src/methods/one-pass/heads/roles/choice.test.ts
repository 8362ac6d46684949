import { expect, it } from "vitest";
import { ROLES } from "../../../../text/heading-roles.ts";
import { layOut } from "../../../../text/layout.ts";
import { chooseRoles } from "./choice.ts";

/** The roles under a model that always leans to the last label. A star marks one with a confidence. */
function roles(text, labels = ROLES) {
  const { sentences: found, headings } = layOut(text);
  const sentences = found.map(({ start, end, boilerplate }) => ({ start, end, ...(boilerplate && { role: "other" }) }));
  const evidence = new Map(sentences.map((one) => [one, Float32Array.from(labels.keys(), (rank) => rank - 9)]));
  const chosen = chooseRoles({ text, sentences, headings }, evidence, labels);
  return chosen.map(({ role, confidence }) => role + (confidence ? "*" : "")).join(" ");
}

const [AIM, METHODS, RESULTS] = [
  "Aim: We tested tea.",
  "Methods: Ten men drank it. Ten did not.",
  "Results: Pain fell.",
];

it("takes a sentence's role from its heading, and leaves a tail as it is", () => {
  expect(roles(`${AIM}\n${METHODS}\n${RESULTS}\nConclusion: Tea helps. Copyright 2020 The Authors.`)).toBe(
    "background method method result conclusion other",
  );
});

it("leaves to the model what a heading does not settle", () => {
  expect(roles(`${AIM}\nMethods and results: Pain fell.\nConclusion: Tea helps.`)).toBe(
    "background conclusion* conclusion",
  );
  expect(roles(`${AIM}\n${RESULTS}\nPrimary outcome: It fell.\nConclusion: Tea helps.`)).toBe(
    "background result conclusion* conclusion",
  );
  expect(roles(`${AIM}\n${RESULTS}`)).toBe("background conclusion*");
  expect(roles("Design of a tea trial\n\nWe tested tea. Pain fell.")).toBe("conclusion* conclusion*");
});

it("uses no heading for a corpus's own labels", () => {
  expect(roles(`${AIM}\n${RESULTS}`, ["non-claim", "claim"])).toBe("claim* claim*");
});
