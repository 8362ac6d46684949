import fc from "fast-check";
import { expect, test } from "vitest";
import { essay } from "../../test/essays.ts";
import { pupilsEssay } from "../../test/pupil.ts";
import { findCycle } from "../document/graph.ts";
import { layOut } from "../text/layout.ts";
import { loadMiner } from "./miner.ts";
import { withWholeQuotes } from "./whole-quotes.ts";

function widened(marked) {
  const { text, components, relations } = essay(marked);
  return { text, ...withWholeQuotes(text, { sentences: layOut(text).sentences, components, relations }) };
}

/** The model's spans are in square brackets, and the quotes in braces. */
test.each([
  "{I do not think [we should keep zoos]}.",
  "{i dont think [zoos are good]}.",
  "However, {it is a myth that [zoos help]}.",
  "{Nobody believes [zoos help]}.",
  "{Some people say [zoos help]}.",
  "{There is no evidence that [zoos help]}.",
  "{It is unclear whether [zoos help]}.",
  "{Only a nincompoop would reckon [zoos help]}.",
  "{I hardly think [zoos help]}.",
  "{I used to believe that [zoos help]}.",
  "{I think it is silly to say [zoos help]}.",
  "{It is false, in my opinion, that [zoos help]}.",
  "{Supposedly, [zoos help]}.",
  "{According to their owners, [zoos help]}.",
  "{Instead of [keeping zoos]}.",
  "{[Zoos help], which is false}.",
  "{That [zoos help] is a myth}.",
  "{[Zoos help], or so we are told}.",
  "{[Zoos help] because they breed pandas, their owners say}.",
  "{Do you think [zoos help]?}",
  "{[Zoos help]?}",
  "Zoos are popular, but {I doubt [they help]}.",
  "Zoos are popular; {few say [they help]}.",
  // What is neutral stays out.
  "In conclusion, I firmly believe that {[zoos must close]}.",
  "First of all, in my\nopinion {[zoos must close]} for three reasons.",
  "Although many disagree, I think {[zoos must close]}.",
  "{[Zoos must close]} because {[cages are small]}, and therefore {[lions suffer]}.",
  "{[Drug X works;]} {[however, it harms the liver.]}",
  "{[We have no car]}. {[its a good way to live]}.",
  // Two spans in one sentence.
  "{I doubt [zoos help]} because {[cages are small]}.",
  "Although {some say [zoos help]}, {[cages are small]}.",
  "{Some say [zoos help]}, but {[cages are small]}.",
  "{[Zoos help], which is false}, because {[cages are small]}.",
  "{[Cages are small]}, and {nobody thinks [lions like them]}.",
  "{[Zoos must close]}, {not because [they are dear]}.",
  "{Some say [zoos help] because [they breed pandas]}.",
  "{I do not think [zoos teach] and [cages protect]}.",
  "{According to owners, [zoos teach] and [cages protect]}.",
  "{[There is no evidence that it works] or [that it is safe]}.",
  "{[It is a myth] that [zoos help]}.",
  "{[Nobody believes] [zoos help]}.",
  "{[Zoos help], [which is false]}.",
  "{If [zoos close], [pandas will die]}.",
  "{[It not only eased pain,] [but it also aided sleep.]}",
  "{Not only [are zoos cruel], but [they are dear]}.",
  // Names and numbers.
  "{[It kills E.] coli in the gut}.",
  "{[It kills E]. [coli in the gut]}.",
  "{We gave St. [John's wort]}.",
  "{[We gave St]. [John's wort]}.",
  "{[Pain was 3 vs.] [5 with placebo]}.",
  "{[It cost 1],[200 dollars]}.",
  "{[Pain fell by 12].5%}.",
  "{So[me say zoos help]}.",
])("%s", (sentence) => {
  let count = 0;
  const { components } = widened(sentence.replace(/[{}]/g, "").replaceAll("[", () => `[C${++count}|`));
  const quotes = Array.from(sentence.replace(/[[\]]/g, "").matchAll(/\{(.*?)\}/gs), ([, quote]) => quote);
  expect(components.map(({ text }) => text)).toEqual(quotes);
});

test("halves that become one keep the links of both, and lose the attack between them", () => {
  const { components, relations } = widened(
    "[P1 >C3|Sleep rose.] [C2 >C4|It not only eased pain,] [C3 !C2|but it also aided sleep.] [C4|Use it.]",
  );
  expect(components.map(({ id, type }) => `${id} ${type}`)).toEqual(["C1 premise", "C2 claim", "C3 claim"]);
  expect(relations.map(({ from, type, to }) => `${from} ${type} ${to}`)).toEqual(["C1 support C2", "C2 support C3"]);
});

test("whatever the spans, each is within a quote, no quotes overlap, and the links form no cycle", () => {
  const word = fc.constantFrom(..."I think not only that zoos but and because which 1,2 E. . , ; ? So".split(" "));
  const piece = fc.tuple(fc.array(word, { minLength: 1, maxLength: 4 }), fc.boolean(), fc.constantFrom(" ", ""));
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const marked = pieces
      .map(([words, isSpan, space], i) => (isSpan ? `[C${i}|${words.join(" ")}]` : words.join(" ")) + space)
      .join("");
    const { text, components: spans } = essay(marked);
    const relations = spans.slice(2).map(({ id }, i) => ({ from: id, to: spans[i].id, type: "support" }));
    const graph = withWholeQuotes(text, { sentences: layOut(text).sentences, components: spans, relations });
    for (const [i, { start }] of graph.components.entries())
      expect(start).toBeGreaterThanOrEqual(graph.components[i - 1]?.end ?? 0);
    for (const span of spans)
      expect(graph.components.some(({ start, end }) => start <= span.start && span.end <= end)).toBe(true);
    expect(findCycle(graph)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the miner widens what a model finds, and leaves given spans as they are", async () => {
  const miner = await loadMiner({ model: "essay" });
  const given = essay(
    "Zoos are found in nearly every big city. I do not think [M1|we should keep animals in zoos].",
    "Firstly, [C2|animals in zoos have very little space]. [P3|A cage is a few steps wide].",
  );
  expect((await miner.mine(given.text)).components[0].text).toBe("I do not think we should keep animals in zoos");
  expect((await miner.mine(given, { givenSpans: true })).components[0].text).toBe("we should keep animals in zoos");
});

test("a counterclaim is not joined to the writer's own view in its sentence", () => {
  const { text, ...graph } = pupilsEssay(
    "[counterclaim|some say tea is dear] [position|we need it.] [rebuttal|It is cheap.]",
  );
  const { components, relations } = withWholeQuotes(text, graph);
  expect(components.map(({ text }) => text)).toEqual(["some say tea is dear", "we need it.", "It is cheap."]);
  expect(relations).toEqual(graph.relations);
});
