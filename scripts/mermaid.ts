// Checks our Mermaid against Mermaid's own parser, which is too large to be a dependency.
// Install mermaid@11 and jsdom@24 in a folder, then: npx tsx scripts/mermaid.ts FOLDER [CORPUS]
import { deepStrictEqual } from "node:assert";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { readCorpus } from "../src/corpus/corpus.ts";
import { createDocument, type Document } from "../src/document/document.ts";
import { writeMermaid } from "../src/formats/graphs/diagrams.ts";
import { Notices } from "../src/io/notices.ts";
import { quoteOf } from "../src/present/wording.ts";

const AWKWARD = [
  '"Tea" helps [95% CI] <b>p < 0.05</b> &amp; {all} #1; *of* `them` \\N |x| 😀',
  "%%{init: {}}%% end\n%% direction TB\nstyle a fill:#fff; --> click a $$x$$",
  "- 1. ﬂ°°35¶ß fa:fa-car @{ shape: rect }",
];

const [folder, corpus] = process.argv.slice(2);
const require = createRequire(resolve(folder, "package.json"));
const { window } = new (require("jsdom").JSDOM)();
Object.assign(globalThis, { window, document: window.document });
const { default: mermaid } = await import(pathToFileURL(require.resolve("mermaid")).href);

const documents = AWKWARD.map(
  (text): Document => ({
    ...createDocument("tea", text, { title: text }),
    components: ["C1", "C2"].map((id) => ({ id, start: 0, end: text.length, text, type: "claim" })),
    relations: ["attack", text].map((type) => ({ from: "C2", to: "C1", type })),
  }),
);
if (corpus)
  documents.push(...(await readCorpus(corpus, { purpose: "survey", warn: console.warn, fail: console.error })));

async function* alone(document: Document): AsyncGenerator<Document> {
  yield document;
}

const squeezed = (text: string): string => text.replace(/\s|&nbsp;/g, "");

for (const document of documents) {
  let source = "";
  for await (const piece of writeMermaid(alone(document), { width: 0, notices: new Notices() })) source += piece;
  await mermaid.parse(source);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);
  for (const [index, component] of document.components.entries()) {
    // Until it draws, Mermaid keeps the entity #35; as ﬂ°°35¶ß.
    const [, label] = db
      .getVertices()
      .get(`d1c${index + 1}`)
      .text.split(/<br\/?>/);
    const quote = label.replace(/ﬂ°°(\d+)¶ß/g, (_: string, code: string) => String.fromCodePoint(Number(code)));
    deepStrictEqual(squeezed(quote), squeezed(quoteOf(component)));
  }
  const links = new Set(document.relations.map(({ from, to, type }) => `${from} ${to} ${type}`));
  deepStrictEqual(db.getEdges().length, links.size);
}
console.log(`Mermaid read ${documents.length} diagrams, with every quote and link.`);
