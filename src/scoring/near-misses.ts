// A model and a corpus can agree on every component and still draw its bounds by different conventions.
import type { Document, Span } from "../document/document.ts";
import { counterpartsIn } from "./half-overlap.ts";
import { grouped } from "./items.ts";
import type { Scores } from "./score.ts";

/** In points of F1. */
const FAR_APART = 15;

const MARKS = new Map([
  [".", "a full stop"],
  [",", "a comma"],
]);

/** What one of two spans has at one end, and the other lacks. */
interface Surplus {
  cause: string;
  example: string;
}

/** One line, if the exact score of components lies far below that of half overlaps, with the commonest cause. */
export function nearMissNote(
  gold: readonly Document[],
  predicted: readonly Document[],
  scores: Scores,
): string | undefined {
  const [exact, half] = [scores["C-F1"]?.f1, scores["C-F1-50"]?.f1];
  if (exact === undefined || half === undefined || half - exact < FAR_APART) return undefined;
  const misses = gold.flatMap(({ text, components }, index) => {
    const found = predicted[index].components;
    const counterpartOf = counterpartsIn(text, components, found);
    return found.map((span) => surplusesOf(text, counterpartOf(span), span)).filter(({ length }) => length > 0);
  });
  const gap = `C-F1 is ${exact.toFixed(1)} on exact spans, but ${half.toFixed(1)} where half of the words must match (C-F1-50).`;
  const [cause, cases] = commonest(misses.flat(), (surplus) => surplus.cause);
  const [example, same] = commonest(cases, (surplus) => surplus.example);
  const mostOften = example !== "" && same.length > 1 ? `, most often ${example}` : "";
  return `${gap} In ${cases.length} of ${misses.length} near misses, ${cause}${mostOften}.`;
}

function surplusesOf(text: string, expected: Span, given: Span): Surplus[] {
  return (["end", "start"] as const).flatMap((edge) => {
    const [from, to] = [expected[edge], given[edge]].sort((a, b) => a - b);
    if (from === to) return [];
    const isInGold = expected[edge] === (edge === "end" ? to : from);
    const [longer, shorter] = isInGold ? ["gold", "predicted"] : ["predicted", "gold"];
    const extra = text.slice(from, to).trim().replace(/\s+/g, " ");
    const kind = extra === "" ? "white space" : /[\p{L}\p{N}]/u.test(extra) ? "words" : "punctuation";
    const cause = `the ${longer} span ${edge}s with ${kind} that the ${shorter} one leaves out`;
    const example = MARKS.get(extra) ?? (extra === "" || extra.length > 40 ? "" : `"${extra.toLowerCase()}"`);
    return [{ cause, example }];
  });
}

function commonest(surpluses: readonly Surplus[], keyOf: (surplus: Surplus) => string): [string, Surplus[]] {
  return [...grouped(surpluses.map((surplus) => [keyOf(surplus), surplus]))].reduce(
    (best, group) => (group[1].length > best[1].length ? group : best),
    ["", []],
  );
}
