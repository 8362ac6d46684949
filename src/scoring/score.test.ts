import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createDocument } from "../document/document.ts";
import { allMeasures } from "../methods/one-pass/heads/heads.ts";
import { protocolOf, score as scoreBy } from "./score.ts";

const score = (gold, predicted, options) => scoreBy(gold, predicted, { measures: allMeasures, ...options });

/** `graph("premise claim / claim", "0 support 1")`: a word is a component of that type, `-` is none, `/` a new line. */
function graph(types, ...links) {
  const document = createDocument("d", "");
  let index = 0;
  for (const type of types.split(" ")) {
    const start = document.text.length;
    document.text += type === "/" ? "\r\n" : "Tea. ";
    if (type === "/") continue;
    if (type !== "-") document.components.push({ id: `T${index}`, start, end: start + 4, text: "Tea.", type });
    index++;
  }
  document.relations = links
    .map((link) => link.split(" "))
    .map(([a, type, b]) => ({ from: `T${a}`, to: `T${b}`, type }));
  return document;
}

function roles(labels) {
  const sentences = labels.split(" ").map((role, index) => ({ start: 5 * index, end: 5 * index + 4, role }));
  return { ...createDocument("d", "Tea. ".repeat(sentences.length)), sentences };
}

const given = (protocol, gold, predicted) =>
  score([gold], [predicted], { protocol, givenSpans: true, intervals: false });
const raw = (protocol, gold, predicted) =>
  score([gold], [predicted], { protocol, givenSpans: false, intervals: false });
const f1s = ({ classes }) => Object.fromEntries(classes.map(({ label, f1 }) => [label, Math.round(f1)]));

describe("abstracts", () => {
  const gold = graph("premise premise claim major-claim", "0 support 2", "1 attack 2", "2 support 3");
  const predicted = graph("premise claim claim claim", "0 support 2", "1 support 2", "3 support 2");

  it("merges major claims into claims for ACC", () => {
    const { ACC } = given("abstrct", gold, predicted);
    expect(ACC.classes).toMatchObject([
      { label: "claim", precision: 200 / 3, recall: 100, f1: 80, support: 2, predicted: 3 },
      { label: "premise", precision: 100, recall: 50, f1: 200 / 3, support: 2, predicted: 1 },
    ]);
    expect(ACC.f1).toBeCloseTo((80 + 200 / 3) / 2);
    expect(ACC.count).toBe(4);
  });

  it("scores ARIC over all ordered pairs", () => {
    const scores = given("abstrct", gold, predicted);
    expect(Object.keys(scores)).toEqual(["ACC", "ARIC"]);
    expect(scores.ARIC.count).toBe(12);
    // none: 8 right of 9 gold and 9 predicted. support: 1 of 2 and 3. attack: 0 of 1 and 0.
    expect(scores.ARIC.f1).toBeCloseTo((100 * (16 / 18 + 2 / 5 + 0)) / 3);
  });

  it("needs the exact span and type on raw text", () => {
    const shifted = structuredClone(predicted);
    shifted.components[0].end--;
    expect(raw("abstrct", gold, predicted)).toMatchObject({
      "C-F1": { f1: 75, average: "micro" },
      "C-F1-unmerged": { f1: 50 },
      "R-F1": { f1: 100 / 3, count: 3 },
    });
    expect(raw("abstrct", gold, shifted)).toMatchObject({ "C-F1": { f1: 50 }, "R-F1": { f1: 0 } });
  });

  it("does not ask R-F1 for the components' types", () => {
    const retyped = { ...gold, components: predicted.components };
    expect(raw("abstrct", gold, retyped)["R-F1"].f1).toBe(100);
  });

  it("counts an extra component against precision on raw text only", () => {
    const [few, many] = [graph("claim - -"), graph("claim premise premise")];
    expect(raw("abstrct", few, many)["C-F1"]).toMatchObject({ precision: 100 / 3, recall: 100, f1: 50, count: 1 });
    expect(given("abstrct", few, many).ACC.f1).toBe(100);
  });

  it("counts a given span that the prediction lacks as a miss", () => {
    const scores = given("abstrct", graph("premise premise claim", "0 support 2"), graph("- premise claim"));
    expect(f1s(scores.ACC)).toEqual({ claim: 100, premise: 67 });
    expect(scores.ARIC.count).toBe(6);
    expect(f1s(scores.ARIC)).toEqual({ none: 91, support: 0 });
  });

  it("counts a repeated relation once, and two types for one pair as two answers", () => {
    const twice = graph("premise claim", "0 support 1", "0 support 1");
    const hedged = graph("premise claim", "0 support 1", "0 attack 1");
    expect(raw("abstrct", twice, twice)["R-F1"].classes).toMatchObject([{ support: 1, predicted: 1 }]);
    expect(raw("abstrct", twice, hedged)["R-F1"]).toMatchObject({ precision: 50, recall: 100 });
    expect(f1s(given("abstrct", twice, hedged).ARIC)).toEqual({ attack: 0, none: 100, support: 100 });
  });
});

