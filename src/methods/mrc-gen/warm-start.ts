import type { Random } from "../../random.ts";
import type { Subwords } from "../../text/subwords.ts";
import { componentOf, END, type Mark } from "./marks.ts";

/** BART's `init_std`. */
const COLD_DEVIATION = 0.02;

/**
 * Section 3.4: a mark's first embedding. `<AC_i>` copies the number i, or on a cold start is drawn from `cold`. The paper does not
 * say how the other marks start; here each is the mean of the words in its name, on either start.
 */
export async function firstEmbedding(
  mark: Mark,
  { subwords, embed }: { subwords: Subwords; embed(ids: ArrayLike<number>): Float32Array },
  cold?: Random,
): Promise<Float32Array> {
  const component = componentOf(mark);
  const name = component === undefined ? mark.replace(/^<(label:)?|>$/g, "").replace(/[-_]/g, " ") : component + 1;
  const ids = mark === END ? [subwords.closing] : (await subwords.encode(` ${name}`)).map(({ id }) => id);
  const words = ids.map((id) => embed([id]));
  return words[0].map((_, column) =>
    component === undefined || !cold
      ? words.reduce((all, word) => all + word[column], 0) / words.length
      : COLD_DEVIATION * cold.normal(),
  );
}
