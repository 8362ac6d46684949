import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { annotated } from "../../../test/corpus.ts";
import { fixture } from "../../../test/training.ts";
import { AcyclicGraph, listGraph, strictPaths } from "../../document/graph.ts";
import { Subwords } from "../../text/subwords.ts";
import { addedTokensOf, END, labelToken } from "./added-tokens.ts";
import { allowedAfter, longestOutput } from "./grammar.ts";
import { inputOf } from "./input.ts";
import { trainingQueriesOf } from "./output.ts";
import { parseOutput } from "./parsing.ts";
import { SUBTASKS } from "./settings.ts";
import { unitsOf } from "./units.ts";

const tokenizer = readFileSync(fixture("tiny-bart/tokenizer.json"), "utf8");
const subwords = Subwords.from(tokenizer);
const tokenOf = new Map(Object.entries(JSON.parse(tokenizer).model.vocab).map(([token, id]) => [id, token]));
const spell = (pieces) =>
  pieces
    .map((piece) => tokenOf.get(piece)?.replaceAll("Ġ", " ") ?? ` ${piece} `)
    .join("")
    .replace(/ +/g, " ")
    .trim();
const read = async (document, options = {}) =>
  (await unitsOf(document, document.components, { subwords, byParagraph: false, maxLength: 256, ...options })).units;
const written = ({ outputs }) => outputs.map(({ path, answer }) => [...path, ...answer].join(" "));

// The structure of the paper's Figure 1: four results support a claim, which supports the conclusion.
const figure1 = annotated(
  "figure",
  "We tried tea. [premise Pain fell.] [premise Sleep rose.] [premise Mood rose.] Two left. [premise None was ill.] [claim Tea helps.] [claim Use tea.]",
  ["1 support 5", "2 support 5", "3 support 5", "4 support 5", "5 support 6"],
);
const CONTEXT =
  "<context> <non_AC> We tried tea. <AC_1> Pain fell. <AC_2> Sleep rose. <AC_3> Mood rose. <non_AC> Two left. <AC_4> None was ill. <AC_5> Tea helps. <AC_6> Use tea.";

describe("Figure 1", () => {
  const about = (subtask, reasoning = "path", twoDirections = true) =>
    trainingQueriesOf(figure1, subtask, reasoning, twoDirections).find(({ query }) => query.component === 4);

  it.each([
    ["acc", "<AC_5> Tea helps.", ["<path> <AC_6> <AC_5> <answer> <claim> </s>"]],
    [
      "ari",
      "<AC_5> Tea helps.",
      [
        "<path> <AC_6> <AC_5> <answer> <AC_1> <AC_2> <AC_3> <AC_4> </s>",
        "<path> <AC_6> <AC_5> <answer> <AC_4> <AC_3> <AC_2> <AC_1> </s>",
      ],
    ],
    ["arc", "<AC_5> Tea helps. <AC_6> Use tea.", ["<path> <AC_6> <AC_5> <answer> <support> </s>"]],
    [
      "aric",
      "<AC_5> Tea helps.",
      [
        "<path> <none> <AC_6> <support> <AC_5> <answer> <support> <AC_1> <support> <AC_2> <support> <AC_3> <support> <AC_4> </s>",
        "<path> <none> <AC_6> <support> <AC_5> <answer> <support> <AC_4> <support> <AC_3> <support> <AC_2> <support> <AC_1> </s>",
      ],
    ],
  ])("gives the input and the outputs of %s", async (subtask, query, outputs) => {
    const [unit] = await read(figure1);
    const asked = about(subtask);
    expect(spell(inputOf(unit, asked.query, { room: 254, multiTask: false }))).toBe(`<query> ${query} ${CONTEXT}`);
    expect(spell(inputOf(unit, asked.query, { room: 254, multiTask: true }))).toBe(
      `<q_${subtask}> ${query} ${CONTEXT}`,
    );
    expect(written(asked)).toEqual(outputs);
  });

  it("gives the variants' outputs", () => {
    expect(written(about("ari", "nothing", false))).toEqual(["<answer> <AC_1> <AC_2> <AC_3> <AC_4> </s>"]);
    expect(written(about("acc", "topological"))).toEqual([
      "<path> <AC_6> | <AC_5> | <AC_1> <AC_2> <AC_3> <AC_4> <answer> <claim> </s>",
    ]);
    expect(written(about("acc", "adjacency"))).toEqual([
      "<path> <AC_1> <AC_5> | <AC_2> <AC_5> | <AC_3> <AC_5> | <AC_4> <AC_5> | <AC_5> <AC_6> <answer> <claim> </s>",
    ]);
  });
});

