import { describe, expect, test } from "vitest";
import { annotated } from "../../test/corpus.ts";
import { ANSWERED, BODY, CLOSE, essay, OPENING } from "../../test/essays.ts";
import { graphOfElements } from "../document/discourse.ts";
import { createDocument } from "../document/document.ts";
import { applyEdit } from "../document/edits.ts";
import { documentSchema } from "../document/schema.ts";
import { layOut } from "../text/layout.ts";
import { structureOf } from "../text/structure.ts";
import { classRowOf } from "./class-table.ts";
import { feedbackOn } from "./feedback.ts";

const asked = (...paragraphs) => feedbackOn(essay(...paragraphs)).map(({ kind, quote }) => [kind, quote]);
const askedOf = (paragraph) => asked(OPENING, BODY, ANSWERED, paragraph, CLOSE);
const plain = (paragraph) => paragraph.replace(/\[.*?\|(.*?)\]/g, "$1");
const unlinked = (paragraph) => paragraph.replace(/ [>!]M1/, "");

const FACTS = (sure = "") =>
  `[P9${sure}|Tea was first grown in China a very long time ago]. Today [P10|it is picked by hand on hills in India, Kenya and many other warm countries].`;

test("a whole argument is asked nothing, though its close sums up without reasons", () => {
  expect(asked(OPENING, BODY, ANSWERED, CLOSE)).toEqual([]);
});

test("a question quotes the text, names its component, and is stored", () => {
  const document = essay(OPENING, BODY, CLOSE);
  const feedback = feedbackOn(document);
  const { start, end } = document.components[0];
  const question = expect.stringMatching(/\?$/);
  expect(feedback).toEqual([
    { kind: "no-opposing-view", question, start, end, quote: "Schools should serve tea", component: "M1" },
  ]);
  expect(documentSchema.parse({ ...document, feedback }).feedback).toEqual(feedback);
});

describe("no thesis", () => {
  const rest = [unlinked(BODY), unlinked(ANSWERED), plain(CLOSE)];
  test("is asked at the end of the opening, and nothing is asked of sides", () => {
    expect(asked(plain(OPENING), ...rest)).toEqual([["no-thesis", "Schools should serve tea."]]);
  });

  test("is held back by an unsure claim in the opening", () => {
    expect(asked(OPENING.replace("M1", "C1 0.1"), ...rest)).toEqual([]);
  });
});

describe("a claim with no reason", () => {
  test.each([
    "[C9 >M1|Tea is fun].",
    "[C9 >M1 0.95/0.9|Tea is fun].",
    "[P10 !C9|Tea stains], but [C9 >M1|Tea is fun].",
  ])("is asked about in %s", (paragraph) => expect(askedOf(paragraph)).toEqual([["unsupported-claim", "Tea is fun"]]));

  test.each([
    "[C9 >M1 0.1/0.9|Tea is fun].",
    "[C9 >M1 0.95/0.9|Tea is fun]. Friends talk and laugh over a pot of it.",
    "[C9 >M1 0.95/0.9|Tea is fun]. [P10 >C11 0.9/0.3|Friends share it]. [C11 >M1 0.95/0.9|Tea is social].",
  ])("is held back in %s", (paragraph) => expect(askedOf(paragraph)).toEqual([]));

  test("is found in an essay of one paragraph", () => {
    const paragraph = [OPENING, BODY, "[C9 >M1|Tea is fun].", ANSWERED, CLOSE].join(" ");
    expect(asked(paragraph)).toEqual([["unsupported-claim", "Tea is fun"]]);
  });
});

describe("a paragraph with no claim", () => {
  test("is asked about at its first sentence", () => {
    expect(askedOf(FACTS())).toEqual([
      ["paragraph-without-claim", "Tea was first grown in China a very long time ago."],
    ]);
  });

  test("is held back if it is short, or a reason may be its claim", () => {
    expect(askedOf("There is more. Read on.")).toEqual([]);
    expect(askedOf(FACTS(" 0.1"))).toEqual([]);
    expect(askedOf(FACTS(" 0.99"))).toHaveLength(1);
    expect(askedOf(`${FACTS(" 0.99")} That makes it a drink for the whole world.`)).toEqual([]);
  });

  test("is not the opening under a title that ends in a stop, nor the list of sources", () => {
    const sources = `Works Cited\n${"Tea Council. Leaves and Pots. Leaf Press, 2019.\n".repeat(5)}`;
    const opening = plain(OPENING).replace("Schools should serve tea.", "");
    expect(asked("On tea in schools.", opening, BODY, ANSWERED, CLOSE.replace("M8", "M1"), sources)).toEqual([]);
  });
});

