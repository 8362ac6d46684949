// Holds the school model's ways against a corpus with links: npx tsx bench/school-on-essays.ts 'essays#dev' [MODEL]
// The rule that links elements is given the annotated spans. With a model, its thesis is held against the major claims.

import { fail, warn } from "../src/cli/report.ts";
import { readCorpus } from "../src/corpus/corpus.ts";
import { graphOfElements } from "../src/document/discourse.ts";
import type { Element } from "../src/document/document.ts";
import { liesIn } from "../src/document/offsets.ts";
import { type Point, pointsOf } from "../src/document/sides.ts";
import { loadMiner } from "../src/miner/miner.ts";
import { structureIn } from "../src/text/structure.ts";

const [path, model] = process.argv.slice(2);
const essays = await readCorpus(path, { warn, fail, purpose: "survey" });
const report = (name: string, outcomes: readonly boolean[]): void =>
  console.log(`${name}: ${outcomes.filter(Boolean).length} of ${outcomes.length}`);

function elementOf({ component: { start, end, type }, link, opposing }: Point): Element {
  if (type === "major-claim") return { start, end, type: "position" };
  if (link?.type === "attack") return { start, end, type: opposing ? "counterclaim" : "rebuttal" };
  return { start, end, type: type === "claim" ? "claim" : "evidence" };
}

// Both graphs have a component for each span, in text order.
const premises = essays.flatMap((essay) => {
  const points = pointsOf(essay);
  const { relations } = graphOfElements({ ...essay, ...structureIn(essay), discourse: points.map(elementOf) });
  return points.flatMap((point, index) => {
    const to = relations.find(({ from }) => from === `C${index + 1}`)?.to;
    const above: Point[] = [];
    for (let parent = point.parent; parent; parent = parent.parent) above.push(parent);
    return point.parent ? { above, made: points[Number(to?.slice(1)) - 1] } : [];
  });
});
report(
  "Premises linked to their annotated parent",
  premises.map(({ above, made }) => made === above[0]),
);
report(
  "To that, or to a point that it leads to",
  premises.map(({ above, made }) => above.includes(made)),
);

if (model) {
  const miner = await loadMiner({ model, onWarning: warn });
  const [inside, holding]: boolean[][] = [[], []];
  for (const { text, components } of essays) {
    const mined = await miner.mine(text);
    const thesis = mined.components.find(({ id }) => id === mined.main);
    const theses = components.filter(({ type }) => type === "major-claim");
    inside.push(theses.some((gold) => thesis && liesIn(thesis, gold)));
    holding.push(theses.some((gold) => thesis && (liesIn(thesis, gold) || liesIn(gold, thesis))));
  }
  report("Theses of which half is an annotated major claim", inside);
  report("Those, and the ones that hold half of a major claim", holding);
}