describe("essays", () => {
  const types = "major-claim claim / claim premise premise premise";
  const links = ["3 support 2", "4 attack 2", "5 support 4"];
  const gold = graph(types, ...links);

  it("scores ARI within paragraphs and ARC over the gold links", () => {
    const scores = given("essays", gold, graph(types, "3 support 2", "4 attack 2", "5 attack 2", "3 support 1"));
    expect(Object.keys(scores)).toEqual(["ACC", "ARI", "ARC"]);
    expect(scores.ACC.classes).toHaveLength(3);
    expect(scores.ARI.count).toBe(2 + 12);
    expect(scores.ARI.f1).toBeCloseTo((100 * (4 / 6 + 20 / 22)) / 2);
    expect(scores.ARC).toMatchObject({ f1: 100, count: 3, defaulted: { count: 1, label: "support" } });
  });

  it("answers support for a gold link that was not found", () => {
    const { ARC } = given("essays", gold, graph(types));
    expect(f1s(ARC)).toEqual({ attack: 0, support: 80 });
    expect(ARC.defaulted.count).toBe(3);
  });

  it("ignores a link from a claim to a major claim, and no other", () => {
    const linked = graph(types, ...links, "1 support 0", "2 attack 0");
    expect(given("essays", gold, linked).ARI.f1).toBe(100);
    expect(raw("essays", gold, linked)["R-F1"].f1).toBe(100);
    expect(raw("essays", gold, graph(types, ...links, "1 support 2"))["R-F1"].precision).toBe(75);
  });
});

describe("a corpus with its own labels", () => {
  it("keeps the labels apart, pairs across lines and defaults ARC to the commonest type", () => {
    const gold = graph("Thesis / Datum Datum Datum", "1 undercuts 0", "2 undercuts 0", "3 backs 0");
    const scores = given("plain", gold, graph("Thesis / Datum Datum Thesis", "3 backs 0"));
    expect(f1s(scores.ACC)).toEqual({ Datum: 80, Thesis: 67 });
    expect(f1s(scores.ARI)).toEqual({ related: 50, unrelated: 90 });
    expect(f1s(scores.ARIC)).toEqual({ backs: 100, none: 90, undercuts: 0 });
    expect(scores.ARC).toMatchObject({ f1: 100, defaulted: { count: 2, label: "undercuts" } });
  });

  it("has no relation scores without relations, and no scores without annotation", () => {
    expect(Object.keys(given("plain", graph("a b"), graph("a b", "0 r 1")))).toEqual(["ACC"]);
    expect(Object.keys(raw("plain", graph("a b"), graph("a b", "0 r 1")))).toEqual(["C-F1"]);
    expect(raw("plain", graph("- -"), graph("a b"))).toEqual({});
  });
});

describe("sentence roles", () => {
  it("leaves other out of the mean, but not out of the mistakes", () => {
    const gold = roles("background method result conclusion other other");
    const scores = raw("plain", gold, roles("background method result result conclusion other"));
    expect(Object.keys(scores)).toEqual(["roles"]);
    expect(f1s(scores.roles)).toEqual({ background: 100, method: 100, result: 67, conclusion: 0, other: 67 });
    expect(scores.roles.f1).toBeCloseTo((200 + 200 / 3) / 4);
  });

  it("gives the claim class and the mean of both classes", () => {
    const scores = raw("plain", roles("other other other claim"), roles("other other claim claim"));
    expect(scores["claim-class"].f1).toBeCloseTo(200 / 3);
    expect(scores["claim-mean"].f1).toBeCloseTo((200 / 3 + 80) / 2);
  });
});

