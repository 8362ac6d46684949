import { expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { withoutLatex } from "./latex.ts";

const BIB = String.raw`% Exported for a@example{.org
@string{brew = "Brew"}
@comment{no entry}
@ARTICLE{Ng 2020,
author={M{\"u}ller, A. and {Food and Drug Office}},
title = "{T}ea for {"}pain{"}",
journal = brew # { Letters},
year = 2020,
funding_text 1={A grant},
doi={10.1000/tea\_1},
abstract={Pain fell by 5% for
   $3 a cup, 9\% in all.

   Tea helps.},
pmid={71}
}
@book(ice, title={Ice}) @misc{milk, title={Milk},}
`;

test.each(["a.bib", "a.txt"])("entries as databases write them, in %s", async (name) => {
  expect(await readContent(name, BIB)).toMatchObject({
    errors: [],
    documents: [
      {
        id: "71",
        text: "Pain fell by 5% for $3 a cup, 9% in all.\nTea helps.",
        meta: {
          title: 'Tea for "pain"',
          authors: ["Müller, A.", "Food and Drug Office"],
          journal: "Brew Letters",
          year: 2020,
          doi: "10.1000/tea_1",
        },
      },
      { id: "a-2", meta: { title: "Ice" }, flags: ["no-abstract"] },
      { meta: { title: "Milk" } },
    ],
  });
});

test.each([
  [String.raw`$\beta$-blockers, $p \leq 0.05$, kg/m$^{2}$, CO$_2$`, "β-blockers, p ≤ 0.05, kg/m², CO₂"],
  [String.raw`\emph{in vivo} {\it and} \textbf{p} {\textless} 1--2`, "in vivo and p < 1–2"],
  [String.raw`Bj\o rn, \v{C}ern\'y, Mart{\'\i}n`, "Bjørn, Černý, Martín"],
  ["$5 vs. $10, p<0.05, ~3 a_b & c", "$5 vs. $10, p<0.05, ~3 a_b & c"],
  ["$5-$10 (p<0.05) or US$7", "$5-$10 (p<0.05) or US$7"],
])("LaTeX: %s", (latex, text) => expect(withoutLatex(latex)).toBe(text));

test("an entry that is never closed fails alone", async () => {
  const text = "@article{a,\n title={T{ea},\n}\n@article{b, title={Ice}}\n@article{c, abstract={It was";
  expect(await readContent("a.bib", text)).toMatchObject({
    documents: [{ id: "a-2", meta: { title: "Ice" } }],
    errors: [expect.stringMatching(/^a.bib:1: this entry is never closed/), expect.stringMatching(/^a.bib:5: /)],
  });
});

test("survives damage", () => expectToSurviveMutations("a.bib", BIB));
