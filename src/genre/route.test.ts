import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { scratch } from "../../test/scratch.ts";
import { createDocument } from "../document/document.ts";
import { loadMiner, mineDocuments, readDocuments } from "../index.ts";
import { loadModel } from "../miner/models.ts";
import { routeOf } from "./route.ts";

vi.mock("../miner/models.ts", { spy: true });

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");
const ABSTRACT = example("green-tea.txt");
const ESSAY = example("essays/later-start.txt");
const CITING = `Our school should plant a garden. A study of 40 schools found that pupils who gardened ate significantly more
vegetables, and the data showed better results in science too. In one trial, participants were randomly assigned to outdoor
lessons, and their attention improved compared with controls. Some say that a garden costs too much, but seeds are cheap and
parents would help. The findings are clear, so we should start digging this spring.`;
const STORY = `On Saturday my uncle took me to the harbour. We bought chips and sat on the wall. Suddenly a gull swooped down
and grabbed the whole bag out of his hand. He chased it along the pier, shouting, and his hat blew into the sea. I laughed until
I got hiccups. Then we went home and told my mum.`;
const EXPLANATION = `Caves are big holes under the ground and they form in three steps. First, rain soaks into the soil and becomes
a weak acid. Second, it drips through cracks and slowly wears away the limestone. Third, the water drains out and leaves a room.
In conclusion, that is how caves are made.`;
const RECIPE = `Peel four potatoes and cut them into cubes. Boil for ten minutes, then drain. Heat two tablespoons of oil in a
pan, add the potatoes and a chopped onion, and fry until golden. Season with salt and serve hot.`;

it.each([
  ["an abstract", ABSTRACT, {}, "research"],
  ["an abstract in one lower-case line", ABSTRACT.toLowerCase().replace(/\s+/g, " "), {}, "research"],
  ["one finding", "Pain fell with tea (p = 0.01). Tea is effective.", {}, "research"],
  ["an essay", ESSAY, {}, "essay"],
  ["an essay in one paragraph", ESSAY.replace(/\s+/g, " "), {}, "essay"],
  ["an essay that cites studies", CITING, {}, "essay"],
  ["one opinion", "I do not think we should keep animals in zoos.", {}, "essay"],
  ["a story", STORY, {}, "other"],
  ["a pupil's explanation", EXPLANATION, {}, "other"],
  ["a recipe", RECIPE, {}, "other"],
  ["an editorial with a DOI", ESSAY, { meta: { doi: "10.1000/1" } }, "research"],
  ["an editorial in a journal", ESSAY, { meta: { journal: "Tea", year: 2020 } }, "research"],
  ["an essay from a table with a column called source", ESSAY, { meta: { journal: "Form 2" } }, "essay"],
  ["what a person called an essay", STORY, { genre: "essay", meta: { pmid: "1" } }, "essay"],
  ["a blank page", " \n", {}, undefined],
  ["another language", "Die Schule ist für die Kinder da, und sie sind mit dem Tee nicht zufrieden.", {}, undefined],
])("gives %s its genre", (_, text, fields, genre) => {
  expect(routeOf({ ...createDocument("a", text), ...fields }).genre).toBe(genre);
});

it("mines a sentence, whatever it reads like, and any text whose spans are given", () => {
  expect(routeOf(createDocument("a", "Peel four potatoes and boil them for ten minutes.")).model).toBeDefined();
  expect(routeOf({ ...annotated("a", `[claim ${RECIPE}]`), genre: "other" }, true).model).toBeDefined();
  expect(routeOf(annotated("a", `[claim ${CITING}]`), true).model).toBe("school");
});

it("loads a genre's model once, when a document needs it, and forces no graph on a story", async () => {
  const miner = await loadMiner();
  const story = await miner.mine(STORY);
  expect(story).toMatchObject({ genre: "other", components: [], relations: [], model: { name: "genre" } });
  expect(story.sentences).toHaveLength(6);
  expect(loadModel).not.toHaveBeenCalled();
  const [essay] = await Promise.all([miner.mine(CITING), miner.mine("We should ban cars.")]);
  expect(essay).toMatchObject({ genre: "essay", model: { name: "school" }, feedback: expect.any(Array) });
  expect(loadModel.mock.calls.map(([name]) => name)).toEqual(["school"]);
});

it("routes each document of a mixed folder in the pool, by its kind of file too", async () => {
  const cell = `"${CITING}"`;
  const folder = scratch({
    "a.txt": ABSTRACT,
    "b.csv": `Title,Date,Essay\nWhy our school needs a garden this year,2024,${cell}\nWhy our school needs a garden this year,2024,${cell}\n`,
    "c.ris": `TY  - JOUR\nTI  - Gardens\nAB  - ${CITING.replaceAll("\n", " ")}\nER  - \n`,
    "d.txt": STORY,
    "e.json": JSON.stringify({ text: STORY, genre: "essay" }),
  });
  const mined = [];
  for await (const { genre, model, flags = [] } of mineDocuments(readDocuments(join(folder, "*")), { jobs: 1 }))
    mined.push([genre, model.name, ...flags].join(" "));
  expect(mined).toEqual([
    "research biomed",
    "essay school",
    "essay school",
    "research biomed",
    "other genre",
    "essay school",
  ]);
});