describe("intervals", () => {
  const options = { protocol: "abstrct", givenSpans: false, intervals: true };

  it("follow the binomial distribution when each document is right or wrong, and repeat exactly", () => {
    const gold = Array.from({ length: 100 }, () => graph("claim claim claim"));
    const predicted = gold.map((document, index) => (index % 2 ? document : graph("premise premise premise")));
    const scores = score(gold, predicted, options);
    // Binomial(100, 0.5) has these percentiles at 40 and 60. Resampling components would give about 44 and 56.
    const [low, high] = scores["C-F1"].interval;
    expect(Math.abs(low - 40)).toBeLessThanOrEqual(1);
    expect(Math.abs(high - 60)).toBeLessThanOrEqual(1);
    expect(score(gold, predicted, options)).toEqual(scores);
  });

  it("do not punish a resample for lacking a rare class", () => {
    const gold = ["attack", "support", "support"].map((type) => graph("premise claim", `0 ${type} 1`));
    const { ARIC } = score(gold, gold, { ...options, givenSpans: true });
    expect([ARIC, ...ARIC.classes].map(({ interval }) => interval)).toEqual(Array(4).fill([100, 100]));
  });

  it("are left out for one document, or when not asked for", () => {
    const one = graph("claim");
    expect(score([one], [one], options)["C-F1"]).not.toHaveProperty("interval");
    expect(score([one, one], [one, one], { ...options, intervals: false })["C-F1"]).not.toHaveProperty("interval");
  });
});

describe("protocolOf", () => {
  const essay = graph("major-claim / claim premise", "2 support 1");

  it("knows an essay by a stance, or by its structure", () => {
    const paragraph = graph("claim premise", "1 support 0");
    expect(protocolOf([paragraph])).toBe("abstrct");
    paragraph.components[0].attributes = { Stance: "For" };
    expect(protocolOf([paragraph])).toBe("essays");
    expect(protocolOf([essay, graph("-"), graph("-")])).toBe("essays");
  });

  it("takes neither a structured abstract nor one odd document for essays", () => {
    const structured = graph("major-claim / premise / claim", "1 support 2");
    expect(protocolOf([structured])).toBe("abstrct");
    expect(protocolOf([structured, structured, essay])).toBe("abstrct");
  });

  it("is plain as soon as a label is the corpus's own", () => {
    expect(protocolOf([essay, graph("claim Datum")])).toBe("plain");
    expect(protocolOf([graph("claim premise", "1 rebuts 0")])).toBe("plain");
    expect(protocolOf([roles("method result")])).toBe("plain");
  });
});

it("refuses lists of different lengths", () => {
  expect(() => score([graph("claim")], [], { protocol: "plain" })).toThrow("1 gold documents and 0 predictions");
});

it("gives 100 to any graph scored against itself under other ids and in another order", () => {
  const type = fc.constantFrom("major-claim", "claim", "premise", "/ claim");
  const link = fc.tuple(fc.nat(4), fc.constantFrom("support", "attack"), fc.nat(4)).map((parts) => parts.join(" "));
  const protocol = fc.constantFrom("abstrct", "essays", "plain");
  const property = fc.property(fc.array(type, { minLength: 5 }), fc.array(link), protocol, (types, links, name) => {
    const gold = graph(types.join(" "), ...links);
    const renamed = {
      ...gold,
      components: gold.components.map((one) => ({ ...one, id: `x${one.id}` })).reverse(),
      relations: gold.relations.map((one) => ({ ...one, from: `x${one.from}`, to: `x${one.to}` })).reverse(),
    };
    const scores = Object.values({ ...given(name, gold, renamed), ...raw(name, gold, renamed) });
    expect(new Set(scores.map(({ f1 }) => f1))).toEqual(new Set([100]));
  });
  fc.assert(property, { seed: 1 });
});
