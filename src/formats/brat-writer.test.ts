import fc from "fast-check";
import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { parseAnn } from "./brat-reader.ts";
import { annOf } from "./brat-writer.ts";
import { parseJson } from "./json-reader.ts";
import { Notices } from "./notices.ts";

const reading = { annotations: "all", notices: new Notices() } as const;

const DOCUMENT = {
  ...createDocument("tea", "😀 Tea\r\nhelps. Pain fell."),
  components: [
    { id: "C1", start: 3, end: 14, text: "Tea\r\nhelps.", type: "own claim", confidence: 0.9 },
    { id: "C2", start: 15, end: 25, text: "Pain fell.", type: "premise", label: "Claim" },
  ],
  relations: [{ from: "C2", to: "C1", type: "attack", label: "Partial-Attack" }],
};

test("code points, fragments over a line end, brat's ids, and a spelling only while it fits the type", () => {
  expect(annOf(DOCUMENT)).toBe(
    "T1\town_claim 2 5;7 13\tTea helps.\nT2\tpremise 14 24\tPain fell.\nR1\tPartial-Attack Arg1:T2 Arg2:T1\n",
  );
});

test("any span of any text is read back as written", () => {
  const words = fc.string({ unit: fc.constantFrom("a", "é", "😀", " ", "\t", "\n", "\r\n", ";", "1", "\u2028") });
  fc.assert(
    fc.property(words, words, words, (before, inside, after) => {
      const text = `1${inside}.`;
      const component = { id: "T1", start: before.length, end: before.length + text.length, text, type: "claim" };
      const document = { ...createDocument("a", before + text + after), components: [component] };
      expect(parseAnn("a.ann", annOf(document), document.text, reading).components).toEqual([component]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("damaged brat or JSON gives a sound graph or our own error", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.constantFrom("", "\t", "\n", "9", ";", '"', "T1", "{", "-")));
  const damage = (text: string, changes: [number, number, string][]) =>
    changes.reduce(
      (now, [at, cut, put]) => now.slice(0, at % text.length) + put + now.slice((at % text.length) + cut),
      text,
    );
  fc.assert(
    fc.property(edits, (changes) => {
      const graphs = [];
      try {
        graphs.push({ ...DOCUMENT, ...parseAnn("a.ann", damage(annOf(DOCUMENT), changes), DOCUMENT.text, reading) });
      } catch (error) {
        expect(error).toBeInstanceOf(ArgmineError);
      }
      try {
        graphs.push(...parseJson("a.json", damage(JSON.stringify(DOCUMENT), changes), reading));
      } catch (error) {
        expect(error).toBeInstanceOf(ArgmineError);
      }
      for (const graph of graphs) {
        if (graph instanceof ArgmineError) continue;
        const ids = graph.components.map(({ id }) => id);
        for (const { start, end, text } of graph.components) expect(graph.text.slice(start, end)).toBe(text);
        for (const { from, to } of graph.relations) expect(ids).toEqual(expect.arrayContaining([from, to]));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
