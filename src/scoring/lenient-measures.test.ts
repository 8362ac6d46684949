import fc from "fast-check";
import { expect, test } from "vitest";
import { createDocument } from "../document/document.ts";
import { errorPage } from "./error-page.ts";
import { graphMeasures } from "./graph-measures.ts";
import { withLenient } from "./lenient-measures.ts";
import { mistakesOf } from "./mistakes.ts";
import { nearMissNote } from "./near-misses.ts";
import { score } from "./score.ts";

/** `marked("[claim Tea helps], as [premise pain fell].", "1 support 0")`. */
function marked(source: string, ...links: string[]) {
  const document = createDocument("d", "");
  for (const [, plain, type, text = ""] of source.matchAll(/([^[]*)(?:\[(\S+) ([^\]]*)\])?/g)) {
    const start = document.text.length + plain.length;
    document.text += plain + text;
    if (type)
      document.components.push({ id: `${document.components.length}`, start, end: start + text.length, text, type });
  }
  document.relations = links.map((link) => link.split(" ")).map(([from, type, to]) => ({ from, to, type }));
  return document;
}

const OPTIONS = { measures: withLenient(graphMeasures), protocol: "plain", givenSpans: false, intervals: false };
const scoresOf = (gold, predicted) => score([gold], [predicted], OPTIONS);
const errorsOf = (gold, predicted, scored = ["C-F1", "R-F1"]) =>
  mistakesOf([gold], [predicted], { ...OPTIONS, scored });
const GOLD = marked("[claim Tea helps us all], as [premise pain fell by half].", "1 support 0");

// C-F1, R-F1, C-F1-50, C-F1-token, C-F1-untyped, R-F1-50, R-F1-untyped
test.each([
  [
    "[claim Tea helps] us all, as [premise pain fell by half].",
    "1 support 0",
    "50 0 100 86 50 100 0",
    "wrong bounds; wrong bounds",
  ],
  [
    "[claim Tea] helps us all, as [premise pain fell by half].",
    "1 support 0",
    "50 0 50 77 50 0 0",
    "missed, not in the gold; missed, not in the gold",
  ],
  [
    "[claim Tea helps] [claim us all], as pain fell by half.",
    "1 support 0",
    "0 0 50 67 0 0 0",
    "wrong bounds, not in the gold, missed; not in the gold, missed",
  ],
  [
    "[claim Tea helps us all], as [claim pain fell by half].",
    "1 attack 0",
    "50 0 50 50 100 0 100",
    "wrong label; wrong label",
  ],
  [
    "[claim Tea helps us all], [claim as pain fell by half].",
    "0 support 1",
    "50 0 50 47 50 0 0",
    "wrong bounds and label; reversed",
  ],
])("%s with %s", (source, link, f1s, kinds) => {
  const predicted = marked(source, link);
  expect(
    Object.values(scoresOf(GOLD, predicted))
      .map(({ f1 }) => Math.round(f1))
      .join(" "),
  ).toBe(f1s);
  expect(
    errorsOf(GOLD, predicted)[0]
      .map(({ mistakes }) => mistakes.map(({ kind }) => kind).join(", "))
      .join("; "),
  ).toBe(kinds);
});

test("on any spans, half overlaps forgive, the matrix adds up, and the errors are those that were counted", () => {
  const span = fc.record({
    start: fc.nat(20),
    length: fc.integer({ min: 1, max: 12 }),
    type: fc.constantFrom("a", "b"),
  });
  const graph = fc.array(span, { minLength: 2, maxLength: 6 }).map((spans) => ({
    ...createDocument("d", "on ".repeat(11)),
    components: spans.map(({ start, length, type }, id) => ({ id: `${id}`, start, end: start + length, type })),
    relations: spans.slice(1).map(({ type }, id) => ({ from: `${id + 1}`, to: "0", type })),
  }));
  const property = fc.property(graph, graph, (gold, other) => {
    const predicted = { ...other, components: [...other.components, { ...gold.components[0], id: "copy" }] };
    const scores = scoresOf(gold, predicted);
    for (const name of ["C-F1", "R-F1"]) expect(scores[`${name}-50`].f1).toBeGreaterThanOrEqual(scores[name].f1);
    for (const { confusion, classes } of Object.values(scores).filter((one) => one.confusion)) {
      const total = (side, label) => confusion.reduce((sum, cell) => sum + (cell[side] === label ? cell.count : 0), 0);
      for (const { label, support, predicted } of classes)
        expect([total("gold", label), total("predicted", label)]).toEqual([support, predicted]);
    }
    const missed = scores["C-F1"].classes.reduce((sum, { support, recall }) => sum + support * (1 - recall / 100), 0);
    const listed = errorsOf(gold, predicted, ["C-F1"])[0].flatMap(({ mistakes }) => mistakes.filter((one) => one.gold));
    expect(listed.length).toBeCloseTo(missed);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  [
    "[a So tea won.] [a So ice lost.]",
    "[a So tea won]. [a So ice lost].",
    /2 of 2 .* gold span ends with punctuation .* a full stop\.$/,
  ],
  [
    "So [a tea won.] So [a ice lost.]",
    "[a So tea won.] [a So ice lost.]",
    /predicted span starts with words .* "so"\.$/,
  ],
  [
    "[a Tea won.][a  Ice lost.]",
    "[a Tea won.] [a Ice lost.]",
    /gold span starts with white space that the predicted one leaves out\.$/,
  ],
  ["[a Tea won.] [a Ice lost.]", "[a Tea won.] Ice lost.", /^undefined$/],
])("the commonest cause of near misses: %s against %s", (expected, given, words) => {
  const [gold, predicted] = [marked(expected), marked(given)];
  expect(String(nearMissNote([gold], [predicted], scoresOf(gold, predicted)))).toMatch(words);
});

test("the page of errors covers every kind of annotation, and keeps text as text", () => {
  const hostile = '<script src="x">&';
  const annotated = (label) => {
    const spans = [0, 1].map((id) => ({ id: `${id}`, start: id, end: 9, type: label, labels: { tone: label } }));
    return {
      ...marked(`[${label} ${hostile}] ${hostile}`),
      id: hostile,
      sentences: [{ start: 0, end: 9, role: label }],
      discourse: [{ start: 0, end: 9, type: label }],
      labels: { tone: label },
      layers: { trial: { spans, links: [{ from: "0", to: "1", type: label }] } },
    };
  };
  const [gold, predicted] = [annotated("<img>"), annotated("<iframe>")];
  const others = ["roles", "elements", "spans:trial", "links:trial", "label:tone", "label:tone@trial"];
  const found = errorsOf(gold, predicted, ["C-F1", ...others]);
  expect(found[0].map(({ name }) => name)).toEqual(["components", ...others]);
  const page = [...errorPage(hostile, [gold], found)].join("");
  expect(page).toContain("&lt;script src=&quot;x&quot;&gt;&amp;");
  expect(page).not.toMatch(/<(?:script|img|iframe)/);
});