describe("units", () => {
  const contexts = (units) =>
    units.map(
      (unit) =>
        spell(inputOf(unit, { subtask: "acc", component: 0 }, { room: 254, multiTask: false })).split("<context> ")[1],
    );

  it("are an essay's paragraphs, without its prompt, tagged, and with the discourse markers in the spans", async () => {
    const essay = annotated(
      "essay",
      "Are parks needed?\n\nTowns grow. I hold that [major-claim parks matter].\nFirst, [claim they calm us], since [premise trees are quiet].\nSo [major-claim keep them].",
    );
    expect(contexts(await read(essay, { byParagraph: true }))).toEqual([
      "<intro> <non_AC> Towns grow. <AC_1> I hold that parks matter <non_AC> .",
      "<body> <AC_1> First, they calm us <AC_2> , since trees are quiet <non_AC> .",
      "<conclusion> <AC_1> So keep them <non_AC> .",
    ]);
  });

  it("read a hard-wrapped text as they read it unwrapped", async () => {
    const wrapped = annotated(
      "wrapped",
      "We tried a tea on ten men and found that [premise the pain\r\n  fell in nine of them.]",
    );
    const plain = annotated(
      "plain",
      "We tried a tea on ten men and found that [premise the pain fell in nine of them.]",
    );
    expect(contexts(await read(wrapped))).toEqual(contexts(await read(plain)));
  });

  it("drop no text and no component of a text that is too long for one input", async () => {
    const long = annotated(
      "long",
      Array.from({ length: 90 }, (_, index) => `[premise Pain fell in arm ${index}.]`).join(" "),
    );
    const units = await read(long);
    expect(units.flatMap(({ components }) => components)).toEqual(long.components);
    expect(spell(units.flatMap(({ ids }) => ids))).toBe(long.text);
    for (const unit of units) {
      expect(
        inputOf(unit, { subtask: "arc", component: 0, target: 1 }, { room: 254, multiTask: false }).length,
      ).toBeLessThanOrEqual(254);
    }
  });
});

// Two of the labels would clash with the method's own added tokens.
const labels = { types: ["premise", "AC_1", "path"], relations: ["support", "none"] };
const anyGraph = fc.integer({ min: 1, max: 7 }).chain((size) => {
  const end = fc.nat(size - 1);
  return fc
    .tuple(
      fc.array(fc.constantFrom(...labels.types), { minLength: size, maxLength: size }),
      fc.uniqueArray(fc.tuple(end, end, fc.constantFrom(...labels.relations)), { selector: ([a, b]) => `${a} ${b}` }),
    )
    .map(([types, links]) => {
      const acyclic = new AcyclicGraph();
      return {
        components: types.map((type, start) => ({ id: String(start), start, end: start + 1, type })),
        relations: links
          .filter(([from, to]) => acyclic.tryLink(from, to))
          .map(([from, to, type]) => ({ from: String(from), to: String(to), type })),
      };
    });
});
const anyVariant = fc.tuple(
  fc.constantFrom(...SUBTASKS),
  fc.constantFrom("nothing", "path", "adjacency", "topological"),
);
const surely = (added) => ({ added, probabilities: added.map(() => 1) });

describe("sequences", () => {
  it("carry any graph there and back, within the grammar", () => {
    const check = (graph, [subtask, reasoning]) => {
      const [types, links] = [[], new Set()];
      for (const { query, outputs } of trainingQueriesOf(graph, subtask, reasoning, true)) {
        const form = { query, size: graph.components.length, reasoning, labels };
        for (const added of outputs.map(({ path, answer }) => [...path, ...answer])) {
          for (const [at, token] of added.entries()) expect(allowedAfter(form, added.slice(0, at))).toContain(token);
          const { valid, label, sources, groups } = parseOutput(form, surely(added));
          expect(valid).toBe(true);
          const before =
            { nothing: () => [], path: () => [strictPaths(graph).get(String(query.component))] }[reasoning]?.() ??
            listGraph(graph, reasoning).groups;
          expect(groups.map((group) => group.map(String))).toEqual(before);
          types[query.component] = label;
          if (subtask === "arc") links.add(`${query.component} ${query.target} ${label}`);
          for (const { component, relation } of sources) links.add(`${component} ${query.component} ${relation}`);
        }
      }
      if (subtask === "acc") expect(types).toEqual(graph.components.map(({ type }) => type));
      else
        expect(links).toEqual(
          new Set(graph.relations.map(({ from, to, type }) => `${from} ${to} ${subtask === "ari" ? undefined : type}`)),
        );
    };
    fc.assert(fc.property(anyGraph, anyVariant, check), { seed: 1, numRuns: 200 });
  });

  it("end in a valid answer, whichever allowed added are chosen", () => {
    const check = (size, [subtask, reasoning], choices) => {
      const form = { query: { subtask, component: size - 1 }, size, reasoning, labels };
      const added = [];
      while (added.at(-1) !== END) {
        const allowed = allowedAfter(form, added);
        added.push(allowed[(choices[added.length] ?? 0) % allowed.length]);
        expect(added.length).toBeLessThanOrEqual(longestOutput(form));
      }
      expect(addedTokensOf(labels)).toEqual(expect.arrayContaining(added));
      expect(parseOutput(form, surely(added)).valid).toBe(true);
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 6 }), anyVariant, fc.array(fc.nat(9), { maxLength: 30 }), check), {
      seed: 1,
      numRuns: 200,
    });
  });

  it.each([
    ["acc", "<path> <AC_1> <answer> <AC_2> </s>", "premise"],
    ["acc", "<path> <AC_1> </s>", "premise"],
    ["arc", "<answer> <premise> </s>", "support"],
    ["ari", "<answer> <AC_2> <AC_9> </s>", "support"],
    ["aric", "<answer> <support> <AC_2> <support>", "support"],
  ])("of %s that are malformed, as %s, give the default answer", (subtask, text, label) => {
    const form = { query: { subtask, component: 0 }, size: 2, reasoning: "path", labels };
    expect(parseOutput(form, surely(text.split(" ")))).toMatchObject({ valid: false, label, sources: [] });
  });

  it("keep a corpus's labels apart from the method's added", () => {
    expect(["claim", "none", "AC_99"].map(labelToken)).toEqual(["<claim>", "<label:none>", "<label:AC_99>"]);
  });
});