describe("no opposing view", () => {
  test.each([
    ["an unsure side", BODY.replace("C2 >M1", "C2 >M1 0.9/0.1")],
    ["a claim on no known side", unlinked(BODY)],
  ])("is held back by %s", (_, body) => expect(asked(OPENING, body, CLOSE)).toEqual([]));
});

describe("an objection", () => {
  test("is asked about once, with its reasons", () => {
    const paragraph = "[C9 !M1|Tea stains]. [P10 >C9|Cups turn brown]. [C11 !M1|Teeth do too].";
    expect(askedOf(paragraph)).toEqual([["unanswered-objection", "Tea stains"]]);
  });

  test.each([
    "[C9 !M1|Tea stains]. [P10 >C9|Cups turn brown]. [P11 !P10|Soap cleans them].",
    "[P10 !C9|Soap cleans cups], although [C9 !M1|tea stains].",
    "[C9 !M1|Tea stains]. [C10 >M1|Juice is worse]. [P11 >C10|It rots teeth].",
    "[C9 !M1 0.95/0.1|Tea stains].",
  ])("is answered or held back in %s", (paragraph) => expect(askedOf(paragraph)).toEqual([]));
});

describe("an essay with elements", () => {
  const TEXT = [
    `${plain(OPENING).replace("Schools should serve tea.", "")}[position Schools should serve tea.]`,
    "[claim Tea calms.] [evidence A warm cup calms the nerves before a test, and it keeps a tired class awake all day.]",
    "[counterclaim Kettles cost money.] [rebuttal One kettle lasts for ten years, and the hall has two of them already.]",
    `[concluding-statement ${plain(CLOSE)}]`,
  ].join("\n\n");
  function askedWithout(types, lacks) {
    const { text, components } = annotated("tea", TEXT);
    const discourse = components.flatMap(({ start, end, type }) => (types.includes(type) ? [] : { start, end, type }));
    const document = { ...createDocument("tea", text), ...structureOf(layOut(text)), discourse, lacks };
    return feedbackOn({ ...document, ...graphOfElements(document) }).map(({ kind }) => kind);
  }

  test.each([
    [[], []],
    [["position"], ["no-thesis"]],
    [["counterclaim", "rebuttal"], ["no-opposing-view"]],
    [["rebuttal"], ["unanswered-objection"]],
    [["concluding-statement"], ["no-conclusion"]],
    [["evidence"], ["unsupported-claim"]],
    [["position", "claim", "counterclaim"], []],
  ])("without %j is asked %j", (types, kinds) => expect(askedWithout(types)).toEqual(kinds));

  test("is asked only of what the model is sure that it lacks", () => {
    const types = ["counterclaim", "rebuttal", "concluding-statement"];
    expect(askedWithout(types, { counterclaim: 0.99, "concluding-statement": 0.3 })).toEqual(["no-opposing-view"]);
  });
});

