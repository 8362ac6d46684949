import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { scratch } from "../../test/scratch.ts";
import { createDocument, MAX_TEXT_LENGTH } from "../document/document.ts";
import { findCycle, roots } from "../document/graph.ts";
import { documentSchema } from "../document/schema.ts";
import { infosOf, modelFolder } from "../store/model-folder.ts";
import { loadMiner } from "./miner.ts";

const example = readFileSync(new URL("../../examples/green-tea.txt", import.meta.url), "utf8");
const abstract = example
  .replace(/^[A-Z]+: /gm, "")
  .trim()
  .replaceAll("\n", " ");

const miner = await loadMiner({ model: "biomed" });

/** The graph without its offsets. */
async function graphOf(text) {
  const { components, relations } = await miner.mine(text);
  return {
    relations,
    components: components.map(({ start, end, text, ...rest }) => ({ ...rest, text: text.replace(/\s+/g, " ") })),
  };
}

function expectSound(document) {
  expect(documentSchema.parse(document)).toEqual(document);
  expect(findCycle(document)).toBeUndefined();
  const tops = new Set(roots(document));
  for (const { id, path } of document.components) expect([tops.has(path[0]), path.at(-1)]).toEqual([true, id]);
}

describe("the shipped model", () => {
  it("finds the example's conclusion and the results that support it", async () => {
    const document = await miner.mine(example);
    expectSound(document);
    const find = (start) => document.components.find(({ text }) => text.startsWith(start));
    const [conclusion, result] = [find("Green tea extract reduces"), find("Fatigue scores improved")];
    expect(conclusion).toMatchObject({ type: "claim", path: [conclusion.id] });
    expect(result).toMatchObject({
      type: "premise",
      path: [conclusion.id, result.id],
      generatedPath: [conclusion.id, result.id],
    });
    expect(document.relations).toContainEqual({
      from: result.id,
      to: conclusion.id,
      type: "support",
      confidence: expect.any(Number),
    });
    expect(find("We randomly")).toBeUndefined();
    const [{ name, version }] = await infosOf(["biomed"]);
    expect(document.model).toEqual({ name, version });
  });

  it.each([
    ["headings", example],
    ["hard wraps", abstract.replace(/(.{1,60}) /g, "$1\r\n")],
    ["a byte order mark", `\uFEFF ${abstract}`],
    ["a copyright tail", `${abstract} © 2020 Elsevier Ltd. All rights reserved.`],
    ["a registration", `${abstract} Trial registration: ClinicalTrials.gov NCT00000000.`],
  ])("gives the same graph with %s", async (_, text) => {
    expect(await graphOf(text)).toEqual(await graphOf(abstract));
  });

  it("gives each sentence its role, by its heading if it has one", async () => {
    const roles = ["background", "method", "method", "result", "result", "result", "conclusion"];
    const [plain, headed] = [await miner.mine(abstract), await miner.mine(example)];
    expect(plain.sentences).toMatchObject(roles.map((role) => ({ role, confidence: expect.any(Number) })));
    expect(headed.sentences.map(({ role, confidence }) => confidence ?? role)).toEqual(roles);
  });

  it("gives a tail the role other", async () => {
    const { sentences } = await miner.mine(`${abstract} © 2020 Elsevier Ltd.`);
    expect(sentences.at(-1)).toMatchObject({ start: abstract.length + 1, role: "other" });
  });

  it("gives the same result whatever else is being mined", async () => {
    const [, together] = await Promise.all([
      miner.mine("Pain fell by half. Ice works."),
      miner.mine(abstract),
      miner.mine(example),
    ]);
    expect(together).toEqual(await miner.mine(abstract));
  });

  it.each(["", " \n", "\u0000"])("gives %j an empty graph", async (text) => {
    expect(await miner.mine(text)).toMatchObject({ text, components: [], relations: [] });
  });

  it("mines a text of several passages to its end", async () => {
    const text = Array(30).fill(abstract).join("\n\n");
    const document = await miner.mine(text);
    expectSound(document);
    expect(document.components.at(-1).end).toBe(text.length);
  });

  it("gives a sound graph for any text", async () => {
    const piece = fc.oneof(
      fc.constantFrom("Pain fell (p = 0.01).", "Tea helps.", "😀", "\n", "[SEP]", "RESULTS:", "x".repeat(300)),
      fc.string({ unit: "binary" }),
    );
    const check = async (pieces) => expectSound(await miner.mine(pieces.join(" ")));
    await fc.assert(fc.asyncProperty(fc.array(piece), check), { seed: 1, numRuns: 30 });
  });

  it("refuses a text over the limit", async () => {
    await expect(miner.mine("a".repeat(MAX_TEXT_LENGTH + 1))).rejects.toMatchObject({ code: "too-large" });
  });

  it("flags another language, and gives it no graph", async () => {
    const text =
      "Die Schmerzen waren mit dem Tee geringer als mit Wasser. Der Tee ist daher für die Behandlung geeignet und wurde gut vertragen.";
    expect(await miner.mine(text)).toMatchObject({ flags: ["not-english"], components: [] });
  });

  it("leaves out a heading that the reader knew of", async () => {
    const text = `${abstract}\n\nTea is the best choice.\n\n${abstract}`;
    const heading = { start: abstract.length + 2, end: abstract.length + 25 };
    const { headings, components } = await miner.mine({ ...createDocument("essay", text), headings: [heading] });
    expect(headings).toEqual([heading]);
    expect(components.map(({ text }) => text).join()).not.toContain("best choice");
  });

  it("mines each section of a paper by itself, and nothing between them", async () => {
    const gap = "\n\nWe conclude that this is left out.\n\n";
    const later = abstract.length + gap.length;
    const sections = [
      { start: 0, end: abstract.length },
      { start: later, end: later + abstract.length },
    ];
    const document = await miner.mine({ ...createDocument("paper", abstract + gap + abstract), sections });
    expectSound(document);
    const alone = await miner.mine(abstract);
    expect(document.components.map(({ text }) => text)).toEqual(
      [alone, alone].flatMap(({ components }) => components.map(({ text }) => text)),
    );
    expect(document.relations).toHaveLength(2 * alone.relations.length);
  });
});

