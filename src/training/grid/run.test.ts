import { expect, it } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { createDocument } from "../../document/document.ts";
import { copyCorpus } from "./corpora.ts";
import { Run } from "./run.ts";

it("names a run for all that decides it, and for nothing else", async () => {
  const out = scratch();
  const corpus = (text, source) => copyCorpus([createDocument("a", text, { source })], out);
  const [train, moved, edited] = [await corpus("Tea.", "here"), await corpus("Tea.", "there"), await corpus("Ice.")];
  const recipe = { recipe: "one", method: "one-pass", seed: 1, settings: { epochs: 2, path: true } };
  const id = (changes) => new Run(out, { recipe, backboneHash: "b", train, ...changes }).id;

  const respelled = { ...recipe, recipe: "two", settings: { path: true, epochs: 2, checkpointSeconds: 5 } };
  expect(id({ recipe: respelled, train: moved })).toBe(id());
  const others = [
    { train: edited },
    { dev: edited },
    { backboneHash: "c" },
    { recipe: { ...recipe, seed: 2 } },
    { recipe: { ...recipe, settings: { epochs: 2, path: false } } },
  ];
  expect(new Set([id(), ...others.map(id)]).size).toBe(6);
});
