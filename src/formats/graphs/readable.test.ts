import { ArgdownApplication, DataPlugin, ModelPlugin, ParserPlugin } from "@argdown/core";
import { instance } from "@viz-js/viz";
import { decodeHTML } from "entities";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { AWKWARD, awkwardGraph, graph, oneLine, written } from "../../../test/writing.ts";

const marks = fc
  .array(fc.constantFrom(..."\\[]<>{}()#_*@.:;,/=-+!\"'`&%$|~ Aa1\n", "===", "//", "www.", "&lt;"), { maxLength: 14 })
  .map((pieces) => pieces.join(""))
  .filter((text) => text.trim() !== "");

/** Runs a check on a graph whose quotes and title are random punctuation. */
const forAnyMarks = (check) =>
  fc.assert(
    fc.asyncProperty(marks, marks, (a, b) => check(graph([a, b], ["2 attack 1"], { meta: { title: b } }))),
    { seed: 6, numRuns: 150 },
  );

describe("Argdown", () => {
  const app = new ArgdownApplication();
  app.addPlugin(new ParserPlugin(), "parse");
  for (const plugin of [new DataPlugin(), new ModelPlugin()]) app.addPlugin(plugin, "model");

  async function parsed(...documents) {
    const { text, warnings } = await written("argdown", documents);
    const result = app.run({ input: text, process: ["parse", "model"], logLevel: "none" });
    expect([result.lexerErrors, result.parserErrors, result.exceptions], text).toEqual([[], [], []]);
    const statements = Object.values(result.statements).sort((a, b) => a.title.localeCompare(b.title));
    return {
      warnings,
      data: statements.map(({ data }) => data),
      texts: statements.map(({ members }) => members.find((member) => !member.isReference).text.trim()),
      links: result.relations.map(({ from, relationType, to }) => `${from.title} ${relationType} ${to.title}`).sort(),
    };
  }

  test("keeps every quote and relation", async () => {
    expect(await parsed(awkwardGraph())).toMatchObject({
      texts: AWKWARD.map(oneLine),
      links: ["C2 support C1", "C3 attack C1", "C4 attack C3", "C4 support C2"],
      warnings: [],
    });
  });

  test("takes no punctuation for syntax", () =>
    forAnyMarks(async (document) => {
      expect((await parsed(document)).texts).toEqual(document.components.map(({ text }) => oneLine(text)));
    }));

  test("keeps documents apart and a user's types, and warns once of a user's relations", async () => {
    const document = graph(["A.", "B."], ["2 rebuts 1"], { flags: ["whole-text"] });
    Object.assign(document.components[0], { type: 'Own} "type"', confidence: 0.5 });
    const { links, data, warnings } = await parsed(document, graph([]), document);
    expect(links).toEqual(["C2 attack C1", "C2-3 attack C1-3"]);
    expect(data[0]).toMatchObject({ type: 'Own} "type"', confidence: 0.5 });
    expect(warnings).toEqual(['tea and 1 more: Argdown has no relation "rebuts", so it is written as attack.']);
  });
});

describe("DOT", async () => {
  const graphviz = await instance();
  const squeezed = (text) => text.replace(/\s/g, "");

  /** The words that Graphviz draws in each box and on each arrow. */
  async function drawn(...documents) {
    const { errors, output } = graphviz.render((await written("dot", documents)).text, { format: "svg" });
    // This build has no fonts, and says so of any character beyond ASCII.
    expect(errors.filter(({ message }) => !message.includes("value for width"))).toEqual([]);
    const groups = (kind) =>
      Array.from(output.matchAll(new RegExp(`class="${kind}">(.*?)</g>`, "gs")), ([, group]) =>
        squeezed(decodeHTML(group.replace(/<[^>]*>/g, ""))),
      ).sort();
    return { boxes: groups("node"), arrows: groups("edge"), frames: groups("cluster") };
  }
  const boxesOf = ({ components }) =>
    components.map(({ id, type, text }) => squeezed(`d1${id.toLowerCase()}${type}${id}${text}`));

  test("draws every quote and relation", async () => {
    const document = awkwardGraph();
    expect(await drawn(document)).toEqual({
      boxes: boxesOf(document),
      arrows: ["d1c2->d1c1support", "d1c3->d1c1attack", "d1c4->d1c2support", "d1c4->d1c3attack"],
      frames: [squeezed(`cluster_d1tea:${document.meta.title}`)],
    });
  });

  test("takes no punctuation for syntax", () =>
    forAnyMarks(async (document) => {
      expect((await drawn(document)).boxes).toEqual(boxesOf(document));
    }));

  test("gives each document a frame, even one with no graph or with a very long quote", async () => {
    const { frames, boxes } = await drawn(graph(["Tea helps. ".repeat(2000)]), graph([], [], { flags: ["scanned"] }));
    expect(frames).toHaveLength(2);
    expect(boxes).toEqual([`d1c1claimC1${"Teahelps.".repeat(2000)}`, expect.stringContaining("scannedPDF")]);
  });
});

