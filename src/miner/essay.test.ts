import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { wrapped } from "../../test/hand-ins.ts";
import { modelFolder } from "../store/model-folder.ts";
import { loadMiner } from "./miner.ts";

const essay = readFileSync(new URL("../../examples/essays/later-start.txt", import.meta.url), "utf8");
const miner = await loadMiner({ model: "essay" });
const mined = await miner.mine(essay);

it("finds an essay's thesis, and starts every path there", () => {
  const typeOf = new Map(mined.components.map(({ id, type }) => [id, type]));
  expect(new Set(typeOf.values())).toEqual(new Set(["major-claim", "claim", "premise"]));
  expect(new Set(mined.components.map(({ path }) => typeOf.get(path[0])))).toEqual(new Set(["major-claim"]));
});

it("gives the same graph without the title, under a name and a date, and wrapped", async () => {
  const paragraphs = essay.slice(mined.sentences[0].start).trim().split(/\n+/);
  const handedIn = `Student Name\n14 October 2024\n\n${paragraphs.map((one) => wrapped(`    ${one}`, 70)).join("\n")}`;
  expect((await miner.mine(handedIn)).relations).toEqual(mined.relations);
});

it("ships without the files that it shares with biomed", () => {
  expect(readdirSync(modelFolder("essay")).sort()).toEqual(["README.md", "model.json", "weights.safetensors"]);
});