describe("a person's correction", () => {
  const SURE = BODY.replace("C2 >M1", "C2 >M1 0.9/0.9");
  const retype = (id, type) => ({ kind: "retype-component", id, type });
  const remove = (id) => ({ kind: "delete-component", id });
  const attack = (from, to) => ({ kind: "retype-relation", from, to, type: "attack" });
  function corrected(paragraphs, edits) {
    const mined = { ...essay(...paragraphs), genre: "essay" };
    mined.feedback = feedbackOn(mined);
    const document = edits.reduce(applyEdit, mined);
    return classRowOf({ ...document, feedback: feedbackOn(document, mined) });
  }

  test.each([
    [
      "a thesis that is moved",
      [OPENING, `Some people say no. ${SURE}`, CLOSE],
      [retype("C7", "major-claim")],
      ["no-opposing-view tea does us good"],
    ],
    [
      "a thesis that is deleted",
      [`I believe so. ${OPENING}`, SURE, ANSWERED, plain(CLOSE)],
      [remove("M1")],
      ["no-thesis Schools should serve tea."],
    ],
    [
      "an objection that is added, over an unsure model",
      [OPENING, SURE, "[C9 >M1 0.1/0.1|Tea stains]. But who cares?", CLOSE],
      [attack("C9", "M1")],
      ["unanswered-objection Tea stains"],
    ],
    [
      "an objection that is deleted",
      [OPENING, SURE, `Critics say ${ANSWERED}`, CLOSE],
      [remove("C5"), remove("P6")],
      ["no-opposing-view Schools should serve tea"],
    ],
    [
      "a reason that is deleted, though its sentence is still there",
      [OPENING, SURE, ANSWERED, "[C9 >M1 0.2/0.2|Tea is fun]. [P10 >C9|The school was built in the year 1950].", CLOSE],
      [remove("P10")],
      ["unsupported-claim Tea is fun"],
    ],
    [
      "a thesis in a short text",
      ["[C1 0.2|Tea is good]."],
      [retype("C1", "major-claim")],
      ["no-opposing-view Tea is good"],
    ],
    [
      "nothing that it did not touch",
      [OPENING, SURE, ANSWERED, "[C9 >M1 0.1/0.9|Tea is fun].", CLOSE],
      [remove("P4")],
      [],
    ],
  ])("decides %s", (_, paragraphs, edits, questions) => {
    expect(corrected(paragraphs, edits).questions.map(({ kind, quote }) => `${kind} ${quote}`)).toEqual(questions);
  });

  test("that makes a thesis of an objection changes the sides, and the class table", () => {
    expect(corrected([OPENING, SURE, ANSWERED, CLOSE], [retype("C5", "major-claim")])).toMatchObject({
      thesis: "Kettles cost money.",
      claims: 0,
      reasons: 0,
    });
  });
});

test("a claim's Stance stands for its link", () => {
  const linked = essay(OPENING, BODY, "[C9 !M1|Tea stains].", CLOSE);
  const annotated = structuredClone(linked);
  for (const { from, type } of linked.relations.filter(({ to }) => to === "M1")) {
    annotated.components.find(({ id }) => id === from).attributes = { Stance: type === "attack" ? "Against" : "For" };
  }
  annotated.relations = linked.relations.filter(({ to }) => to !== "M1");
  expect(feedbackOn(annotated)).toMatchObject([{ kind: "unanswered-objection", component: "C9" }]);
  expect(classRowOf(annotated)).toEqual(classRowOf(linked));
});

test("a note, a story and an empty text are asked nothing", () => {
  const day = "[P1 0.99|We rowed across the lake]. [P2 0.99|The water was flat]. [P3 0.99|Then it rained all day]. ";
  expect(asked(BODY)).toEqual([]);
  expect(asked(day, "We went home and ate our supper in the kitchen. ".repeat(10), "Then we slept.")).toEqual([]);
  expect(asked("")).toEqual([]);
});

test("a cycle in an annotated graph is no obstacle", () => {
  expect(askedOf("[C9 >P10|Tea is fun]. [P10 >C9|Fun is tea].")).toEqual([]);
});

test("an essay's row counts each side, and leaves out the heading and the word count", () => {
  const document = essay("Class 9b\n  On Tea", OPENING, BODY, ANSWERED, CLOSE, "Word count: 3");
  expect(classRowOf(document)).toEqual({
    id: "tea",
    heading: "Class 9b\nOn Tea",
    thesis: "Schools should serve tea.",
    words: plain([OPENING, BODY, ANSWERED, CLOSE].join(" ")).split(" ").length,
    paragraphs: 4,
    claims: 2,
    reasons: 3,
    objections: 1,
    elements: { position: 2, claim: 2, counterclaim: 1, rebuttal: 1, evidence: 2 },
    questions: [],
  });
});
