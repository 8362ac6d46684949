import fc from "fast-check";
import { expect, test } from "vitest";
import { EVERY_ELEMENT, pupilsEssay } from "../../../test/pupil.ts";
import { createDocument } from "../../document/document.ts";
import { applyEdit } from "../../document/edits.ts";
import { ArgmineError } from "../../errors.ts";
import { Notices } from "../../io/notices.ts";
import { Scheme } from "./conf.ts";
import { parseAnn } from "./reader.ts";
import { annOf } from "./writer.ts";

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

test.each([..."\v\f\x1c\x1d\x1e\x85\u2028\u2029"])("%j ends a line for brat, as a line feed does", (end) => {
  const text = `Tea${end}helps.`;
  const component = { id: "T1", start: 0, end: 10, text, type: "claim" };
  const ann = annOf({ ...createDocument("a", text), components: [{ ...component, notes: [`so${end}so`] }] });
  expect(ann).toBe("T1\tclaim 0 3;4 10\tTea helps.\n#1\tAnnotatorNotes T1\tso so\n");
  const unsplit = `T1\tclaim 0 10\t${text}\n#1\tAnnotatorNotes T1\tso so\n`;
  for (const lines of [ann, ann.replaceAll("\n", end), unsplit])
    expect(parseAnn("a.ann", lines, text, reading).components).toEqual([{ ...component, notes: ["so so"] }]);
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
    { seed: 1, numRuns: 200 },
  );
});

test("damaged brat gives a sound graph or our own error", () => {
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
      for (const graph of graphs) {
        const ids = graph.components.map(({ id }) => id);
        for (const { start, end, text } of graph.components) expect(graph.text.slice(start, end)).toBe(text);
        for (const { from, to } of graph.relations) expect(ids).toEqual(expect.arrayContaining([from, to]));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("events, normalisations and equivalences pass through, until their ids are gone", () => {
  const text = "Tea eases pain.";
  const ann = `T1\tClaim 0 3\tTea
A1\tStance T1 For
T2\tCause 4 9\teases
T3\tClaim 10 14\tpain
*\tEquiv T1 T3
#1\tAnnotatorNotes E1\tsee: this
A2\tHedged E1
E1\tCause:T2 Theme:T1 Theme2:T3
N1\tReference T1 Db:1\tgreen tea
R1\tsupports Arg1:E1 Arg2:T3
`;
  const graph = parseAnn("a.ann", ann, text, { annotations: "all", notices: new Notices() });
  const document = { ...DOCUMENT, text, ...graph };
  expect(annOf(document, expect.unreachable)).toBe(ann);
  const scheme = new Scheme();
  scheme.add(ann);
  expect(String(scheme)).toMatch(
    /\[entities\]\nClaim\n\n.*Equiv.*transitive.*\[events\]\nCause\tTheme\*.*Hedged\tArg:Cause\n/s,
  );
  let losses = 0;
  const rest = annOf({ ...document, components: graph.components.slice(0, 2) }, () => losses++);
  expect([rest.match(/^\S+/gm), losses]).toEqual([["T1", "A1", "T2", "N1"], 1]);
});

test("texts without annotations come with labels for an annotator to choose from", () => {
  const scheme = new Scheme();
  scheme.add(annOf({ ...DOCUMENT, components: [], relations: [] }));
  expect(String(scheme)).toMatch(
    /^\[entities\]\nMajorClaim\nClaim\nPremise\n\n\[relations\]\nSupport\tArg1:<ENTITY>, Arg2:<ENTITY>\nAttack\t/,
  );
});

test("an essay's elements are written once a person has corrected it, and come back apart from its components", () => {
  const mined = pupilsEssay(...EVERY_ELEMENT);
  expect(annOf(mined)).not.toContain("Element-");
  const corrected = applyEdit(mined, { kind: "retype-element", at: 0, type: "concluding-statement" });
  const read = parseAnn("tea.ann", annOf(corrected), mined.text, reading);
  expect(read.discourse).toEqual(corrected.discourse.map(({ confidence: _, ...element }) => element));
  expect([read.components.length, read.relations.length, read.corrected]).toEqual([7, 6, true]);
  expect(annOf({ ...createDocument("tea", mined.text), ...read })).toBe(annOf(corrected));
});
