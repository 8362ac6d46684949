import fc from "fast-check";
import { expect, test } from "vitest";
import { draft, FIRST, SECOND } from "../../../test/drafts.ts";
import { essay } from "../../../test/essays.ts";
import { type Document, ELEMENT_TYPES, FEEDBACK_KINDS } from "../../document/document.ts";
import { sectionsOf } from "../../present/drafts.ts";
import { compare } from "./comparison.ts";

const compared = (...drafts: (string | Document)[]) => {
  const [earlier, later] = drafts.map((one) => (typeof one === "string" ? draft("garden", one) : one));
  return compare({ earlier, later, by: "choice" });
};
const changes = (...drafts: (string | Document)[]) =>
  compared(...drafts).changes.map(({ kind, part, before, after }) => `${kind} ${part}: ${(after ?? before).text}`);
const questions = (...drafts: (string | Document)[]) =>
  compared(...drafts).questions.map(({ status, kind, askedOf }) => `${status} ${kind} ${askedOf}`);

test("tells what a second draft added, dropped and changed, and what became of each question", () => {
  expect(changes(FIRST, SECOND)).toEqual([
    "added evidence: Before my exams I weeded my grandmother's beans, and I slept better than I had all week.",
    "added counterclaim: Some teachers say that everything will die during the summer holidays.",
    "dropped claim: Flowers would make the yard look nicer for visitors.",
    "changed position: I think the school should turn it into a vegetable garden by next spring.",
  ]);
  expect(compared(FIRST, SECOND).questions.map(({ status, kind, answer }) => [status, kind, answer?.text])).toEqual([
    ["answered", "no-opposing-view", expect.stringMatching(/^Some teachers/)],
    ["answered", "unsupported-claim", expect.stringMatching(/^Before my exams/)],
    ["remains", "unsupported-claim", undefined],
    ["new", "unanswered-objection", undefined],
  ]);
});

