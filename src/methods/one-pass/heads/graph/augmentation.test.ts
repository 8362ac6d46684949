import { expect, it } from "vitest";
import { annotated, TRIALS } from "../../../../../test/corpus.ts";
import { Random } from "../../../../random.ts";
import { varied, varyLayout } from "./augmentation.ts";

const layouts = (document, rate) =>
  new Set(Array.from({ length: 200 }, (_, seed) => varyLayout(document, rate, new Random(seed))));

it("drops the title and joins paragraphs, and moves no component", () => {
  const essay = annotated("parks", "Parks?\n\nWe walk.\n[claim Trees cool.]\n[major-claim Keep them.]");
  const texts = [...layouts(essay, 0.5)];
  expect(texts).toHaveLength(8);
  expect(texts).toContain(`${" ".repeat(8)}We walk. Trees cool. Keep them.`);
  for (const { start, end, text } of essay.components)
    for (const one of texts) expect(one.slice(start, end)).toBe(text);
});

it.each(["We walk.\n\n[claim Trees cool.]\n\nKeep them.", "[claim Trees cool.]\n\nKeep them."])(
  "takes no first paragraph for a title: %j",
  (marked) => {
    const essay = annotated("parks", marked);
    expect([...layouts(essay, 0)]).toEqual([essay.text]);
  },
);

it("leaves out every statement of the thesis, or one claim that has reasons, with their sentences and links", () => {
  const marked = [
    "I think [major-claim parks matter].",
    "First, [claim trees cool a town]. [premise Shade lowers the heat].",
    "[claim Lawns are dear].",
    "So [major-claim we must keep them].",
  ];
  const essay = annotated("parks", marked.join("\n"), ["3 support 2", "2 support 1"]);
  const seen = new Set();
  for (let seed = 0; seed < 20; seed++) {
    const { text, components, relations } = varied(essay, { variation: 0, omission: 1, excerpts: 0 }, new Random(seed));
    for (const one of components) expect(text.slice(one.start, one.end)).toBe(one.text);
    const [kept, links] = [components.map(({ id }) => id), relations.map(({ from, to }) => from + to)];
    seen.add(`${text.trim().replace(/\s+/g, " ")} | ${kept} | ${links}`);
  }
  expect([...seen].sort()).toEqual([
    "First, trees cool a town. Shade lowers the heat. Lawns are dear. | T2,T3,T4 | T3T2",
    "I think parks matter. Shade lowers the heat. Lawns are dear. So we must keep them. | T1,T3,T4,T5 | ",
  ]);
});

it("cuts a text down to sentences that hold a link, often to those alone", () => {
  const texts = Array.from({ length: 60 }, (_, seed) => {
    const { text, components, relations } = varied(
      TRIALS[0],
      { variation: 0, omission: 0, excerpts: 1 },
      new Random(seed),
    );
    for (const one of components) expect(text.slice(one.start, one.end)).toBe(one.text);
    expect(relations).toHaveLength(components.length - 1);
    return text.trim().replace(/\s+/g, " ");
  });
  expect(new Set(texts).size).toBe(6);
  expect(texts.filter((text) => /^(Pain fell|Sleep was worse)\. Tea helps\.$/.test(text)).length).toBeGreaterThan(30);
});
