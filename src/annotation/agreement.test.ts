import { describe, expect, test } from "vitest";
import { createDocument, type Document } from "../document/document.ts";
import { findCycle } from "../document/graph.ts";
import { sentenceDocument } from "../formats/sentences/labelled.ts";
import { agree } from "./agreement.ts";

function run(corpora: Record<string, Document[]>, gold?: Document[]) {
  const lines: string[] = [];
  const annotators = Object.entries(corpora).map(([name, documents]) => ({ name, documents }));
  const result = agree(annotators, {
    gold: gold && { name: "gold", documents: gold },
    warn: (line) => lines.push(line),
    fail: ({ message }) => lines.push(message),
  });
  return { ...result, lines };
}

describe("sentences", () => {
  /** `A=x B=y` is two sentences with their labels. */
  function labelled(id: string, line: string): Document {
    const sentences = line.split(" ").map((pair) => ({ text: pair.split("=")[0], label: pair.split("=")[1] }));
    return sentenceDocument({ id, meta: { source: "file.csv" }, sentences });
  }
  const shown = (documents: Document[]) =>
    documents.map(({ text, sentences }) =>
      sentences.map((one) => `${text.slice(one.start, one.end)}=${one.role}`).join(" "),
    );
  const THREE = {
    a: [labelled("d", "A=x B=x C=x")],
    b: [labelled("d", "A=x B=y C=y")],
    c: [labelled("d", "A=y B=z C=z")],
  };

  test("the majority decides, and a tie goes to whoever is best on the gold", () => {
    const { agreement, merged } = run(THREE, [labelled("file-1", "A=y"), labelled("file-2", "C=z")]);
    expect(agreement.annotators.map(({ confidence }) => confidence)).toEqual([0, 0, 1]);
    expect(shown(merged)).toEqual(["A=x B=z C=z"]);
    expect(agreement.disagreements.map(({ by }) => by)).toEqual(["majority", "confidence", "confidence"]);
    expect(agreement.disagreements[0]).toMatchObject({ document: "d", text: "A", votes: { a: "x", b: "x", c: "y" } });
  });

  test("without a gold, it goes to whoever agrees most with the others", () => {
    const { c, ...others } = THREE;
    expect(shown(run({ c, ...others }).merged)).toEqual(["A=x B=x C=x"]);
  });

  test("order, spelling and missing sentences make no disagreement", () => {
    const { agreement, merged, lines } = run({
      a: [labelled("d", "It's=Aim C=y"), labelled("e", "D=y")],
      b: [labelled("E", "D=Y"), labelled("d", "It’s=aim B=y C=y")],
    });
    expect(agreement).toMatchObject({ kappa: 1, items: 3, disagreements: [] });
    expect(shown(merged)).toEqual(["It's=Aim B=y C=y", "D=y"]);
    expect(lines).toEqual([expect.stringMatching(/1 of 4/)]);
  });

  test("the same words in two documents are two items", () => {
    const [d, e] = [labelled("d", "A=x Same=x"), labelled("e", "B=y Same=y")];
    expect(run({ a: [d, e], b: [e, d] }).agreement).toMatchObject({ kappa: 1, items: 4 });
  });

  test("files with nothing in common are refused", () => {
    expect(() => run({ a: THREE.a, b: [labelled("e", "Z=x")] })).toThrow(/a has labelled nothing/);
    expect(() => run(THREE, [labelled("e", "Z=x")])).toThrow(/gold: no annotator/);
  });
});

describe("graphs", () => {
  /** Components are words with their types, and `one>two` is a link. */
  function graph(types: Record<string, string>, links = "", text = "one\ntwo three four"): Document[] {
    const components = Object.entries(types).map(([word, type]) => {
      const start = text.indexOf(word);
      return { id: word, start, end: start + word.length, text: word, type };
    });
    const relations = Array.from(links.matchAll(/(\w+)>(\w+)/g), ([, from, to]) => ({ from, to, type: "support" }));
    return [{ ...createDocument("d", text), components, relations }];
  }

  test("pairwise F1, and the merged graph, whatever ends the lines", () => {
    const { agreement, merged } = run({
      a: graph({ one: "premise", two: "claim", three: "premise" }, "one>two three>two"),
      b: graph({ one: "premise", two: "Claim" }, "one>two", "\uFEFFone\r\ntwo three four"),
      c: graph({ one: "claim", two: "claim", four: "claim" }),
    });
    expect(
      agreement.pairs?.map(({ components, relations }) => [components?.toFixed(1), relations?.toFixed(1)]),
    ).toEqual([
      ["80.0", "66.7"],
      ["33.3", "0.0"],
      ["40.0", "0.0"],
    ]);
    expect([agreement.items, agreement.words?.items]).toEqual([2, 4]);
    expect(merged[0].components.map(({ text, type }) => `${text} ${type}`)).toEqual(["one premise", "two claim"]);
    expect(merged[0].relations).toEqual([{ from: "T1", to: "T2", type: "support" }]);
  });

  test("a span that one of two marked follows the more confident", () => {
    const [short, long] = [graph({ one: "claim" }), graph({ one: "claim", two: "premise" })];
    expect(run({ short, long }, long).merged[0].components).toHaveLength(2);
    expect(run({ long, short }, short).merged[0].components).toHaveLength(1);
  });

  test("majorities make no cycle", () => {
    const types = { one: "claim", two: "claim", three: "claim" };
    const [a, b, c] = ["one>two two>three", "two>three three>one", "three>one one>two"].map((links) =>
      graph(types, links),
    );
    const [merged] = run({ a, b, c }).merged;
    expect(merged.relations).toHaveLength(2);
    expect(findCycle(merged)).toBeUndefined();
  });

  test("a copy with another text is reported and left out", () => {
    const a = graph({ one: "claim" });
    const { agreement, lines } = run({
      a,
      b: a,
      c: [...graph({ one: "premise" }, "", "one more"), { ...a[0], id: "e" }],
      d: [{ ...a[0], id: "e" }],
    });
    expect(lines[0]).toMatch(/the text of d is not/);
    expect(agreement.disagreements).toEqual([]);
  });
});