test("however a model cuts, types and questions the drafts, only the sentence that was edited is a change", () => {
  const { text } = draft("garden", FIRST);
  const reading = fc.array(
    fc.tuple(fc.integer({ min: 1, max: 90 }), fc.constantFrom(...ELEMENT_TYPES), fc.constantFrom(...FEEDBACK_KINDS)),
    { maxLength: 12 },
  );
  const read = (whole: string, cuts: [number, string, string][]) => {
    let at = 0;
    const marks = cuts.map(([length, type, kind]) => {
      at += length;
      return at < whole.length ? `[${type}?${kind}|${whole.slice(at - length, at)}]` : whole.slice(at - length, at);
    });
    return marks.join("") + whole.slice(at);
  };
  fc.assert(
    fc.property(reading, reading, (a, b) => {
      const { changes, questions } = compared(read(text, a), read(text.replace("little", "littel"), b));
      expect(changes.map(({ before }) => before.text)).toEqual([expect.stringMatching(/^My little.*trees.$/)]);
      expect(questions.filter(({ status }) => status !== "remains")).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

const [A, B, C] = ["Buses are cheap to run.", "They keep cars off the road.", "Old people depend on them."];
const RUN_ON = Array.from({ length: 400 }, (_, i) => `word${i % 97} and${i % 31}`).join(" ");

test.each([
  ["wrapping, capitals and apostrophes", `${A} It's true. ${B}`, `Buses are\r\ncheap to run. it’s  true. ${B}`],
  ["joined sentences", `${A} ${B} ${C}`, `Buses are cheap to run, they keep cars off the road. ${C}`],
  ["new paragraphs", `${A} ${B} ${C}`, `${A}\n\n${B}\n\n${C}`],
  ["a new title", `${A} ${B}`, `Why We Need Buses\n\n${A} ${B}`],
  ["a sentence that is said twice", `${A} ${B} ${A} ${C}`, `${A} ${B} ${A} ${C}`],
])("%s are no change", (_, earlier, later) => {
  expect(compared(earlier, later)).toMatchObject({ changes: [], reordered: false });
});

test("a moved sentence is no change, but is noted", () => {
  expect(compared(`${A} ${B} ${C}`, `${C} ${A} ${B}`)).toMatchObject({ changes: [], reordered: true });
});

test.each([
  [A, "Buses are not cheap to run.", "Buses are {not} cheap to run."],
  [A, "Buses are cheap.", "Buses are cheap [to run]."],
  [A, "Trams are cheap to run.", "[Buses] {Trams} are cheap to run."],
  ["A ride costs 1.5 euros today.", "A ride costs 15 euros today.", "A ride costs [1.5] {15} euros today."],
  [`${A} ${B}`, "Buses are cheap to run and they keep cars off the road.", expect.stringContaining("run {and} they")],
  [RUN_ON, RUN_ON.replace("word50 ", "word50 never "), expect.stringMatching(/^(\w+ ){1,120}\{never\}( \w+){0,120}$/)],
])("marks the words that changed (%#)", (earlier, later, marked) => {
  const lines = sectionsOf(compared(`${C}\n\n${earlier}`, `${C}\n\n${later}`)).flatMap(({ entries }) => entries.flat());
  const show = ({ text, mark }) => (mark === "added" ? `{${text}}` : mark ? `[${text}]` : text);
  expect(lines.map(({ pieces }) => pieces.map(show).join(""))).toEqual([marked]);
});

test("an essay with components alone has parts too", () => {
  const opening = "[M1|Schools should serve tea]. [C2 >M1|Tea helps pupils to work].";
  const more = "[P3 >C2|A warm cup calms the nerves]. [C4 !M1|Kettles cost money]. [P5 !C4|One lasts for ten years].";
  expect(compared(essay(opening), essay(`${opening} ${more}`))).toMatchObject({
    keptThesis: { text: "Schools should serve tea." },
    changes: [{ part: "evidence" }, { part: "counterclaim" }, { part: "rebuttal" }],
  });
});

const ASKED = `[claim?unsupported-claim|${A}]`;
const REASON = "[evidence|One driver carries sixty passengers.]";

test.each([
  [
    "a reason in its own sentence",
    `[claim|Buses are cheap to run] [evidence|because one driver carries sixty.]\n\n${B} ${C}`,
    ["answered unsupported-claim earlier"],
  ],
  ["a reason in a new paragraph", `[claim|${A}]\n\n${REASON}\n\n${B} ${C}`, ["answered unsupported-claim earlier"]],
  ["a reason elsewhere", `[claim|${A}]\n\n${B} ${C} ${REASON}`, ["remains unsupported-claim earlier"]],
  ["a reason, while it is still asked", `${ASKED} ${REASON}\n\n${B} ${C}`, ["remains unsupported-claim both"]],
  ["one better word", `[evidence|Buses are cheap to operate.]\n\n${B} ${C}`, ["remains unsupported-claim earlier"]],
  ["dropping the claim", `${B} ${C}`, ["withdrawn unsupported-claim earlier"]],
])("a question about a claim, after %s", (_, later, expected) => {
  expect(questions(`${ASKED}\n\n${B} ${C}`, later)).toEqual(expected);
});

test("dropping a claim's reason raises a new question", () => {
  expect(questions(`[claim|${A}] ${REASON}`, ASKED)).toEqual(["new unsupported-claim later"]);
});

test("a thesis that a person marked withdraws the question, and one that a model found does not", () => {
  const [earlier, later] = [`[claim?no-thesis|${A}] ${B}`, draft("garden", `[position|${A}] ${B}`)];
  expect(questions(earlier, later)).toEqual(["remains no-thesis earlier"]);
  later.discourse[0].corrected = true;
  expect(questions(earlier, later)).toEqual(["withdrawn no-thesis earlier"]);
  expect(questions(later, earlier)).toEqual(["withdrawn no-thesis later"]);
});
