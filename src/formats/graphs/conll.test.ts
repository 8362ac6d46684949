import { join } from "node:path";
import { expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { scratch } from "../../../test/scratch.ts";
import { awkwardGraph, graph, written } from "../../../test/writing.ts";
import { readCorpus } from "../../corpus/corpus.ts";

const ROWS = [
  ["Drink", "B-MajorClaim"],
  ["!", "O"],
  ["Tea", "B-Claim:For"],
  ["helps", "I-Claim:For"],
  ["pain", "B-Premise:-1:Support"],
  ["does", "I-Premise:-1:Support"],
  ["n't", "I-Premise:-1:Support"],
  ["#", "O"],
  ["last", "B-Premise:-1:Attack"],
];
const file = (row) => `${ROWS.map(([token, label], index) => row(index + 1, token, label)).join("\n")}\n\n`;
const FILE = file((index, token, label) => `${index}\t${token}\t_\t_\t${label}`);

const GRAPH = {
  text: "Drink ! Tea helps pain does n't # last",
  components: [
    { id: "C1", text: "Drink", type: "major-claim" },
    { id: "C2", text: "Tea helps", type: "claim", attributes: { Stance: "For" } },
    { id: "C3", text: "pain does n't", type: "premise" },
    { id: "C4", text: "last", type: "premise" },
  ],
  relations: [
    { from: "C3", to: "C2", type: "support" },
    { from: "C4", to: "C3", type: "attack" },
  ],
};

test.each([
  ["a.dat", FILE],
  ["a.txt", `\uFEFF# an essay\r\n${FILE.replaceAll("\n", "\r\n").trim()}`],
  ["a.conll", FILE.replaceAll("\t", " ")],
  ["a.tsv", file((_, token, label) => `${token}\t${label}`)],
  ["a.conll", FILE.replace("B-Claim", "I-Claim")],
  [
    "a.abs",
    file((index, token, label) => `${index}\t${token}\t${label.replace("-1:S", "3:S").replace("-1:A", "5:A")}`),
  ],
])("%s is read as the same graph", async (name, content) => {
  expect(await readContent(name, content)).toMatchObject({ documents: [{ id: "a", ...GRAPH }], errors: [] });
});

test("CoNLL to JSON to CoNLL keeps every token and label", async () => {
  const { documents } = await readContent("a.dat", FILE + FILE);
  expect(documents.map(({ id }) => id)).toEqual(["a-1", "a-2"]);
  const again = await readContent("a.json", (await written("json", documents)).text);
  expect(await written("conll", again.documents)).toMatchObject({ text: FILE + FILE, warnings: [] });
});

test("a graph comes back but for its spacing, and with one warning, a second parent", async () => {
  const document = awkwardGraph();
  document.relations[1] = { ...document.relations[1], label: "Partial-Attack" };
  document.relations[2].confidence = 0.4;
  document.components[1].type = "Own type";
  const { text, warnings } = await written("conll", [document, document]);
  const [back] = (await readContent("a.conll", text)).documents;
  const bare = ({ components }) => components.map((component) => component.text.replace(/\s/g, ""));
  expect(bare(back)).toEqual(bare(document));
  expect(back.components[1].type).toBe("Own_type");
  expect(back.relations.map(({ from, label, to }) => `${from} ${label} ${to}`)).toEqual([
    "C2 Support C1",
    "C3 Partial-Attack C1",
    "C4 Attack C3",
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^tea and 1 more: .*other links are lost/)]);
});

test("an overlapping component and an empty document are warned of", async () => {
  const document = graph(["Pain fell 2.5%.", "B"], ["2 support 1"]);
  Object.assign(document.components[1], { start: 5, end: 9, text: "fell" });
  const { text, warnings } = await written("conll", [document, graph([])]);
  expect(text.match(/(?<=^\d\t)\S+/gm)).toEqual(["Pain", "fell", "2.5", "%", ".", "B"]);
  expect(warnings).toEqual([expect.stringMatching(/overlaps/), expect.stringMatching(/without text/)]);
});

test.each([
  [FILE.replace("-1:Attack", "2:Attack"), /a\.dat:9: the link 2/],
  [FILE.replace("B-Claim:For", "Claim"), /a\.dat:3: "Claim" is not a label/],
  [FILE.replace("Tea\t_", "Tea"), /a\.dat:3: 4 columns, where 5/],
])("a damaged document fails by its line, and the next is read", async (damaged, message) => {
  const { documents, errors } = await readContent("a.dat", damaged + FILE);
  expect([documents.length, errors]).toEqual([1, [expect.stringMatching(message)]]);
});

test("a folder of train.dat and test.dat is a corpus with splits", async () => {
  const folder = scratch({ "train.dat": FILE + FILE, "test.dat": FILE, "test.dat.abs": FILE });
  const read = (path) => readCorpus(path, { purpose: "train", warn: expect.unreachable, fail: expect.unreachable });
  expect(await read(`${folder}#train`)).toMatchObject([GRAPH, GRAPH]);
  expect(await read(join(folder, "test.dat.abs"))).toMatchObject([GRAPH]);
  await expect(read(folder)).rejects.toThrow(/#train/);
});

test("survives mutation", () => expectToSurviveMutations("a.conll", FILE + FILE));
