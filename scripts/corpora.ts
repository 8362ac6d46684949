// Counts what the corpus reader finds: npx tsx scripts/corpora.ts abstrct/train 'essays#test' ...
import { fail, warn } from "../src/cli/report.ts";
import { readCorpus } from "../src/corpus/corpus.ts";
import type { Document } from "../src/document/document.ts";
import { countBelow } from "../src/document/offsets.ts";

/** Ordered pairs of different components. AbstRCT is scored over a whole abstract, the essays within each paragraph. */
function orderedPairs({ text, components }: Document, within: "document" | "paragraph"): number {
  const breaks = within === "paragraph" ? Array.from(text.matchAll(/\n/g), (match) => match.index) : [];
  const sizes = new Map<number, number>();
  for (const { start } of components) {
    const paragraph = countBelow(breaks, start);
    sizes.set(paragraph, (sizes.get(paragraph) ?? 0) + 1);
  }
  return [...sizes.values()].reduce((pairs, size) => pairs + size * (size - 1), 0);
}

const COUNTS: Record<string, (document: Document) => number> = {
  Documents: () => 1,
  "Labelled sentences": ({ sentences }) => sentences.filter(({ role }) => role !== undefined).length,
  Components: ({ components }) => components.length,
  Relations: ({ relations }) => relations.length,
  "Distinct relations": ({ relations }) => new Set(relations.map(({ from, to }) => `${from} ${to}`)).size,
  "Pairs in a document": (document) => orderedPairs(document, "document"),
  "Pairs in a paragraph": (document) => orderedPairs(document, "paragraph"),
};

const columns = ["Corpus", ...Object.keys(COUNTS)];
console.log(`| ${columns.join(" | ")} |\n${"|---".repeat(columns.length)}|`);
for (const path of process.argv.slice(2)) {
  const documents = await readCorpus(path, { warn, fail, purpose: "survey" });
  const totals = Object.values(COUNTS).map((count) => documents.reduce((sum, document) => sum + count(document), 0));
  console.log(`| ${path} | ${totals.map((total) => total.toLocaleString("en")).join(" | ")} |`);
}
