import { expect, test } from "vitest";
import { draft, FIRST, OTHER, SECOND } from "../../../test/drafts.ts";
import { MAX_ROUND_LENGTH, pairChosen, pairRounds } from "./pairing.ts";

const TASK =
  "The council has given our school some money, and the head teacher wants to know how it ought to be spent. Write a letter in which you say what should be done with the empty ground, and give your reasons.\n\n";
const BUSES = "Buses ought to be free for children. Many families cannot pay the fare, so pupils walk in the dark.";
const BIKES = "A shed for bicycles matters most. Three were stolen from the railings last term, and mine was one.";

function paired(...rounds: Record<string, string>[]) {
  const [earlier, later] = rounds.map((round) => Object.entries(round).map(([id, text]) => draft(id, text)));
  const { pairs, unpaired } = pairRounds(earlier, later);
  return [
    ...pairs.map((pair) => `${pair.earlier.id} ${pair.later.id} ${pair.by}`),
    ...[...unpaired.earlier, ...unpaired.later].map(({ document, reason }) => `${document.id} ${reason}`),
  ];
}

test.each([
  [
    "by name, without marks of a draft",
    { Ana_draft1: FIRST },
    { "ana final (2)": SECOND },
    ["Ana_draft1 ana final (2) name"],
  ],
  ["by likeness", { ana: FIRST, ben: OTHER }, { x: OTHER, y: SECOND }, ["ana y likeness", "ben x likeness"]],
  ["against swapped names", { 1: FIRST, 2: OTHER }, { 1: OTHER, 2: SECOND }, ["1 2 likeness", "2 1 likeness"]],
  ["never by a name alone", { essay: FIRST }, { essay: OTHER }, ["essay other-text", "essay other-text"]],
  [
    "never by the task that all have copied",
    { a: TASK + FIRST, b: TASK + BUSES, c: TASK + BIKES },
    { a: TASK + SECOND, b: TASK + OTHER },
    ["a a name", "b other-text", "c no-match", "b other-text"],
  ],
  ["a copied essay by its name", { ana: FIRST, ben: FIRST }, { ben: SECOND }, ["ben ben name", "ana no-match"]],
  ["no copied essay by a guess", { a: FIRST, b: FIRST }, { c: SECOND }, ["a ambiguous", "b ambiguous", "c ambiguous"]],
  ["no empty files", { ana: "" }, { ana: " " }, ["ana no-text", "ana no-text"]],
])("pairs %s", (_, earlier, later, expected) => {
  expect(paired(earlier, later)).toEqual(expected);
});

test("two essays that a person chose are a pair, with a doubt if they share little", () => {
  const unlike = (later: string) => pairChosen(draft("a", FIRST), draft("b", later)).pairs[0].unlike;
  expect([unlike(SECOND), unlike(OTHER)]).toEqual([undefined, true]);
});

test("refuses a round past the limit", () => {
  const long = { ...draft("a", ""), text: "a".repeat(MAX_ROUND_LENGTH + 1) };
  expect(() => pairRounds([long], [])).toThrow("Compare one class at a time");
});
