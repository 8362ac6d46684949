// Pairs rounds of drafts with their names hidden: npx tsx bench/drafts.ts DRAFT1/ DRAFT2/ [DRAFT3/...]
// A writer's drafts must have one name in every folder, which tells whether a pair is right.
import type { Document } from "../src/document/document.ts";
import { likenessOf } from "../src/review/drafts/likeness.ts";
import { pairRounds } from "../src/review/drafts/pairing.ts";
import { readDocuments } from "../src/run/documents.ts";

const rounds: Document[][] = [];
for (const path of process.argv.slice(2)) {
  const round: Document[] = [];
  for await (const document of readDocuments(path, { genre: "essay" })) round.push(document);
  rounds.push(round);
}

/** The writer is kept in `title`, at which the pairing does not look. */
function renamed(round: Document[], nameOf: (index: number) => string): Document[] {
  return round.map((one, index) => ({ ...one, id: nameOf(index), meta: { title: one.id } }));
}

function report(name: string, earlier: Document[], later: Document[]): void {
  const started = performance.now();
  const { pairs } = pairRounds(earlier, later);
  const right = pairs.filter((pair) => pair.earlier.meta.title === pair.later.meta.title).length;
  const time = Math.round(performance.now() - started);
  console.log(`  ${name}: ${right} right and ${pairs.length - right} wrong of ${earlier.length}, in ${time} ms`);
}

for (const [i, earlier] of rounds.entries()) {
  for (const [j, later] of [...rounds.entries()].slice(i + 1)) {
    const likeness = likenessOf(earlier, later);
    const shares = (isOwn: boolean): number[] =>
      earlier.flatMap(({ id }, a) => later.flatMap((one, b) => ((one.id === id) === isOwn ? likeness.of(a, b) : [])));
    const least = shares(true).reduce((a, b) => Math.min(a, b), 1);
    const most = shares(false).reduce((a, b) => Math.max(a, b), 0);
    console.log(
      `${i + 1} and ${j + 1}: a writer's own share ${least.toFixed(2)} or more, others ${most.toFixed(2)} or less`,
    );
    report(
      "by name",
      renamed(earlier, (n) => earlier[n].id),
      renamed(later, (n) => later[n].id),
    );
    report(
      "names hidden",
      renamed(earlier, (n) => `a${n}`),
      renamed(later.toReversed(), (n) => `b${n}`),
    );
    const half = earlier.filter((_, n) => n % 2 === 0);
    const others = later.filter(({ id }) => !half.some((one) => one.id === id));
    report("other writers under the same names", renamed(half, String), renamed(others, String));
  }
}
