import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { createDocument } from "../document/document.ts";
import { loadModels } from "../miner/miner.ts";
import { assemble } from "./assembly.ts";
import { chanceAgainst, linkToThesis, stancesOf, withoutStanceLinks, withStancesOf } from "./stances.ts";

const TEXT =
  "[major-claim Keep parks.] [claim They cost.] [premise Grass is mown.] [premise Goats are free.] [claim Trees cool.] [claim Who knows?]";

it("takes a claim's stance from its attribute or its link, and hands it down to the premises", () => {
  const essay = annotated("parks", TEXT, ["4 attack 3", "3 support 2", "5 support 1"]);
  essay.components[1].attributes = { Stance: "Against" };
  expect(Object.fromEntries(stancesOf(essay))).toEqual({ T1: 0, T2: 1, T3: 1, T4: 0, T5: 0 });
  expect(withoutStanceLinks(essay).relations.map(({ from }) => from)).toEqual(["T4", "T3"]);
});

it("links each free claim to the surest major claim, and to nothing if there is none", () => {
  const essay = annotated("parks", `${TEXT} [major-claim Parks must stay.]`, ["6 support 5"]);
  essay.components[0].confidence = 0.6;
  essay.components[6].confidence = 0.9;
  const against = [0, 0.75, 0, 0, 0.125, 0, 0];
  expect(linkToThesis(essay, against)).toEqual([
    { from: "T2", to: "T7", type: "attack", confidence: 0.75 },
    { from: "T5", to: "T7", type: "support", confidence: 0.875 },
  ]);
  expect(linkToThesis({ ...essay, components: essay.components.slice(1, 6) }, against)).toEqual([]);
});

it("undoes the loss's weight on objections", () => {
  expect(chanceAgainst([1 / 3, 2 / 3])).toBeCloseTo(0.5);
});

it("lets only the surest half of an essay's claims be objections", () => {
  const links = linkToThesis(annotated("parks", TEXT, []), [0, 0.7, 0, 0, 0.9, 0.6]);
  expect(links.map(({ from, type }) => `${from} ${type}`)).toEqual(["T2 support", "T5 attack", "T6 support"]);
  expect(links[0].confidence).toBeCloseTo(0.3);
});

it("gives a later graph's free claims the stances that they had before, even as premises", () => {
  const earlier = annotated("parks", TEXT, ["2 attack 1", "3 support 2", "4 attack 3", "5 support 1"]);
  const later = annotated("parks", TEXT.replace("premise Grass", "claim Grass"), ["2 support 3"]);
  const links = withStancesOf(earlier, later).relations.map(({ from, type, to }) => `${from} ${type} ${to}`);
  expect(links).toEqual(["T2 support T3", "T3 attack T1", "T5 support T1"]);
});

it("keeps the essay model's stances under a model that links within paragraphs, and under no other", async () => {
  const [{ predictor: essay }] = await loadModels({ model: "essay" });
  const text = readFileSync(new URL("../../examples/essays/later-start.txt", import.meta.url), "utf8");
  const linksUnder = async (byParagraph) => {
    const linksNothing = async ({ sentences, components }) => ({ sentences, components, relations: [] });
    const linker = { parts: ["links"], typesItsLinks: true, byParagraph, predict: linksNothing };
    const { relations } = await assemble([essay, linker], createDocument("essay", text), "text");
    return relations.map(({ from, type, to }) => `${from} ${type} ${to}`);
  };
  expect(await linksUnder(true)).toEqual(["C2 support C1", "C7 support C1", "C10 attack C1"]);
  expect(await linksUnder(false)).toEqual([]);
});
