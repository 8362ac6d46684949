import { expect, it } from "vitest";
import { annotated } from "../../../test/corpus.ts";
import { Random } from "../../random.ts";
import { varyLayout } from "./variation.ts";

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
