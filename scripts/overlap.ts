// Finds the documents of corpora that are also in a held-out one: npx tsx scripts/overlap.ts 'abstrct#test' nicta-piboso ...
import { findOverlaps } from "../src/annotation/overlap.ts";
import { fail, warn } from "../src/cli/report.ts";
import { readCorpus } from "../src/corpus/corpus.ts";

const [heldPath, ...paths] = process.argv.slice(2);
const heldOut = await readCorpus(heldPath, { warn, fail, purpose: "survey" });
for (const path of paths) {
  const documents = await readCorpus(path, { warn, fail, purpose: "survey" });
  const overlaps = findOverlaps(documents, heldOut);
  console.log(`${path}: ${overlaps.length} of ${documents.length} are in ${heldPath}`);
  for (const { document, held, by } of overlaps) console.log(`  ${document.id} is ${held.meta.source}, by ${by}`);
}