describe("given spans", () => {
  it("are kept exactly, and nothing else of the input's graph is read", async () => {
    const marked = (a, b) =>
      `[${a} RESULTS:] [${a} Pain was lower with tea (p = 0.01)]. [${b} Tea is effective.] [${a} © 2020 Elsevier Ltd.]`;
    const [first, second] = [
      annotated("x", marked("claim", "premise"), ["3 attack 2"]),
      annotated("x", marked("premise", "claim")),
    ];
    second.components.reverse();
    const mined = await miner.mine(first, { givenSpans: true });
    expect(mined).toEqual(await miner.mine(second, { givenSpans: true }));
    expect(mined.components.map(({ text }) => text)).toEqual(first.components.map(({ text }) => text));
    expect(mined.components.slice(1, 3).map(({ type }) => type)).toEqual(["premise", "claim"]);
  });

  it("all get a type, however many share a sentence", async () => {
    const { components } = await miner.mine(annotated("many", "[claim pain] ".repeat(70)), { givenSpans: true });
    expect(new Set(components.map(({ id }) => id)).size).toBe(70);
  });

  it("need a document", async () => {
    await expect(miner.mine("Tea helps.", { givenSpans: true })).rejects.toMatchObject({ code: "usage" });
  });
});

describe("a damaged model folder", () => {
  const edit = (change) => (folder) => {
    const info = JSON.parse(readFileSync(join(folder, "model.json"), "utf8"));
    writeFileSync(join(folder, "model.json"), JSON.stringify({ ...info, ...change(info) }));
  };

  it.each([
    [
      "cut weights",
      (folder) => truncateSync(join(folder, "weights.safetensors"), 1000),
      /weights\.safetensors: the model is damaged/,
    ],
    ["a lost file", (folder) => rmSync(join(folder, "weights.safetensors")), /weights\.safetensors: .* damaged/],
    ["no model.json", (folder) => rmSync(join(folder, "model.json")), /has no model\.json/],
    ["broken JSON", (folder) => writeFileSync(join(folder, "model.json"), "{"), /model\.json: the model is damaged/],
    ["a later format", edit(() => ({ format: 2 })), /format 2.*Upgrade argmine/],
    ["no labels", edit(() => ({ labels: undefined })), /damaged \(labels/],
    ["other settings", edit(({ settings }) => ({ settings: { ...settings, width: 128 } })), /damaged \(the weight /],
  ])("with %s is refused in one line", async (_, damage, message) => {
    const folder = scratch();
    cpSync(modelFolder("biomed"), folder, { recursive: true });
    damage(folder);
    const error = await loadMiner({ model: folder }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "bad-model", message: expect.stringMatching(message) });
    expect(error.message).toContain(folder);
  });
});