// Mermaid's parser is some 100 MB with what it needs, so scripts/mermaid.ts runs that check.
describe("Mermaid", () => {
  test("leaves nothing in a label that could be syntax, and loses no character", async () => {
    const { text } = await written("mermaid", [awkwardGraph()]);
    const labels = Array.from(text.matchAll(/^ +d1c(\d)\("(.*)"\):::\w+$/gm)).sort((a, b) => a[1] - b[1]);
    const quotes = labels.map(([, , label]) => label.split("<br>")[1]);
    expect(quotes.join("").replace(/#\d+;/g, "")).not.toMatch(/["<>#%&`\\*_$]|direction\s/);
    expect(quotes.map((quote) => oneLine(quote.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))))).toEqual(
      AWKWARD.map(oneLine),
    );
    expect(text).toContain('d1c3 -.-x|"attack"| d1c1');
  });

  test("warns of more than Mermaid draws", async () => {
    const { warnings } = await written("mermaid", Array(100).fill(awkwardGraph()));
    expect(warnings).toEqual([expect.stringMatching(/50,000 characters.*folder/)]);
  });
});

describe("Markdown", () => {
  const parser = new MarkdownIt({ html: true, linkify: true });
  const rendered = async (...documents) => parser.render((await written("md", documents)).text);
  const quotesIn = (html) => Array.from(html.matchAll(/“(.*)”/g), ([, quote]) => oneLine(decodeHTML(quote)));

  test("shows every quote as text", async () => {
    const html = await rendered(awkwardGraph());
    expect(quotesIn(html).sort()).toEqual(AWKWARD.map(oneLine).sort());
    expect(new Set(html.match(/(?<=<)\w+/g))).toEqual(new Set(["h1", "h2", "ul", "li", "strong"]));
    expect(html).toContain("<strong>attack</strong> of C3 from premise C4, shown above");
  });

  test("takes no punctuation for syntax", () =>
    forAnyMarks(async (document) => {
      const html = await rendered(document);
      expect(quotesIn(html)).toEqual(document.components.map(({ text }) => oneLine(text)));
      expect(decodeHTML(html.match(/<h1>([^<]*)<\/h1>/)[1]).replace(/ +/g, " ")).toBe(
        oneLine(`tea: ${document.meta.title}`),
      );
    }));

  test("shows a record's title, source and flags", async () => {
    const meta = { title: "Tea", authors: ["Lee, A"], year: 2020, doi: "10.1/a(b)", duplicateOf: "first" };
    expect((await written("markdown", [graph([], [], { meta, flags: ["no-abstract", "duplicate"] })])).text).toBe(
      "# tea: Tea\n\nSource: Lee, A, 2020, [10.1/a(b)](https://doi.org/10.1/a%28b%29)\n\n**Note:** No abstract, so there was nothing to mine.\n\n**Note:** Duplicate of first.\n",
    );
  });

  test("holds a very long chain", async () => {
    const quotes = Array(300).fill("So.");
    const links = quotes.slice(1).map((_, index) => `${index + 2} support ${index + 1}`);
    expect(quotesIn(await rendered(graph(quotes, links)))).toEqual(quotes);
  });
});
