import type { Random } from "../../random.ts";
import type { Subwords } from "../../text/subwords.ts";
import { type AddedToken, componentOf, END } from "./added-tokens.ts";

/** BART's `init_std`. */
const COLD_DEVIATION = 0.02;

/**
 * Section 3.4: an added token's first embedding. `<AC_i>` copies the number i, or on a cold start is drawn from `cold`. The paper does not
 * say how the other added tokens start; here each is the mean of the words in its name, on either start.
 */
export async function firstEmbedding(
  token: AddedToken,
  { subwords, embed }: { subwords: Subwords; embed(ids: ArrayLike<number>): Float32Array },
  cold?: Random,
): Promise<Float32Array> {
  const component = componentOf(token);
  const name = component === undefined ? token.replace(/^<(label:)?|>$/g, "").replace(/[-_]/g, " ") : component + 1;
  const ids = token === END ? [subwords.closing] : (await subwords.encode(` ${name}`)).map(({ id }) => id);
  const words = ids.map((id) => embed([id]));
  return words[0].map((_, column) =>
    component === undefined || !cold
      ? words.reduce((all, word) => all + word[column], 0) / words.length
      : COLD_DEVIATION * cold.normal(),
  );
}
