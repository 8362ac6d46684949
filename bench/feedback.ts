// Holds a model's questions against the same rules on annotated graphs: npx tsx bench/feedback.ts 'feedback-prize#test' [MODEL] [--sweep]
// With --sweep, which is for a dev split, it tries other thresholds than those in use.
import { parseArgs } from "node:util";
import { fail, warn } from "../src/cli/report.ts";
import { readCorpus } from "../src/corpus/corpus.ts";
import { graphOfElements } from "../src/document/discourse.ts";
import { type Document, FEEDBACK_KINDS } from "../src/document/document.ts";
import { overlap } from "../src/document/offsets.ts";
import { loadMiner } from "../src/miner/miner.ts";
import { thresholdsFor } from "../src/review/feedback.ts";
import type { Gap } from "../src/review/gap.ts";
import { gapsIn } from "../src/review/gaps.ts";
import { structureIn } from "../src/text/structure.ts";
import { WEAKENINGS, weakened } from "./weakened-essays.ts";

const SWEPT = [0, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95];

const { values, positionals } = parseArgs({ options: { sweep: { type: "boolean" } }, allowPositionals: true });
const [path, model = "school"] = positionals;
const essays = (await readCorpus(path, { warn, fail, purpose: "survey" })).map((essay) => {
  const structured = { ...essay, ...structureIn(essay) };
  return essay.discourse ? { ...structured, ...graphOfElements(structured) } : essay;
});
const miner = await loadMiner({ model, onWarning: warn });

/** A question about the whole essay is right wherever it is tied. Any other must be about the same words. */
function isSame(a: Gap, b: Gap): boolean {
  return a.kind === b.kind && (a.kind.startsWith("no-") || overlap(a.at, b.at));
}

async function report(name: string, annotated: Document[]): Promise<void> {
  const pairs: { gold: Gap[]; mined: Gap[] }[] = [];
  for (const document of annotated) pairs.push({ gold: gapsIn(document), mined: gapsIn(await miner.mine(document)) });
  const share = (part: number, whole: number): string => (whole > 0 ? `${Math.round((100 * part) / whole)}%` : "-");
  for (const kind of FEEDBACK_KINDS) {
    for (const threshold of values.sweep ? SWEPT : [thresholdsFor(annotated[0])[kind]]) {
      const count = { gold: 0, asked: 0, right: 0, found: 0 };
      for (const { gold, mined } of pairs) {
        const asked = mined.filter((gap) => gap.kind === kind && gap.sureness >= threshold);
        count.gold += gold.filter((gap) => gap.kind === kind).length;
        count.asked += asked.length;
        count.right += asked.filter((gap) => gold.some((other) => isSame(gap, other))).length;
        count.found += gold.filter((gap) => asked.some((other) => isSame(gap, other))).length;
      }
      const { gold, asked, right, found } = count;
      const cells = [kind, threshold, gold, asked, right, share(right, asked), share(found, gold)];
      console.log(`| ${annotated.length} ${name} | ${cells.join(" | ")} |`);
    }
  }
}

console.log(`| Essays | Kind | Threshold | In the gold | Asked | Right | Precision | Recall |\n${"|---".repeat(8)}|`);
await report("as written", essays);
// Pupils leave gaps enough of their own.
for (const [name, weakening] of essays[0].discourse ? [] : Object.entries(WEAKENINGS)) {
  await report(
    `with the ${name}`,
    essays.flatMap((essay) => weakened(essay, weakening) ?? []),
  );
}
