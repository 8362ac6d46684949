import { isAnnotated } from "../../document/annotations.ts";
import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { Random } from "../../random.ts";
import { grouped } from "../../scoring/items.ts";

/**
 * The documents dealt into folds of nearly one size, each in the corpus's order. Those with the same text share a fold.
 * The deal depends only on the texts, so runs with other settings or seeds can be compared fold by fold.
 */
export function foldsOf(documents: readonly Document[], count: number): Document[][] {
  const byText = [...grouped(documents.map((document) => [textKey(document), document]))];
  const groups = new Random("folds").shuffled(byText.sort(([a], [b]) => (a < b ? -1 : 1))).map(([, group]) => group);
  const annotated = groups.filter((group) => group.some(isAnnotated));
  // Each run needs a text to be scored on, one to learn from and one to choose its epoch.
  if (annotated.length < Math.max(count, count === 2 ? 4 : 3)) {
    const problem = `${annotated.length} different annotated texts are too few for ${count} folds`;
    throw new ArgmineError("usage", { problem, fix: "Ask for fewer --folds, or add documents.", value: count });
  }

  const sizes = new Array<number>(count).fill(0);
  const places = new Map<Document, number>();
  const bare = groups.filter((group) => !group.some(isAnnotated));
  for (const group of [...annotated.sort((a, b) => b.length - a.length), ...bare]) {
    const smallest = sizes.indexOf(Math.min(...sizes));
    sizes[smallest] += group.length;
    for (const document of group) places.set(document, smallest);
  }
  return sizes.map((_, fold) => documents.filter((document) => places.get(document) === fold));
}

/** Copies of a text often differ in case, spacing, line ends or quotation marks. */
function textKey({ text }: Document): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}
