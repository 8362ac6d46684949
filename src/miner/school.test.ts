import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { loadMiner } from "./miner.ts";

const miner = await loadMiner();
const example = (name) => readFileSync(new URL(`../../examples/essays/${name}.txt`, import.meta.url), "utf8");
const thesisOf = ({ components, main }) => components.find(({ id }) => id === main)?.text;
const quotes = ({ text, discourse }, type) =>
  discourse.filter((element) => element.type === type).map(({ start, end }) => text.slice(start, end));

it("finds a letter's misspelt thesis, the other side's view and the reply, and asks nothing", async () => {
  const mined = await miner.mine(example("school-garden"));
  expect(thesisOf(mined)).toContain("shoud turn that space into a vegetable garden");
  expect(quotes(mined, "counterclaim")).toEqual([expect.stringContaining("costs to much money")]);
  expect(quotes(mined, "rebuttal")).toEqual([expect.stringContaining("seeds are only about a dollar")]);
  expect(mined.feedback).toEqual([]);
});

it("reads one paragraph without capitals, keeps the thesis's denial, and asks for another view", async () => {
  const mined = await miner.mine(example("uniforms"));
  expect(thesisOf(mined)).toContain("i dont think we should have to wear uniforms");
  expect(mined.feedback.map(({ kind }) => kind)).toContain("no-opposing-view");
});

it("makes no element of a word that joins two others", async () => {
  const thesis =
    "Our town should build a skate park because it keeps teens active, brings in visitors, and makes streets safer.";
  const mined = await miner.mine(example("later-start").replace(/In my opinion.*/, thesis));
  const words = mined.discourse.map(({ start, end }) => mined.text.slice(start, end).split(" ").length);
  expect(quotes(mined, "claim").length).toBeGreaterThan(1);
  expect(Math.min(...words)).toBeGreaterThan(1);
});
